"""Dice, and the exact odds of a 3d6 roll."""

from collections import Counter
from dataclasses import dataclass
from fractions import Fraction
from functools import cache
from itertools import product

__all__ = ["success_chance"]

MAX_MISFORTUNE = 3
ALWAYS_SUCCEEDS = 4
ALWAYS_FAILS = 17


def success_chance(level: int, misfortune: int = 0) -> Fraction:
    """The chance of a success. Each Misfortune die adds a d6, and the three highest count."""
    if misfortune < 0:
        raise ValueError("misfortune can't be negative")
    return _chance_of_at_most(highest_success(level), min(misfortune, MAX_MISFORTUNE))


def highest_success(level: int) -> int:
    return min(max(level, ALWAYS_SUCCEEDS), ALWAYS_FAILS - 1)


@cache
def _chance_of_at_most(total: int, misfortune: int) -> Fraction:
    ways = _ways_to_roll(misfortune)
    return Fraction(sum(count for roll, count in ways.items() if roll <= total), ways.total())


@cache
def _ways_to_roll(misfortune: int) -> Counter[int]:
    throws = product(range(1, 7), repeat=3 + misfortune)
    return Counter(sum(sorted(throw)[-3:]) for throw in throws)


@dataclass(frozen=True)
class Dice:
    count: int
    sides: int = 6
    adds: int = 0

    def __str__(self) -> str:
        return f"{self.count}d{self.sides}{self._adds}"

    @property
    def short(self) -> str:
        """As GURPS writes six-sided dice: 2d-1."""
        return f"{self.count}d{self._adds}" if self.sides == 6 else str(self)

    @property
    def _adds(self) -> str:
        return f"{self.adds:+}" if self.adds else ""
