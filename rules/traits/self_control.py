"""What a disadvantage's self-control number does beyond the roll itself."""

from decimal import Decimal
from typing import Literal

from rules.core.criteria import Match
from rules.core.text import Text
from rules.entries.bonuses import Bonus, SituationBonus, SkillBonus

ControlEffect = Literal[
    "action_penalty",
    "reaction_penalty",
    "fright_check_penalty",
    "fright_check_bonus",
    "minor_cost_of_living_increase",
    "major_cost_of_living_increase",
]

_SITUATIONS: dict[ControlEffect, Text] = {
    "action_penalty": Text("to rolls, even if it is resisted", "a las tiradas, aunque se resista"),
    "reaction_penalty": Text("from those who notice it", "de quienes lo notan"),
    "fright_check_penalty": Text("to Fright Checks", "a las Tiradas de Miedo"),
    "fright_check_bonus": Text("to Fright Checks", "a las Tiradas de Miedo"),
    "minor_cost_of_living_increase": Text("% to the cost of living", "% al coste de la vida"),
    "major_cost_of_living_increase": Text("% to the cost of living", "% al coste de la vida"),
}


def severity(number: int) -> int:
    """Return the size of the effect: from 1 at a control number of 15, to 4 at 6."""
    return min(max(round((18 - number) / 3), 1), 4)


def bonuses(effect: ControlEffect, number: int, trait: Text) -> list[Bonus]:
    """Return the bonuses and penalties that an effect gives at a control number."""
    steps = severity(number)
    amount = {
        "fright_check_bonus": steps,
        "minor_cost_of_living_increase": 5 * steps,
        "major_cost_of_living_increase": 5 * 2**steps,
    }.get(effect, -steps)
    to: Literal["reaction", "situation"] = (
        "reaction" if effect == "reaction_penalty" else "situation"
    )
    words = _SITUATIONS[effect].qualified(trait)
    granted: list[Bonus] = [SituationBonus(to=to, amount=Decimal(amount), words=words)]
    if effect == "major_cost_of_living_increase":
        granted.append(SkillBonus(to="skill", name=Match("Merchant"), amount=Decimal(-steps)))
    return granted
