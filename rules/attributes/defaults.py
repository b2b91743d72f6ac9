"""Defaults: the attributes and skills that a skill or an attack can be rolled against."""

from collections.abc import Iterable
from dataclasses import dataclass
from typing import Literal

from rules.attributes import STANDARD_NAMES
from rules.core.criteria import ANY_NUMBER, ANYTHING, Bound, Match
from rules.core.limits import Modifier, Name
from rules.core.text import NO_TEXT, Text

HIGHEST_DEFAULTING_ATTRIBUTE = 20
DEFENSE_BASE = 3


@dataclass(frozen=True)
class Default:
    """An attribute or a skill, at a modifier."""

    attribute: Name = ""
    modifier: Modifier = 0
    skill: Text = NO_TEXT
    # None accepts any specialization.
    specialization: Text | None = None
    # A further test on the specialization, such as "any but Rifle".
    among: Match = ANYTHING
    # Set if it is the skill's Parry or Block that counts.
    defense: Literal["", "parry", "block"] = ""
    tech_level: Bound = ANY_NUMBER

    @property
    def name(self) -> Text:
        return self.skill.qualified(self.specialization or NO_TEXT)

    @property
    def label(self) -> Text:
        """The name with its modifier, such as DX-5 or Karate-2."""
        name = self.name or STANDARD_NAMES.get(self.attribute, Text(self.attribute))
        return Text.format("{}{:+}", name, self.modifier) if self.modifier else name

    def accepts(self, skill: Text, specialization: Text) -> bool:
        """Return whether this default refers to that skill and specialization."""
        wanted = self.specialization
        is_wanted = wanted is None or wanted.matches(specialization)
        return self.skill.matches(skill) and is_wanted and self.among.accepts(specialization)


def skill_spellings(defaults: Iterable[Default]) -> frozenset[str]:
    """Return every spelling of every skill that the defaults refer to."""
    return frozenset(name for each in defaults if each.skill for name in each.skill.spellings)
