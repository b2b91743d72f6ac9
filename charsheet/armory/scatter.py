"""Expected damage against price or weight, laid out for an SVG."""

from collections import Counter
from collections.abc import Callable, Container, Mapping, Sequence
from decimal import Decimal
from fractions import Fraction
from math import ceil, floor, log10
from typing import NamedTuple

from charsheet.armory.axis import LEFT, WIDTH, DamageAxis, LogarithmicAxis
from charsheet.supplements.models import Entry
from rules.gear import balance

MOST_ON_AN_EVEN_AXIS = 30
# Dots that would hide one another are moved sideways by these, so that each can be tapped.
_NUDGES = (0, 10, -10, 20, -20)


class Dot(NamedTuple):
    entry: Entry
    name: str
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
        values: Mapping[Entry, balance.Value | None],
        reference: Sequence[balance.Value],
        names: Mapping[Entry, str],
        written: Callable[[Decimal], str],
        beaten: Container[Entry],
    ) -> None:
        known = {entry: value for entry, value in values.items() if value}
        powers = [log10(each.cost) for each in known.values()] or [0]
        low = floor(min(powers))
        high = max(ceil(max(powers)), low + 1)
        highest = max((each.damage for each in known.values()), default=Fraction())
        axis = DamageAxis(highest) if highest <= MOST_ON_AN_EVEN_AXIS else LogarithmicAxis(highest)

        def x(power: float) -> int:
            return round(LEFT + (WIDTH - LEFT) * (power - low) / (high - low))

        self.columns = [(written(Decimal(10) ** power), x(power)) for power in range(low, high + 1)]
        self.rows, self.verdict = axis.rows, balance.judge_values(values, reference)
        sides = {entry: "high" if up else "low" for entry, up in self.verdict.outliers.items()}
        self.dots = []
        crowds: Counter[tuple[int, int]] = Counter()
        for entry, (_ranged, cost, _unarmored, damage) in known.items():
            left, top = spot = x(log10(cost)), axis.y(damage)
            left += _NUDGES[crowds[spot] % len(_NUDGES)]
            crowds[spot] += 1
            marks = entry in beaten, sides.get(entry, "")
            self.dots.append(Dot(entry, names[entry], left, top, damage, written(cost), *marks))
        self.outliers = [dot for dot in self.dots if dot.outlying]
        self.unjudged = [names[entry] for entry in values if entry in self.verdict.unjudged]
        self.is_judged = len(self.unjudged) < len(values)
