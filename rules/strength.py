"""What ST gives: basic damage and Basic Lift."""

from decimal import ROUND_DOWN, ROUND_HALF_UP, Decimal

from rules.dice import Dice
from rules.units import kilograms


def thrust(st: int) -> Dice:
    st = max(st, 1)
    if st < 19:
        return Dice(1, adds=(st - 1) // 2 - 6)
    rank = st - 11 - (st > 50)
    if st > 79:
        rank -= 1 + (st - 80) // 5
    return _dice_of_rank(rank)


def swing(st: int) -> Dice:
    st = max(st, 1)
    if st < 10:
        return Dice(1, adds=(st - 1) // 2 - 5)
    if st < 28:
        return Dice((st - 9) // 4 + 1, adds=(st - 9) % 4 - 1)
    return _dice_of_rank(st + 9 - max(st - 40, 0) // 5 + (st > 59))


def _dice_of_rank(rank: int) -> Dice:
    """Two ranks make a point of damage, and eight a die."""
    return Dice(rank // 8 + 1, adds=rank % 8 // 2 - 1)


def basic_lift(st: int) -> Decimal:
    """In kilograms. The rounding is that of the rule, which counts in pounds."""
    pounds = Decimal(max(st, 0) ** 2) / 5
    if pounds >= 10:
        return kilograms(pounds.to_integral_value(ROUND_HALF_UP))
    return kilograms(pounds.quantize(Decimal("0.1"), ROUND_DOWN))
