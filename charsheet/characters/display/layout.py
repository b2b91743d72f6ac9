"""A sheet's lines, grouped and sorted as the pages show them."""

from collections.abc import Iterable, Mapping
from functools import cached_property
from typing import Any, NamedTuple, TypeVar

from django.utils.translation import get_language

from charsheet.characters.display.body import Body
from charsheet.characters.display.health import Health
from charsheet.wording.labels import CATEGORIES
from rules.core.figures import Figure
from rules.core.text import NO_TEXT, Text, fold
from rules.sheet import Sheet
from rules.sheet.attack_lines import AttackLine
from rules.sheet.attributes import AttributeLine
from rules.sheet.protection import PlaceLine
from rules.sheet.skill_lines import SkillLine
from rules.sheet.traits import TraitLine

Line = TypeVar("Line", SkillLine, TraitLine)


class Segment(NamedTuple):
    """A stretch of the spending bar, in whole thousandths of its width."""

    category: str
    start: int
    width: int


class Group(NamedTuple):
    """The skills or spells under one heading. The ungrouped ones have an empty key and name."""

    key: str
    name: Text
    points: int
    lines: list[SkillLine]


class Layout:
    """A sheet's lines, selected, grouped and sorted for templates."""

    def __init__(self, sheet: Sheet) -> None:
        self.sheet = sheet

    @cached_property
    def attributes(self) -> dict[str, list[AttributeLine]]:
        groups: dict[str, list[AttributeLine]] = {"primary": [], "secondary": [], "minor": []}
        for line in self.sheet.attributes.values():
            groups[line.attribute.group].append(line)
        return groups

    @cached_property
    def pools(self) -> list[AttributeLine]:
        """The attributes that have a current value, such as HP and FP."""
        return [line for line in self.sheet.attributes.values() if line.current]

    @cached_property
    def health(self) -> Health:
        return Health(self.sheet)

    @cached_property
    def body(self) -> Body:
        return Body.of(self.sheet)

    @cached_property
    def headline_attributes(self) -> list[AttributeLine]:
        """The party board's attributes: all but pools, Basic Move and the minor ones.

        The board has other figures for the pools and for Move.
        """
        groups = self.attributes
        secondary = (a for a in groups["secondary"] if not a.current and a.key != "basic_move")
        return [*groups["primary"], *secondary]

    @cached_property
    def active_traits(self) -> list[TraitLine]:
        lines = self.sheet.traits.values()
        return _alphabetical(x for x in lines if x.active and not x.row.entry.container)

    @cached_property
    def disadvantages(self) -> list[TraitLine]:
        return [line for line in self.active_traits if line.category == "disadvantages"]

    @cached_property
    def main_attacks(self) -> list[AttackLine]:
        """Up to three attacks, ready ones first, or else the first unarmed attack."""
        return (sorted(self.attacks, key=lambda line: not line.ready) or self.unarmed[:1])[:3]

    @cached_property
    def notable_minor_attributes(self) -> list[AttributeLine]:
        """The minor attributes that differ from their base."""
        return [line for line in self.attributes["minor"] if len(line.score.parts) > 1]

    @cached_property
    def skills(self) -> list[SkillLine]:
        return self._skills_of_kind("skill", "technique")

    @cached_property
    def spells(self) -> list[SkillLine]:
        return self._skills_of_kind("spell", "ritual")

    @cached_property
    def traits(self) -> list[dict[str, Any]]:
        return trait_groups(self.sheet.traits)

    def _skills_of_kind(self, *kinds: str) -> list[SkillLine]:
        return _alphabetical(x for x in self.sheet.skills.values() if x.row.entry.kind in kinds)

    @cached_property
    def attacks(self) -> list[AttackLine]:
        """The visible armed attacks, leaving out items that are neither at hand nor thrown."""
        armed = (line for line in self.sheet.attacks.values() if line.active and not line.unarmed)
        visible = (line for line in armed if not line.attack.hidden)
        return [x for x in visible if not x.item or x.item.at_hand or x.item.state.thrown]

    @cached_property
    def unarmed(self) -> list[AttackLine]:
        return [line for line in self.sheet.attacks.values() if line.unarmed]

    @cached_property
    def defenses(self) -> list[tuple[str, AttackLine, Figure[int]]]:
        """The best parry and the best block, each as its kind, attack and level."""
        best = {"parry": self.sheet.parry, "block": self.sheet.block}
        return [(kind, line, getattr(line, kind)) for kind, line in best.items() if line]

    @cached_property
    def protected_places(self) -> list[PlaceLine]:
        return [line for line in self.sheet.places.values() if line.dr.value or line.extras]

    @cached_property
    def spending(self) -> list[Segment]:
        """The spending bar's segments, one for each category that costs points."""
        points = self.sheet.points
        spent = {name: total.value for name, total in points.categories.items() if total.value > 0}
        whole = sum(spent.values()) + max(points.unspent, 0)
        segments, start = [], 0
        for category, amount in spent.items():
            segments.append(Segment(category, start, 1000 * amount // whole))
            start += segments[-1].width
        return segments


def trait_groups(lines: Mapping[str, TraitLine]) -> list[dict[str, Any]]:
    """Group traits by category. A container's contents follow it, in the container's category."""
    families: dict[str, list[TraitLine]] = {}
    for line in lines.values():
        if not line.depth:
            family = families[line.key] = []
        family.append(line)
    heads = _alphabetical(family[0] for family in families.values())
    grouped = any(head.row.entry.container == "group" for head in heads)
    return [
        {
            "category": category,
            # A plain group may span categories, and its lines then add up to no one total.
            "points": None if grouped else sum(head.points.value for head in listed),
            "lines": [line for head in listed for line in families[head.key]],
        }
        for category in CATEGORIES
        if (listed := [head for head in heads if head.category == category])
    ]


def skill_groups(lines: list[SkillLine], groups: list[SkillLine]) -> list[Group]:
    """Sort the lines into their groups, leaving out groups that hold none of them.

    A group within another is named after both.
    """
    names: dict[str, Text] = {}
    for group in groups:
        outer = names.get(group.row.parent)
        names[group.key] = Text.joined(" / ", [outer, group.name]) if outer else group.name
    held: dict[str, list[SkillLine]] = {key: [] for key in ("", *names)}
    for line in _alphabetical(lines):
        held[line.row.parent if line.row.parent in names else ""].append(line)
    return [
        Group(key, names.get(key, NO_TEXT), sum(each.row.points for each in listed), listed)
        for key, listed in held.items()
        if listed
    ]


def _alphabetical(lines: Iterable[Line]) -> list[Line]:
    language = get_language()
    return sorted(lines, key=lambda line: fold(line.name.read(language)))
