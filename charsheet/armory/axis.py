"""The frame that the armory's charts share, and its axis of damage."""

from decimal import Decimal
from fractions import Fraction
from math import ceil, log1p

TICKS = 4
LEFT, TOP, WIDTH, HEIGHT = 36, 10, 504, 200
_SMALL_TICKS = (Decimal("0.1"), Decimal("0.2"), Decimal("0.5"))


class DamageAxis:
    """A linear axis from 0 to at least `highest`. `rows` are its ticks, each with its y."""

    def __init__(self, highest: Fraction) -> None:
        small = (each for each in _SMALL_TICKS if highest <= each * TICKS)
        self.tick = next(small, Decimal(ceil(highest / TICKS)))
        ticks = (self.tick * index for index in range(TICKS + 1))
        self.rows = [(each, self.y(Fraction(each))) for each in ticks]

    def y(self, damage: Fraction) -> int:
        return round(TOP + HEIGHT * (1 - damage / Fraction(self.tick * TICKS)))


class LogarithmicAxis:
    """A logarithmic damage axis, for a chart with both knives and cannons."""

    def __init__(self, highest: Fraction) -> None:
        ticks = [0, 3]
        while ticks[-1] < highest:
            ticks.append(ticks[-2] * 10 or 10)
        self.top = ticks[-1]
        self.rows = [(Decimal(each), self.y(Fraction(each))) for each in ticks]

    def y(self, damage: Fraction) -> int:
        return round(TOP + HEIGHT * (1 - log1p(damage) / log1p(self.top)))
