"""A supplement: a catalogue of entries for one setting."""

from dataclasses import dataclass

from rules.limits import Name
from rules.skills import Skill
from rules.text import NO_TEXT, Text
from rules.traits import Trait


@dataclass(frozen=True, kw_only=True)
class Supplement:
    id: Name = ""
    name: Text
    description: Text = NO_TEXT
    skills: tuple[Skill, ...] = ()
    traits: tuple[Trait, ...] = ()
