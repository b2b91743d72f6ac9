"""Encumbrance levels, and their effect on Move and Dodge."""

from decimal import Decimal
from math import floor

# The most that each level carries, in Basic Lifts.
LIFTS = (1, 2, 3, 6, 10)
LEVELS = range(len(LIFTS))


def limits(basic_lift: Decimal) -> list[Decimal]:
    """Return the most weight that each encumbrance level allows."""
    return [basic_lift * lifts for lifts in LIFTS]


def level(weight: Decimal, basic_lift: Decimal) -> int:
    """Return the encumbrance level for a weight, from 0 (none) to 4."""
    fitting = (index for index, most in enumerate(limits(basic_lift)) if weight <= most)
    return next(fitting, LEVELS[-1])


def move_factor(level: int) -> Decimal:
    return 1 - Decimal("0.2") * level


def move(basic_move: int, level: int) -> int:
    """Return Move at an encumbrance level. A load never takes it below 1."""
    return max(floor(basic_move * move_factor(level)), min(basic_move, 1), 0)


def dodge(unencumbered: int, level: int) -> int:
    """Return Dodge at an encumbrance level, and at least 1."""
    return max(unencumbered - level, 1)
