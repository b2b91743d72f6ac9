"""The builder's cards. Each is one frozen value, which is all that its template is given.

So two equal cards look the same, and a reply can leave out one that the page already has.
"""

from collections.abc import Mapping
from dataclasses import dataclass
from decimal import Decimal
from functools import cached_property
from typing import Any, ClassVar

from charsheet.access import Rights
from charsheet.characters.display.body import Body
from charsheet.characters.display.health import Chip
from charsheet.characters.display.layout import Group, Segment, skill_groups, trait_groups
from charsheet.characters.display.rows import RowMarkup
from charsheet.characters.services.catalogues import Copies
from charsheet.ui.responses import Notice
from rules.core import limits
from rules.core.figures import Figure, Number
from rules.core.refusals import Problem
from rules.edits.wishes import WishLine, wish_lines
from rules.entries.bonuses import SituationBonus
from rules.sheet import Sheet
from rules.sheet.attack_lines import AttackLine
from rules.sheet.attributes import AttributeLine
from rules.sheet.items import ItemLine
from rules.sheet.physique import Physique
from rules.sheet.points import Points
from rules.sheet.skill_lines import SkillLine
from rules.sheet.traits import TraitLine


@dataclass(frozen=True)
class Card:
    """A part of the builder page. `home` is the sheet's URL, and `notices` are by anchor."""

    template: ClassVar[str]
    # The tag and the id of its outermost element.
    element: ClassVar[tuple[str, str]]
    limits: ClassVar[object] = limits

    home: str
    notices: Mapping[str, list[Notice]]


@dataclass(frozen=True)
class Heading(Card):
    template, element = "heading.html", ("div", "at-name")

    pk: int
    name: str
    portrait: str
    npc: bool
    kind: str
    in_play: bool
    archived: bool
    # The campaign's name and URL.
    campaign: tuple[str, str] | None
    review: str
    rights: Rights
    copies: Copies


@dataclass(frozen=True)
class Purse(Card):
    """The card of points spent and left, with the spending bar."""

    template, element = "purse.html", ("div", "at-top")

    points: Points
    spending: list[Segment]
    editable: bool


@dataclass(frozen=True)
class Condition(Card):
    template, element = "condition.html", ("section", "condition")

    pools: list[AttributeLine]
    states: list[Chip]
    editable: bool


@dataclass(frozen=True)
class Attributes(Card):
    template, element = "attributes.html", ("section", "attributes")

    markup: RowMarkup
    groups: Mapping[str, list[AttributeLine]]
    cost: int
    physique: Physique

    @property
    def has_minor_notice(self) -> bool:
        """Whether a minor attribute has a notice, so that their fold must be open."""
        return any(line.key in self.notices for line in self.groups["minor"])


@dataclass(frozen=True)
class Story(Card):
    """The card of the description and the notes."""

    template, element = "story.html", ("section", "story")

    description: str
    notes: str
    # Text that was sent and refused, by field, to show again.
    unsaved: Mapping[str, str]


@dataclass(frozen=True)
class Skills(Card):
    template, element = "skills.html", ("section", "skills")

    markup: RowMarkup
    lines: list[SkillLine]
    containers: list[SkillLine]
    cost: int

    @cached_property
    def groups(self) -> list[Group]:
        return skill_groups(self.lines, self.containers)


@dataclass(frozen=True)
class Spells(Skills):
    template, element = "spells.html", ("section", "spells")


@dataclass(frozen=True)
class Attacks(Card):
    template, element = "attacks.html", ("section", "attacks")

    markup: RowMarkup
    lines: list[AttackLine]
    unarmed: list[AttackLine]
    defenses: list[tuple[str, AttackLine, Figure[int]]]
    dodge: int


@dataclass(frozen=True)
class Protection(Card):
    template, element = "protection.html", ("section", "protection")

    body: Body


@dataclass(frozen=True)
class Wishes(Card):
    template, element = "wishes.html", ("section", "wishes")

    # Anything on a sheet can change what a wish costs. None if there are no wishes.
    sheet: Sheet | None

    @cached_property
    def lines(self) -> list[WishLine]:
        return wish_lines(self.sheet) if self.sheet else []

    @property
    def cost(self) -> int:
        return sum(line.points for line in self.lines)


@dataclass(frozen=True)
class Traits(Card):
    template, element = "traits.html", ("section", "traits")

    markup: RowMarkup
    lines: Mapping[str, TraitLine]
    situations: list[tuple[SituationBonus, Number]]

    @cached_property
    def groups(self) -> list[dict[str, Any]]:
        return trait_groups(self.lines)


@dataclass(frozen=True)
class Equipment(Card):
    template, element = "equipment.html", ("section", "items")

    markup: RowMarkup
    lines: list[ItemLine]
    physique: Physique
    money: Decimal
    total_value: Decimal
    # Money gained outside the campaign, which can't be spent yet.
    held_money: Decimal
    # The URL of the campaign's stash, or "".
    stash: str


@dataclass(frozen=True)
class Problems(Card):
    template, element = "problems.html", ("div", "problems")

    problems: tuple[Problem, ...]
