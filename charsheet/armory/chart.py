"""Expected damage against DR, laid out for an SVG."""

from collections.abc import Sequence
from dataclasses import dataclass, replace
from fractions import Fraction

from charsheet.armory.axis import LEFT, WIDTH, DamageAxis
from rules.combat.odds.trials import Trial, armor_dr, try_weapon
from rules.gear import Item, comparing
from rules.sheet import Sheet
from rules.weapons.hits import Blow

MOST_WEAPONS = 6
COLUMNS = 12


@dataclass(frozen=True)
class Curve:
    """One weapon's expected damage at each DR, and the points of its SVG line."""

    name: str
    expected: list[Fraction]
    points: str
    # None unless a wielder or a target was chosen.
    trial: Trial | None
    # The DR that was asked about, and the mean damage of a hit against it.
    dr: int | None
    damage: Fraction | None


class Chart:
    """A curve for each weapon. With a wielder or a target, the chance to hit counts too."""

    def __init__(
        self,
        weapons: Sequence[tuple[str, Item]],
        wielder: Sheet | None,
        target: Sheet | None,
        protection: int | Item | None,
    ) -> None:
        """`protection` is a DR or a piece of armor, and takes the place of the target's own."""
        self.is_a_trial, self.protection = bool(wielder or target), protection
        self.unusable, usable = [], []
        for name, item in weapons:
            trial = try_weapon(item, wielder, target) if self.is_a_trial else None
            blow = trial and trial.blow if self.is_a_trial else comparing.typical_blow(item)
            if blow:
                usable.append((name, trial, blow))
            else:
                self.unusable.append(name)
        drs = comparing.dr_axis([blow for *_, blow in usable], COLUMNS)
        series = [
            [blow.expected(dr) * (trial.lands if trial else 1) for dr in drs]
            for _, trial, blow in usable
        ]
        axis = DamageAxis(max(map(max, series), default=Fraction()))
        xs = [LEFT + index * WIDTH // COLUMNS for index in range(len(drs))]
        self.columns, self.rows = list(zip(drs, xs, strict=True)), axis.rows
        self.curves = []
        for (name, trial, blow), means in zip(usable, series, strict=True):
            points = " ".join(f"{x},{axis.y(mean)}" for x, mean in zip(xs, means, strict=True))
            dr = self._dr_against(blow)
            faced = replace(trial, dr=dr) if trial and dr is not None else trial
            damage = None if dr is None else blow.expected(dr)
            self.curves.append(Curve(name, means, points, faced, dr, damage))

    def _dr_against(self, blow: Blow) -> int | None:
        if isinstance(self.protection, Item):
            return armor_dr(self.protection, blow.attack)
        return self.protection
