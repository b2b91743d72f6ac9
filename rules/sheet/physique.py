"""Move, Dodge, Basic Lift and basic damage."""

from dataclasses import dataclass
from decimal import Decimal
from math import ceil

from rules import strength
from rules.bonuses import Bonuses
from rules.dice import Dice
from rules.figures import Figure, Part, Tally
from rules.sheet.attributes import Attributes

DODGE_BASE = 3
MOST_HALVINGS = 2


@dataclass(frozen=True)
class Physique:
    move: Figure[int]
    dodge: Figure[int]
    lifting_st: Figure[int]
    striking_st: Figure[int]
    basic_lift: Decimal
    thrust: Dice
    swing: Dice


def physique(attributes: Attributes, bonuses: Bonuses) -> Physique:
    move = Tally(attributes.part("basic_move"))
    _halve(move, "move", attributes)

    dodge = Tally(attributes.part("basic_speed"), Part("base", DODGE_BASE))
    dodge.extend(bonuses.to_attribute("dodge"))
    dodge = Tally(*dodge.rounded_down().parts)
    _halve(dodge, "dodge", attributes)
    dodge.become("minimum", max(dodge.total, 1))

    lifting = _strength("lifting_st", attributes, bonuses)
    _halve(lifting, "st", attributes)
    lifting_st = lifting.rounded_down()
    striking_st = _strength("striking_st", attributes, bonuses).rounded_down()
    return Physique(
        move=move.rounded_down(),
        dodge=dodge.rounded_down(),
        lifting_st=lifting_st,
        striking_st=striking_st,
        basic_lift=strength.basic_lift(lifting_st.value),
        thrust=strength.thrust(striking_st.value),
        swing=strength.swing(striking_st.value),
    )


def _strength(use: str, attributes: Attributes, bonuses: Bonuses) -> Tally:
    bonus = Tally(*bonuses.to_attribute(use)).rounded_down()
    return Tally(attributes.part("st"), *bonus.parts)


def _halve(tally: Tally, what: str, attributes: Attributes) -> None:
    states = [line.state for line in attributes.lines.values() if line.state]
    for state in [state for state in states if what in state.halves][:MOST_HALVINGS]:
        tally.become("halved", ceil(Decimal(tally.total) / 2), state.name)
