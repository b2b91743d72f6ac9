"""A character as it is stored: choices only, with nothing derived.

Rows are held under keys that stay the same for as long as the row lives.
"""

from collections.abc import Mapping
from dataclasses import dataclass, field
from typing import Annotated

from annotated_types import MaxLen

from rules import limits
from rules.attributes import STANDARD, Attribute
from rules.limits import Amount, Name, Points, Prose, Short
from rules.skills import SkillRow
from rules.traits import TraitRow

USUAL_STARTING_POINTS = 100

Rows = MaxLen(limits.ROWS)


@dataclass(frozen=True)
class Profile:
    name: Name = ""
    description: Prose = ""
    notes: Prose = ""
    # The digest of an image that is kept elsewhere.
    portrait: Name = ""


@dataclass(frozen=True)
class Ruleset:
    """What may differ from one sheet to another in how figures are worked out."""

    # None stands for the standard set, so that sheets don't each store a copy.
    attributes: Annotated[tuple[Attribute, ...], Short] | None = None

    @property
    def definitions(self) -> tuple[Attribute, ...]:
        return STANDARD if self.attributes is None else self.attributes


@dataclass(frozen=True)
class Build:
    """What points and money bought."""

    ruleset: Ruleset = Ruleset()
    # By attribute id: how far above or below its base it was bought.
    adjustments: Annotated[Mapping[Name, Amount], Short] = field(default_factory=dict)
    skills: Annotated[Mapping[Name, SkillRow], Rows] = field(default_factory=dict)
    traits: Annotated[Mapping[Name, TraitRow], Rows] = field(default_factory=dict)


@dataclass(frozen=True)
class PlayState:
    """What the game has done to the character. It costs no points and needs no approval."""

    # By pool id: how much is lost.
    damage: Annotated[Mapping[Name, Points], Short] = field(default_factory=dict)


@dataclass(frozen=True)
class Award:
    points: Points
    reason: Name = ""
    position: int = 0


@dataclass(frozen=True)
class Ledger:
    """The points that the character was given."""

    starting_points: Points = USUAL_STARTING_POINTS
    awards: Annotated[Mapping[Name, Award], Rows] = field(default_factory=dict)


@dataclass(frozen=True)
class Character:
    profile: Profile = Profile()
    build: Build = field(default_factory=Build)
    play: PlayState = field(default_factory=PlayState)
    ledger: Ledger = field(default_factory=Ledger)
    in_play: bool = False
