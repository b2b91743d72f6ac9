"""What a load does to Move and Dodge."""

from decimal import Decimal
from math import floor

# The most that each level carries, in Basic Lifts.
LIFTS = (1, 2, 3, 6, 10)
LEVELS = range(len(LIFTS))


def limits(basic_lift: Decimal) -> list[Decimal]:
    return [basic_lift * lifts for lifts in LIFTS]


def level(weight: Decimal, basic_lift: Decimal) -> int:
    fitting = (index for index, most in enumerate(limits(basic_lift)) if weight <= most)
    return next(fitting, LEVELS[-1])


def move_factor(level: int) -> Decimal:
    return 1 - Decimal("0.2") * level


def move(basic_move: int, level: int) -> int:
    return max(floor(basic_move * move_factor(level)), min(basic_move, 1), 0)


def dodge(unencumbered: int, level: int) -> int:
    return max(unencumbered - level, 1)
