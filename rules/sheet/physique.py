"""Basic Lift and basic damage, the load carried, and the Move and Dodge that it leaves."""

from collections.abc import Mapping
from dataclasses import dataclass
from decimal import Decimal
from fractions import Fraction
from math import ceil
from typing import NamedTuple

from rules.attributes import encumbrance, strength
from rules.character import Ruleset
from rules.core.figures import Figure, Part, Tally
from rules.dice import Dice
from rules.entries.bonuses import Bonuses
from rules.gear import pricing
from rules.sheet.attributes import Attributes
from rules.sheet.items import ItemLine

DODGE_BASE = 3
MOST_HALVINGS = 2
_NO_ST = Figure(0, ())


class LoadStep(NamedTuple):
    """One level of encumbrance."""

    level: int
    most: Decimal
    move: int
    dodge: int


@dataclass(frozen=True)
class Physique:
    """The figures that follow from ST and the load carried."""

    lifting_st: Figure[int]
    striking_st: Figure[int]
    basic_lift: Decimal
    thrust: Dice
    swing: Dice
    load: Figure[Decimal]
    steps: tuple[LoadStep, ...]
    encumbrance: int
    # The level that skills go by, which leaves out gear that is weightless for them.
    skill_encumbrance: int
    move: Figure[int]
    dodge: Figure[int]
    throwing_st: Figure[int] = _NO_ST

    @property
    def step(self) -> LoadStep:
        return self.steps[self.encumbrance]

    @property
    def overloaded(self) -> bool:
        return self.load.value > self.steps[-1].most

    @property
    def load_share(self) -> Fraction:
        """How full the load bar is, from 0 to 1, with an equal stretch for each level."""
        if self.overloaded or not self.step.most:
            return Fraction(self.overloaded)
        least = self.steps[self.encumbrance - 1].most if self.encumbrance else 0
        within = Fraction(self.load.value - least) / Fraction(self.step.most - least)
        return (self.encumbrance + within) / len(self.steps)


def physique(
    attributes: Attributes, bonuses: Bonuses, items: Mapping[str, ItemLine], ruleset: Ruleset
) -> Physique:
    lifting = _halve(_strength("lifting_st", attributes, bonuses), "st", attributes).rounded_down()
    striking = _strength("striking_st", attributes, bonuses).rounded_down()
    lift = strength.basic_lift(lifting.value, ruleset.progression)
    carried = (line for line in items.values() if not line.depth and line.whereabouts != "left")
    load = Tally()
    load.extend(Part("purchase", line.weight.value, line.name) for line in carried)

    unhampering = (x for x in items.values() if x.ready and x.item.weightless_for_skills)
    hampering = load.total - sum(pricing.weight(x.item).total * x.count for x in unhampering)

    move = Tally(attributes.part("move" if "move" in attributes.lines else "basic_move"))
    move = _halve(move, "move", attributes)
    dodge = Tally(attributes.part("basic_speed"), Part("base", DODGE_BASE))
    dodge.extend(bonuses.to_attribute("dodge"))
    if "dodge" in attributes.lines:
        dodge = Tally(attributes.part("dodge"))
    dodge = Tally(*_halve(dodge, "dodge", attributes).rounded_down().parts)
    moves = [encumbrance.move(int(move.total), level) for level in encumbrance.LEVELS]
    dodges = [encumbrance.dodge(int(dodge.total), level) for level in encumbrance.LEVELS]
    steps = tuple(map(LoadStep, encumbrance.LEVELS, encumbrance.limits(lift), moves, dodges))
    step = steps[encumbrance.level(Decimal(load.total), lift)]
    move.adjust_to("encumbrance" if step.level else "minimum", step.move)
    dodge.adjust_to("encumbrance" if step.level else "minimum", step.dodge)
    return Physique(
        lifting_st=lifting,
        striking_st=striking,
        throwing_st=_strength("throwing_st", attributes, bonuses).rounded_down(),
        basic_lift=lift,
        thrust=strength.thrust(striking.value, ruleset.progression),
        swing=strength.swing(striking.value, ruleset.progression),
        load=load.exact(),
        steps=steps,
        encumbrance=step.level,
        skill_encumbrance=encumbrance.level(Decimal(hampering), lift),
        move=move.rounded_down(),
        dodge=dodge.rounded_down(),
    )


def _strength(use: str, attributes: Attributes, bonuses: Bonuses) -> Tally:
    """Return lifting, striking or throwing ST: its own attribute, or else ST plus bonuses."""
    if use in attributes.lines:
        return Tally(attributes.part(use))
    bonus = Tally(*bonuses.to_attribute(use)).rounded_down()
    return Tally(attributes.part("st"), *bonus.parts)


def _halve(tally: Tally, what: str, attributes: Attributes) -> Tally:
    """Halve a tally in place for each pool whose state halves `what`, at most twice."""
    states = [line.state for line in attributes.lines.values() if line.state]
    for state in [state for state in states if what in state.halves][:MOST_HALVINGS]:
        if not state.keeps_fraction:
            tally.rounded_down()
        tally.adjust_to("halved", ceil(Decimal(tally.total) / 2), state.name)
    return tally
