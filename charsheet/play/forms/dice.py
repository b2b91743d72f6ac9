"""The dice roller: random faces, or those of real dice that somebody typed."""

from collections.abc import Sequence
from dataclasses import dataclass
from secrets import randbelow


@dataclass(frozen=True)
class DiceRoller:
    """A `rules.dice.rolls.Roller` that gives the typed faces, or random ones without any."""

    typed: tuple[int, ...] = ()

    def __call__(self, count: int, sides: int) -> Sequence[int]:
        if not self.typed:
            return [randbelow(sides) + 1 for _ in range(count)]
        # A phone's number pad has no space, so 345 stands for three dice.
        digits = str(self.typed[0])
        if len(self.typed) == 1 and len(digits) == count and self.typed[0] > count * sides:
            return [int(digit) for digit in digits]
        return self.typed
