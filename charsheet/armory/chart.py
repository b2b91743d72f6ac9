"""Expected damage against DR, laid out for an SVG."""

from dataclasses import dataclass
from fractions import Fraction

from charsheet.armory.axis import LEFT, WIDTH, DamageAxis
from rules.combat.odds.trials import Trial, try_weapon
from rules.gear import Item, comparing
from rules.sheet import Sheet

MOST_WEAPONS = 6
COLUMNS = 12


@dataclass(frozen=True)
class Curve:
    """One weapon's expected damage at each DR, and the points of its SVG line."""

    item: Item
    expected: list[Fraction]
    points: str
    # None unless a wielder or a target was chosen.
    trial: Trial | None


class Chart:
    """A curve for each weapon. With a wielder or a target, the chance to hit counts too."""

    def __init__(self, items: list[Item], wielder: Sheet | None, target: Sheet | None) -> None:
        self.is_a_trial = bool(wielder or target)
        tried = [try_weapon(item, wielder, target) if self.is_a_trial else None for item in items]
        blows = [each.blow if each else None for each in tried]
        blows = blows if self.is_a_trial else [comparing.typical_blow(item) for item in items]
        self.unusable = [item for item, blow in zip(items, blows, strict=True) if not blow]
        drs = comparing.dr_axis([blow for blow in blows if blow], COLUMNS)
        series = [
            (item, each, [blow.expected(dr) * (each.lands if each else 1) for dr in drs])
            for item, each, blow in zip(items, tried, blows, strict=True)
            if blow
        ]
        axis = DamageAxis(max((max(means) for *_, means in series), default=Fraction()))
        xs = [LEFT + index * WIDTH // COLUMNS for index in range(len(drs))]

        def points(means: list[Fraction]) -> str:
            return " ".join(f"{x},{axis.y(mean)}" for x, mean in zip(xs, means, strict=True))

        self.columns, self.rows = list(zip(drs, xs, strict=True)), axis.rows
        self.curves = [Curve(item, means, points(means), each) for item, each, means in series]
