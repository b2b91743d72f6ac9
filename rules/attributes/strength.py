"""What ST gives: basic damage and Basic Lift, under each of three progressions."""

from decimal import ROUND_DOWN, ROUND_HALF_UP, Decimal
from typing import Literal

from rules.core.units import kilograms
from rules.dice import Dice

Progression = Literal["basic_set", "no_school_grognard_damage", "knowing_your_own_strength"]

OWN_STRENGTH = "knowing_your_own_strength"
GROGNARD = "no_school_grognard_damage"
# Past this, a lift that grows tenfold every ten points means nothing any more.
_HIGHEST_LOGARITHMIC_ST = 150


def thrust(st: int, progression: Progression = "basic_set") -> Dice:
    st = max(st, int(progression == "basic_set"))
    if progression == OWN_STRENGTH:
        return Dice(1, adds=st - 12) if st < 12 else _dice_of_quarters(st - 7)
    if progression == GROGNARD:
        return Dice(1, adds=-((14 - st) // 2)) if st < 11 else _dice_of_rank(st - 11)
    if st < 19:
        return Dice(1, adds=(st - 1) // 2 - 6)
    rank = st - 11 - (st > 50)
    if st > 79:
        rank -= 1 + (st - 80) // 5
    return _dice_of_rank(rank)


def swing(st: int, progression: Progression = "basic_set") -> Dice:
    if progression == GROGNARD:
        return thrust(st + 3, progression)
    st = max(st, int(progression == "basic_set"))
    if st < 10:
        return Dice(1, adds=st - 10 if progression == OWN_STRENGTH else (st - 1) // 2 - 5)
    if st < 28 or progression == OWN_STRENGTH:
        return _dice_of_quarters(st - 5)
    return _dice_of_rank(st + 9 - max(st - 40, 0) // 5 + (st > 59))


def _dice_of_rank(rank: int) -> Dice:
    """Return the dice at a step of the damage table where two steps add 1, and eight a die."""
    return Dice(rank // 8 + 1, adds=rank % 8 // 2 - 1)


def _dice_of_quarters(quarters: int) -> Dice:
    """Return the dice at a step of the damage table where a step adds 1, and four a die."""
    return Dice(quarters // 4, adds=quarters % 4 - 1)


def basic_lift(st: int, progression: Progression = "basic_set") -> Decimal:
    """Return Basic Lift in kilograms, rounded in pounds as the rule has it."""
    if st < 1:
        return Decimal(0)
    pounds = _logarithmic_lift(st) if progression == OWN_STRENGTH else Decimal(st**2) / 5
    if pounds >= 10:
        return kilograms(pounds.to_integral_value(ROUND_HALF_UP))
    return kilograms(pounds.quantize(Decimal("0.1"), ROUND_DOWN))


def _logarithmic_lift(st: int) -> Decimal:
    """Return Basic Lift in pounds under Knowing Your Own Strength."""
    st = min(st, _HIGHEST_LOGARITHMIC_ST)
    decades = max(st // 10 - 1, 0)
    rest = st - 10 * decades
    pounds = 2 * Decimal(10) ** (Decimal(rest) / 10)
    return pounds.quantize(Decimal("0.1" if rest <= 6 else 1), ROUND_HALF_UP).scaleb(decades)
