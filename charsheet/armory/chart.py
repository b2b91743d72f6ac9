"""Expected damage against DR, laid out for an SVG."""

from dataclasses import dataclass
from decimal import Decimal
from math import ceil

from charsheet.ui.numbers import rounded
from rules.combat.trials import Trial, trial
from rules.equipment import Item
from rules.sheet import Sheet
from rules.weapons import comparing

MOST_WEAPONS = 6
COLUMNS, TICKS = 12, 4
LEFT, TOP, WIDTH, HEIGHT = 36, 10, 504, 200


@dataclass(frozen=True)
class Curve:
    item: Item
    expected: list[Decimal]
    points: str
    # With a wielder or a target.
    trial: Trial | None


class Chart:
    def __init__(self, items: list[Item], wielder: Sheet | None, target: Sheet | None) -> None:
        self.is_a_trial = bool(wielder or target)
        tried = [trial(item, wielder, target) if self.is_a_trial else None for item in items]
        blows = [each.blow if each else None for each in tried]
        blows = blows if self.is_a_trial else [comparing.typical_blow(item) for item in items]
        self.unusable = [item for item, blow in zip(items, blows, strict=True) if not blow]
        drs = comparing.telling_drs([blow for blow in blows if blow], COLUMNS)
        series = [
            (
                item,
                each,
                [rounded(blow.expected(dr) * (each.lands if each else 1), 1) for dr in drs],
            )
            for item, each, blow in zip(items, tried, blows, strict=True)
            if blow
        ]
        tick = max(ceil(max((max(means) for *_, means in series), default=0) / TICKS), 1)

        def y(damage: Decimal | int) -> int:
            return round(TOP + HEIGHT * (1 - damage / Decimal(tick * TICKS)))

        xs = [LEFT + index * WIDTH // COLUMNS for index in range(len(drs))]
        self.columns = list(zip(drs, xs, strict=True))
        self.rows = [(tick * index, y(tick * index)) for index in range(TICKS + 1)]
        self.curves = [
            Curve(
                item, means, " ".join(f"{x},{y(v)}" for x, v in zip(xs, means, strict=True)), each
            )
            for item, each, means in series
        ]
