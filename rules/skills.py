"""Skills, and the table that turns points into levels.

A level here is relative to the skill's attribute: 3 is IQ+3.
"""

from dataclasses import dataclass
from typing import Annotated, Literal

from annotated_types import Ge

from rules.defaults import Default
from rules.entries import Entry, Row
from rules.limits import Name, Points, Short
from rules.refusals import Refusal
from rules.text import NO_TEXT, Text

__all__ = ["BelowTable", "cost", "relative_level", "upgrade_cost"]

Difficulty = Literal["E", "A", "H", "VH"]

DIFFICULTIES: tuple[Difficulty, ...] = ("E", "A", "H", "VH")
POINTS_PER_LEVEL = 4
_LOWEST_LEVEL = {"E": 0, "A": -1, "H": -2, "VH": -3}
_UNTRAINED = {"E": -4, "A": -5, "H": -6}


class BelowTable(Refusal):
    """The table has no cost for a level this low."""


def lowest_level(difficulty: str) -> int:
    """The level that the first point buys."""
    if difficulty not in _LOWEST_LEVEL:
        raise Refusal("unknown_difficulty", difficulty=difficulty)
    return _LOWEST_LEVEL[difficulty]


def cost(difficulty: str, level: int) -> int:
    """The points that a skill costs at a relative level."""
    lowest = lowest_level(difficulty)
    steps = level - lowest
    if steps < 0:
        raise BelowTable("below_table", lowest=f"{lowest:+}")
    return steps + 1 if steps < 2 else POINTS_PER_LEVEL * (steps - 1)


def upgrade_cost(difficulty: str, current: int, wanted: int) -> int:
    """The difference between two levels: negative for a sale."""
    return cost(difficulty, wanted) - cost(difficulty, current)


def relative_level(difficulty: str, points: int) -> int:
    """The highest level that the points pay for."""
    lowest = lowest_level(difficulty)
    if points < 1:
        raise BelowTable("below_table", lowest=f"{lowest:+}")
    return lowest + (min(points - 1, 1) if points < 4 else 1 + points // POINTS_PER_LEVEL)


def usual_defaults(attribute: str, difficulty: Difficulty) -> tuple[Default, ...]:
    """What a new entry is given. The engine itself never assumes a default."""
    return (Default(attribute, _UNTRAINED[difficulty]),) if difficulty in _UNTRAINED else ()


@dataclass(frozen=True, kw_only=True)
class Skill(Entry):
    attribute: Name
    difficulty: Difficulty
    needs_specialization: bool = False
    # Suggestions, which also give a specialization its name in the other language.
    specializations: Annotated[tuple[Text, ...], Short] = ()
    defaults: Annotated[tuple[Default, ...], Short] = ()

    def specialization_named(self, name: Text) -> Text:
        return next((known for known in self.specializations if known.means(name)), name)

    def rolled_for_attack(self, specialization: Text = NO_TEXT) -> tuple[Default, ...]:
        """The defaults of an attack that uses this skill, trained or not."""
        named = self.specialization_named(specialization) if specialization else None
        return (Default(skill=self.name, specialization=named), *self.defaults)


@dataclass(frozen=True, kw_only=True)
class SkillRow(Row):
    entry: Skill
    specialization: Text = NO_TEXT
    points: Annotated[Points, Ge(0)] = 1

    @property
    def name(self) -> Text:
        return self.entry.name.qualified(self.specialization)
