"""Expected damage against price or weight, laid out for an SVG."""

from collections.abc import Callable, Container, Mapping
from decimal import Decimal
from fractions import Fraction
from math import ceil, floor, log10
from typing import NamedTuple

from charsheet.armory.axis import LEFT, WIDTH, DamageAxis, LogarithmicAxis
from charsheet.supplements.models import Entry
from rules.gear import balance

MOST_ON_AN_EVEN_AXIS = 30


class Dot(NamedTuple):
    entry: Entry
    x: int
    y: int
    damage: Fraction
    cost: str
    is_beaten: bool
    # For an outlier: "high" or "low".
    outlying: str


class Scatter:
    """A plot of each weapon's damage against its cost, which goes by powers of ten.

    A weapon that lists no cost has no dot.
    """

    def __init__(
        self,
        damages: Mapping[Entry, Fraction],
        costs: Mapping[Entry, Decimal | None],
        written: Callable[[Decimal], str],
        beaten: Container[Entry],
    ) -> None:
        known = {
            entry: (damages[entry], cost) for entry, cost in costs.items() if cost and cost > 0
        }
        powers = [log10(cost) for _, cost in known.values()] or [0]
        low = floor(min(powers))
        high = max(ceil(max(powers)), low + 1)
        highest = max(damages.values(), default=Fraction())
        axis = DamageAxis(highest) if highest <= MOST_ON_AN_EVEN_AXIS else LogarithmicAxis(highest)

        def x(power: float) -> int:
            return round(LEFT + (WIDTH - LEFT) * (power - low) / (high - low))

        sides = {
            entry: "high" if up else "low" for entry, up in balance.find_outliers(known).items()
        }
        self.columns = [(written(Decimal(10) ** power), x(power)) for power in range(low, high + 1)]
        self.rows = axis.rows
        self.dots = [
            Dot(
                entry,
                x(log10(cost)),
                axis.y(mean),
                mean,
                written(cost),
                entry in beaten,
                sides.get(entry, ""),
            )
            for entry, (mean, cost) in known.items()
        ]
        self.outliers = [dot for dot in self.dots if dot.outlying]
