"""The bonuses that a character's effects grant."""

from collections.abc import Mapping
from dataclasses import replace
from decimal import Decimal

from rules.character.effects import ActiveEffect
from rules.core.text import Text
from rules.entries.bonuses import Bonus, Bonuses


def effect_bonuses(effects: Mapping[str, ActiveEffect]) -> Bonuses:
    """Collect the effects' bonuses. Of two alike from one source, the stronger counts."""
    strongest: dict[tuple[Text, Bonus], tuple[Bonus, Text]] = {}
    for _, active in sorted(effects.items()):
        for bonus in active.effect.bonuses:
            aim = (active.origin, replace(bonus, amount=Decimal(0)))
            if aim not in strongest or abs(bonus.amount) > abs(strongest[aim][0].amount):
                strongest[aim] = bonus, active.name
    bonuses = Bonuses()
    for bonus, name in strongest.values():
        bonuses.grant([bonus], name, levels=1)
    return bonuses
