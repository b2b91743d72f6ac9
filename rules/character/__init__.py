"""A character as it is stored: choices only, with nothing derived.

Rows are held under keys that stay the same for as long as the row lives.
"""

from collections.abc import Mapping
from dataclasses import dataclass, field, replace
from decimal import Decimal
from typing import Annotated, Any, Literal, get_args

from annotated_types import MaxLen

from rules.attributes import STANDARD_ATTRIBUTES, Attribute
from rules.attributes.body import HUMANOID, Place
from rules.attributes.strength import Progression
from rules.character.effects import ActiveEffect
from rules.character.postures import PostureId
from rules.character.rest import Rest
from rules.character.wounds import Wound
from rules.core import limits
from rules.core.limits import (
    Amount,
    Count,
    Key,
    Measure,
    Modifier,
    Name,
    Points,
    Price,
    Prose,
    Short,
)
from rules.core.text import Text
from rules.entries.effects import Condition
from rules.gear import ItemRow, ItemState
from rules.skills import SkillRow
from rules.skills.spells import HeldSpell, KeptSpell
from rules.traits import TraitRow
from rules.weapons.reach import ARM, LEG

USUAL_STARTING_POINTS = 100

Rows = MaxLen(limits.ROWS)
Section = Literal["skills", "traits", "items"]
ROW_TYPES: dict[Section, Any] = {"skills": SkillRow, "traits": TraitRow, "items": ItemRow}


@dataclass(frozen=True)
class Profile:
    """A character's name, description and other details that no rule uses."""

    name: Name = ""
    description: Prose = ""
    notes: Prose = ""
    # The digest of an image that is kept elsewhere.
    portrait: Name = ""
    # The id of the supplement whose entries are offered first, outside a campaign.
    setting: Name = ""


@dataclass(frozen=True)
class Ruleset:
    """The settings that may differ between sheets in how figures are worked out."""

    # None stands for the standard set, so that sheets don't each store a copy.
    attributes: Annotated[tuple[Attribute, ...], Short] | None = None
    body: Annotated[tuple[Place, ...], Short] | None = None
    arm: Measure = ARM
    leg: Measure = LEG
    size: Modifier = 0
    tech_level: Modifier = 0
    progression: Progression = "basic_set"
    adds_into_dice: bool = False
    multiplicative_modifiers: bool = False
    # What an imported sheet held that the engine has no use for, as JSON.
    kept: Prose = ""

    @property
    def places(self) -> tuple[Place, ...]:
        """The hit locations: its own, or the humanoid ones."""
        return HUMANOID if self.body is None else self.body

    @property
    def definitions(self) -> tuple[Attribute, ...]:
        """The attribute definitions: its own, or the standard ones."""
        return STANDARD_ATTRIBUTES if self.attributes is None else self.attributes


@dataclass(frozen=True)
class Instruction:
    """Something that a template leaves for the player to do, such as "Buy 30 spells"."""

    words: Text
    # What it will take, which automatic spending leaves alone.
    points: Count = 0
    # Whether it is about a group of rows, all of them given. It then has that group's key.
    has_group: bool = False


@dataclass(frozen=True)
class AppliedTemplate:
    """The record of a template that was applied to a character."""

    name: Text
    # The ids of its supplement, and of the template there.
    source: Name = ""
    id: Name = ""
    # The choices that the player overrode.
    unmet: Annotated[tuple[Text, ...], Rows] = ()
    # Those that the player has not yet ticked off.
    instructions: Annotated[Mapping[Key, Instruction], Rows] = field(default_factory=dict)


@dataclass(frozen=True)
class Build:
    """The part of a character that points and money bought."""

    ruleset: Ruleset = Ruleset()
    # By attribute id: how far above or below its base it was bought.
    adjustments: Annotated[Mapping[Name, Amount], Short] = field(default_factory=dict)
    skills: Annotated[Mapping[Key, SkillRow], Rows] = field(default_factory=dict)
    traits: Annotated[Mapping[Key, TraitRow], Rows] = field(default_factory=dict)
    items: Annotated[Mapping[Key, ItemRow], Rows] = field(default_factory=dict)
    templates: Annotated[Mapping[Key, AppliedTemplate], Short] = field(default_factory=dict)

    @property
    def instructions(self) -> dict[str, Instruction]:
        """What its templates still leave to do. One about a group goes with that group."""
        return {
            key: each
            for template in self.templates.values()
            for key, each in template.instructions.items()
            if not each.has_group or key in self.traits or key in self.skills
        }


