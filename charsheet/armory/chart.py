"""Expected damage against DR, laid out for an SVG."""

from dataclasses import dataclass
from decimal import Decimal
from math import ceil

from charsheet.ui.numbers import rounded
from rules.equipment import Item
from rules.weapons import comparing

MOST_WEAPONS = 6
COLUMNS, TICKS = 12, 4
LEFT, TOP, WIDTH, HEIGHT = 36, 10, 504, 200


@dataclass(frozen=True)
class Curve:
    item: Item
    expected: list[Decimal]
    points: str


class Chart:
    def __init__(self, items: list[Item]) -> None:
        blows = [(item, blow) for item in items if (blow := comparing.typical_blow(item))]
        drs = comparing.telling_drs([blow for _, blow in blows], COLUMNS)
        series = [(item, [rounded(blow.expected(dr), 1) for dr in drs]) for item, blow in blows]
        tick = max(ceil(max((max(each) for _, each in series), default=0) / TICKS), 1)

        def y(damage: Decimal | int) -> int:
            return round(TOP + HEIGHT * (1 - damage / Decimal(tick * TICKS)))

        xs = [LEFT + index * WIDTH // COLUMNS for index in range(len(drs))]
        self.columns = list(zip(drs, xs, strict=True))
        self.rows = [(tick * index, y(tick * index)) for index in range(TICKS + 1)]
        self.curves = [
            Curve(item, each, " ".join(f"{x},{y(v)}" for x, v in zip(xs, each, strict=True)))
            for item, each in series
        ]
