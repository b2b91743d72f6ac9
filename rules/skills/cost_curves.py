"""Cost curves: how points convert to levels, for skills and for techniques.

Levels here are relative to the curve's origin: the attribute, or what a technique builds on.
"""

from dataclasses import dataclass

from rules import skills

WILDCARD_COST = 3


@dataclass(frozen=True)
class TableCurve:
    """The cost curve of a skill or a spell, which follows the cost table."""

    origin: int
    difficulty: str
    # What a default from another skill is worth, when the skill is bought up from it.
    free_points: int = 0
    highest: None = None

    @property
    def lowest(self) -> int:
        return skills.relative_level(self._column, self.free_points or 1)

    def bought_level(self, points: int) -> int | None:
        """Return the relative level that the points buy, or None if they buy none."""
        counted = points // self._multiplier + self.free_points
        return skills.relative_level(self._column, counted) if counted > 0 else None

    def points(self, level: int) -> int:
        """Return the points to pay for a relative level, beyond the free ones."""
        return max(skills.cost(self._column, level) - self.free_points, 0) * self._multiplier

    def default_points(self, level: int) -> int:
        """Return the points that a default at that relative level stands for."""
        return skills.cost(self._column, level) if level >= skills.lowest_level(self._column) else 0

    @property
    def _column(self) -> str:
        return "VH" if self.difficulty == "W" else self.difficulty

    @property
    def _multiplier(self) -> int:
        return WILDCARD_COST if self.difficulty == "W" else 1


@dataclass(frozen=True)
class TechniqueCurve:
    """The cost curve of a technique: a point a level. A hard one's first point buys nothing."""

    origin: int
    hard: bool
    highest: int | None
    lowest: int = 0

    def bought_level(self, points: int) -> int:
        level = max(points - self.hard, 0)
        return level if self.highest is None else min(level, self.highest)

    def points(self, level: int) -> int:
        return level + self.hard if level > 0 else 0


CostCurve = TableCurve | TechniqueCurve
