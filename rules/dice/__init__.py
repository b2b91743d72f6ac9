"""Dice, and the exact odds of a 3d6 roll."""

from collections import Counter
from collections.abc import Mapping
from dataclasses import dataclass, replace
from decimal import Decimal
from fractions import Fraction
from functools import cache, lru_cache
from itertools import accumulate, product
from math import floor

MAX_DICE = 100
MAX_MISFORTUNE = 3
ALWAYS_SUCCEEDS = 4
ALWAYS_FAILS = 17


def success_chance(level: int, misfortune: int = 0) -> Fraction:
    """Return the chance of a success on 3d6 against `level`.

    Each Misfortune die adds a d6, and the three highest count.
    """
    if misfortune < 0:
        raise ValueError("misfortune can't be negative")
    return _chance_of_at_most(highest_success(level), min(misfortune, MAX_MISFORTUNE))


def highest_success(level: int) -> int:
    """Return the highest roll that succeeds against `level`."""
    return min(max(level, ALWAYS_SUCCEEDS), ALWAYS_FAILS - 1)


def highest_critical(level: int) -> int:
    """Return the highest roll that is a critical success against `level`."""
    return max(ALWAYS_SUCCEEDS, min(level - 10, 6))


@cache
def _chance_of_at_most(total: int, misfortune: int) -> Fraction:
    ways = _ways_to_keep_three(misfortune)
    return Fraction(sum(count for roll, count in ways.items() if roll <= total), ways.total())


@cache
def _ways_to_keep_three(misfortune: int) -> Counter[int]:
    """Count the throws that give each total, when the three highest dice are kept."""
    throws = product(range(1, 7), repeat=3 + misfortune)
    return Counter(sum(sorted(throw)[-3:]) for throw in throws)


@dataclass(frozen=True)
class Dice:
    count: int
    sides: int = 6
    adds: int = 0
    multiplier: int = 1
    # The count and the sides of further dice in a sum: the 1d4 of 2d8+1d4+2.
    more: tuple[tuple[int, int], ...] = ()

    def __str__(self) -> str:
        return self._format(f"d{self.sides}")

    @property
    def short(self) -> str:
        """The notation as GURPS writes it, without the sides of a d6: 2d-1."""
        return self._format("d") if self.sides == 6 and not self.more else str(self)

    @property
    def each_die(self) -> tuple[int, ...]:
        """The sides of every die that is thrown: (8, 8, 4) for 2d8+1d4."""
        groups = ((self.count, self.sides), *self.more)
        return tuple(sides for count, sides in groups for _ in range(count))

    @property
    def total_count(self) -> int:
        return self.count + sum(count for count, _ in self.more)

    @property
    def _most_pips(self) -> int:
        return self.count * self.sides + sum(count * sides for count, sides in self.more)

    @property
    def mean(self) -> Fraction:
        return (Fraction(self.total_count + self._most_pips, 2) + self.adds) * self.multiplier

    @property
    def highest(self) -> int:
        return (self._most_pips + self.adds) * self.multiplier

    def plus(self, other: "Dice") -> "Dice":
        sides = self.sides if self.count else other.sides
        multiplier = max(self.multiplier, other.multiplier)
        count, adds = self.count + other.count, self.adds + other.adds
        return Dice(count, sides, adds, multiplier, self.more + other.more)

    def times(self, levels: Decimal | int) -> "Dice":
        """Return a copy with the count and the adds multiplied by `levels`."""
        more = tuple((int(count * levels), sides) for count, sides in self.more if levels >= 1)
        return replace(
            self, count=int(self.count * levels), adds=int(self.adds * levels), more=more
        )

    def scaled(self, percent: Decimal | int) -> "Dice":
        """Return dice with a mean that is higher by a percentage. What makes no die is adds."""
        factor, one_die = max(1 + Fraction(percent) / 100, Fraction(0)), Fraction(self.sides + 1, 2)
        rolled = Fraction(self.total_count + self._most_pips, 2)
        count, rest = divmod(rolled * factor, one_die)
        adds = self.adds * factor + floor(rest + Fraction(1, 2))
        return Dice(min(count, MAX_DICE), self.sides, int(adds), self.multiplier)

    def with_one_size(self) -> "Dice":
        """Return the first dice of a sum, with the mean of the others as adds."""
        others = sum(count * (sides + 1) for count, sides in self.more) // 2
        return replace(self, adds=self.adds + others, more=())

    def with_adds_as_dice(self) -> "Dice":
        """Trade the adds for six-sided dice: each +7 becomes two more, and then +4 one."""
        pairs, adds = divmod(self.adds, 7) if self.adds > 0 else (0, self.adds)
        return replace(
            self, count=self.count + 2 * pairs + (adds >= 4), adds=adds - 4 * (adds >= 4)
        )

    def _format(self, die: str) -> str:
        times = f"x{self.multiplier}" if self.multiplier != 1 else ""
        if not self.count:
            return f"{self.adds}{times}"
        more = "".join(f"+{count}d{sides}" for count, sides in self.more)
        return f"{self.count}{die}{more}{f'{self.adds:+}' if self.adds else ''}{times}"


@lru_cache(maxsize=64)
def ways_to_roll(dice: Dice) -> Mapping[int, int]:
    """Count the throws that give each total."""
    ways = [1]
    for sides in dice.each_die:
        # Each total is reached from the `sides` totals below it: a sliding sum.
        running = [0] * sides + list(accumulate(ways + [0] * (sides - 1)))
        ways = [high - low for low, high in zip(running, running[sides:], strict=False)]
    return {
        (total + dice.adds) * dice.multiplier: count
        for total, count in enumerate(ways, start=dice.total_count)
    }
