"""Skills, and the table that turns points into levels.

A level here is relative to the skill's attribute: 3 is IQ+3.
"""

from dataclasses import dataclass
from functools import cached_property
from typing import Annotated, Literal

from annotated_types import Ge

from rules.attributes.defaults import Default, skill_spellings
from rules.core.limits import Modifier, Name, Points, Short
from rules.core.refusals import Refusal
from rules.core.text import NO_TEXT, Text
from rules.entries import Entry, Row
from rules.entries.uses import Use

# W is a wildcard skill, at three times the cost of VH.
Difficulty = Literal["E", "A", "H", "VH", "W"]

DIFFICULTIES: tuple[Difficulty, ...] = ("E", "A", "H", "VH")
POINTS_PER_LEVEL = 4
_LOWEST_LEVEL = {"E": 0, "A": -1, "H": -2, "VH": -3}
_UNTRAINED = {"E": -4, "A": -5, "H": -6}


class BelowTable(Refusal):
    """The error for a level, or a number of points, below the start of the cost table."""


def lowest_level(difficulty: str) -> int:
    """Return the relative level that the first point buys."""
    if difficulty not in _LOWEST_LEVEL:
        raise Refusal("unknown_difficulty", difficulty=difficulty)
    return _LOWEST_LEVEL[difficulty]


def cost(difficulty: str, level: int) -> int:
    """Return the points that a skill costs at a relative level."""
    lowest = lowest_level(difficulty)
    steps = level - lowest
    if steps < 0:
        raise BelowTable("below_table", lowest=f"{lowest:+}")
    return steps + 1 if steps < 2 else POINTS_PER_LEVEL * (steps - 1)


def upgrade_cost(difficulty: str, current: int, wanted: int) -> int:
    """Return the points needed to go from one relative level to another: negative to go down."""
    return cost(difficulty, wanted) - cost(difficulty, current)


def relative_level(difficulty: str, points: int) -> int:
    """Return the highest relative level that the points pay for."""
    lowest = lowest_level(difficulty)
    if points < 1:
        raise BelowTable("below_table", lowest=f"{lowest:+}")
    return lowest + (min(points - 1, 1) if points < 4 else 1 + points // POINTS_PER_LEVEL)


def usual_defaults(attribute: str, difficulty: Difficulty) -> tuple[Default, ...]:
    """Return the attribute default that a new skill of this difficulty is given, if any.

    The engine itself never assumes a default.
    """
    return (Default(attribute, _UNTRAINED[difficulty]),) if difficulty in _UNTRAINED else ()


@dataclass(frozen=True, kw_only=True)
class Skill(Entry):
    """A catalogue entry for a skill, a technique, a spell, a ritual or a group of them."""

    kind: Literal["skill", "technique", "spell", "ritual", "group"] = "skill"
    attribute: Name = ""
    difficulty: Difficulty = "A"
    # For an entry that is one specialization of a skill.
    specialization: Text = NO_TEXT
    needs_specialization: bool = False
    # Suggestions, which also give a specialization its name in the other language.
    specializations: Annotated[tuple[Text, ...], Short] = ()
    defaults: Annotated[tuple[Default, ...], Short] = ()
    # For a technique or a ritual: how far above its base it can rise.
    limit: Modifier | None = None
    # What each level of encumbrance takes off.
    encumbrance_penalty: Modifier = 0
    # Empty for a technological skill whose level isn't filled in.
    tech_level: Name | None = None
    colleges: Annotated[tuple[Name, ...], Short] = ()
    power_source: Name = ""
    # The end of its specialization, where a narrower field has made it one step easier.
    optional_specialization: Name = ""
    # What a spell does to its target.
    use: Use | None = None

    @property
    def title(self) -> Text:
        if self.kind == "technique" and self.defaults:
            return self.name.qualified(self.base)
        return self.name.qualified(self.specialization)

    @property
    def base(self) -> Text:
        """What a technique builds on, such as Karate-2."""
        return self.defaults[0].label

    @cached_property
    def attributes_used(self) -> frozenset[str]:
        return frozenset({self.attribute, *(each.attribute for each in self.defaults)})

    @cached_property
    def skills_used(self) -> frozenset[str]:
        """Every spelling of every skill that it defaults to."""
        return skill_spellings(self.defaults)

    @property
    def container(self) -> bool:
        return self.kind == "group"

    @property
    def is_magic(self) -> bool:
        return self.kind in ("spell", "ritual")

    def specialization_named(self, name: Text) -> Text:
        """Return the suggested specialization of that name, in both languages, or else `name`."""
        return next((known for known in self.specializations if known.matches(name)), name)

    def attack_defaults(self, specialization: Text = NO_TEXT) -> tuple[Default, ...]:
        """Return the defaults of an attack that uses this skill, trained or not."""
        named = self.specialization_named(specialization) if specialization else None
        return (Default(skill=self.name, specialization=named), *self.defaults)


@dataclass(frozen=True, kw_only=True)
class SkillRow(Row):
    entry: Skill
    specialization: Text = NO_TEXT
    points: Annotated[Points, Ge(0)] = 1
    # The default to use while it is valid, even if another is better.
    # It settles which of two skills defaults to the other.
    chosen_default: Default | None = None

    @classmethod
    def first(cls, entry: Skill) -> "SkillRow":
        """Return a new row for the entry, with the fewest points that buy a level."""
        hard_technique = entry.kind in ("technique", "ritual") and entry.difficulty != "A"
        points = 3 if entry.difficulty == "W" else 1 + hard_technique
        return cls(entry=entry, specialization=entry.specialization, points=points)

    @cached_property
    def specializations(self) -> tuple[Text, Text]:
        """The whole specialization, and the same without its optional part."""
        optional, whole = self.entry.optional_specialization, self.specialization
        required = whole.en.removesuffix(optional).removesuffix(", ")
        return whole, Text(required) if optional else whole

    @cached_property
    def valid_choice(self) -> Default | None:
        """The chosen default, while the entry still offers one of its kind."""
        chosen = self.chosen_default
        if chosen is None:
            return None
        alike = (each for each in self.entry.defaults if each.attribute == chosen.attribute)
        return chosen if any(each.skill.matches(chosen.skill) for each in alike) else None

    @cached_property
    def name(self) -> Text:
        return self.entry.name.qualified(self.specialization)
