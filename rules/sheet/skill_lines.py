"""A skill, technique or spell as the sheet shows it."""

from dataclasses import dataclass
from fractions import Fraction
from functools import cached_property

from rules.core.figures import Figure
from rules.core.text import Text
from rules.dice import success_chance
from rules.skills import SkillRow
from rules.skills.cost_curves import CostCurve


@dataclass(frozen=True)
class Upgrade:
    """A skill's next level, and how many more points it takes."""

    points: int
    level: int

    @property
    def chance(self) -> Fraction:
        return success_chance(self.level)


@dataclass(frozen=True)
class SkillLine:
    key: str
    row: SkillRow
    # What the relative level is counted from: an attribute, or a technique's base.
    attribute: Text
    # None for an untrained skill that has no default.
    level: Figure[int] | None
    relative_level: int | None
    # How much of the level is bonuses, which a skill that defaults from it doesn't get.
    bonus: int
    # None where points buy nothing, as in a technique whose skill is missing.
    curve: CostCurve | None
    # The key of the line that its default comes from.
    leans_on: str | None = None

    @property
    def name(self) -> Text:
        return self.row.name

    @property
    def chance(self) -> Fraction | None:
        return success_chance(self.level.value) if self.level else None

    @cached_property
    def relative(self) -> Text:
        """The relative level as it is written, such as "DX+2"."""
        if self.relative_level is None:
            return Text("–")
        return Text.format("{}{:+}", self.attribute, self.relative_level)

    @cached_property
    def bought_level(self) -> int | None:
        """The step of the cost curve that its points reach, or None if they reach none."""
        return self.curve.bought_level(self.row.points) if self.curve else None

    @property
    def spare_points(self) -> int:
        """The points in it beyond what its level costs."""
        if self.curve is None or self.bought_level is None:
            return self.row.points
        return self.row.points - self.curve.points(self.bought_level)

    @cached_property
    def upgrade(self) -> Upgrade | None:
        curve = self.curve
        if curve is None or (self.bought_level is not None and self.bought_level == curve.highest):
            return None
        bought_level = curve.lowest if self.bought_level is None else self.bought_level + 1
        return Upgrade(curve.points(bought_level) - self.row.points, curve.origin + bought_level)
