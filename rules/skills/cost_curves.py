"""How points climb to levels, for each kind of thing that is learned.

A rung is a level counted from the ladder's origin: the attribute, or what a technique builds on.
"""

from dataclasses import dataclass

from rules import skills

WILDCARD_COST = 3


@dataclass(frozen=True)
class TableLadder:
    origin: int
    difficulty: str
    # What a default from another skill is worth, when the skill is bought up from it.
    free_points: int = 0
    highest: None = None

    @property
    def lowest(self) -> int:
        return skills.relative_level(self._column, self.free_points or 1)

    def rung(self, points: int) -> int | None:
        counted = points // self._price + self.free_points
        return skills.relative_level(self._column, counted) if counted > 0 else None

    def points(self, rung: int) -> int:
        return max(skills.cost(self._column, rung) - self.free_points, 0) * self._price

    def worth(self, rung: int) -> int:
        """The points that a default at that rung stands for."""
        return skills.cost(self._column, rung) if rung >= skills.lowest_level(self._column) else 0

    @property
    def _column(self) -> str:
        return "VH" if self.difficulty == "W" else self.difficulty

    @property
    def _price(self) -> int:
        return WILDCARD_COST if self.difficulty == "W" else 1


@dataclass(frozen=True)
class TechniqueLadder:
    """A point a level. A hard technique's first point buys nothing."""

    origin: int
    hard: bool
    highest: int | None
    lowest: int = 0

    def rung(self, points: int) -> int:
        rung = max(points - self.hard, 0)
        return rung if self.highest is None else min(rung, self.highest)

    def points(self, rung: int) -> int:
        return rung + self.hard if rung > 0 else 0


Ladder = TableLadder | TechniqueLadder