@dataclass(frozen=True)
class PlayState:
    """The part of a character that changes in play. It costs no points and needs no approval."""

    # By pool id: how much is lost.
    damage: Annotated[Mapping[Name, Points], Short] = field(default_factory=dict)
    # By the key of the item's row.
    items: Mapping[Name, ItemState] = field(default_factory=dict)
    money: Price = Decimal(0)
    # The oldest first.
    wounds: Annotated[tuple[Wound, ...], Short] = ()
    posture: PostureId = "standing"
    # The posture to restore if it died only by a typed HP figure, and that is then corrected.
    posture_if_corrected: PostureId | None = None
    # A spell may be kept up more than once, so these have keys of their own.
    kept_up: Annotated[Mapping[Name, KeptSpell], Short] = field(default_factory=dict)
    held_spell: HeldSpell | None = None
    effects: Annotated[Mapping[Key, ActiveEffect], Short] = field(default_factory=dict)
    rest: Rest = field(default_factory=Rest)

    @property
    def conditions(self) -> tuple[Condition, ...]:
        """Which of stunned, unconscious and dead its effects make it."""
        if not self.effects:
            return ()
        held = {each.effect.condition for each in self.effects.values()}
        return tuple(each for each in get_args(Condition) if each in held)

    @property
    def is_out(self) -> bool:
        """Whether it is unconscious or dead."""
        return not {"unconscious", "dead"}.isdisjoint(self.conditions)

    @property
    def fires(self) -> list[str]:
        """The keys of the effects that are fires."""
        return [key for key, each in self.effects.items() if each.is_fire]


@dataclass(frozen=True)
class Award:
    points: Points
    reason: Name = ""
    position: Points = 0
    # The campaign whose GM gave it.
    campaign: Count | None = None


@dataclass(frozen=True)
class Ledger:
    """The points that a character was given. In a campaign, only a GM changes it."""

    starting_points: Points = USUAL_STARTING_POINTS
    awards: Annotated[Mapping[Key, Award], Rows] = field(default_factory=dict)
    # The part of its money that it came by elsewhere, until a GM approves it.
    held_money: Decimal = Decimal(0)


@dataclass(frozen=True)
class Wish:
    """A planned upgrade, held under the key of the line that it is for."""

    section: Name
    # The adjustment, points or levels wanted. None is a wish to be rid of a trait.
    target: Amount | None = None
    position: Points = 0
    # For something that isn't on the sheet yet.
    skill: SkillRow | None = None
    trait: TraitRow | None = None

    def __post_init__(self) -> None:
        if self.section not in ("attributes", "skills", "traits"):
            raise ValueError(self.section)


@dataclass(frozen=True)
class Character:
    profile: Profile = Profile()
    build: Build = field(default_factory=Build)
    play: PlayState = field(default_factory=PlayState)
    ledger: Ledger = field(default_factory=Ledger)
    in_play: bool = False
    # By the id of a problem: how large a GM has let it be.
    waivers: Annotated[Mapping[Name, Measure], Rows] = field(default_factory=dict)
    wishes: Annotated[Mapping[Key, Wish], MaxLen(limits.WISHES)] = field(default_factory=dict)
    # What an imported sheet held beside its rows and its rules, as JSON.
    kept: Annotated[str, MaxLen(limits.KEPT_LENGTH)] = ""


def with_rows(character: Character, section: Section, rows: Mapping[str, Any]) -> Character:
    """Return a copy of the character with one section's rows replaced."""
    changed: dict[str, Any] = {section: rows}
    return with_build(character, replace(character.build, **changed))


def with_play(character: Character, **changes: Any) -> Character:
    """Return a copy of the character with some fields of its play state changed."""
    return replace(character, play=replace(character.play, **changes))


def with_build(character: Character, build: Build) -> Character:
    """Return a copy of the character with a new build, and a play state for just its items.

    Every item has a state from the start, so that undo can tell its fields apart.
    """
    states = {key: character.play.items.get(key) or ItemState() for key in build.items}
    return replace(character, build=build, play=replace(character.play, items=states))
