"""What catalogue entries have in common, and the rows that hold a copy of one on a sheet."""

from collections import defaultdict
from collections.abc import Iterable, Mapping
from dataclasses import dataclass, field
from decimal import Decimal
from typing import Annotated, Literal

from annotated_types import Ge, MaxLen

from rules.core import limits
from rules.core.adjustments import parse_adjustment
from rules.core.figures import Number, plain_number
from rules.core.limits import Amount, Name, Points, Prose, Short
from rules.core.text import NO_TEXT, Text
from rules.entries.bonuses import Bonus, Bonuses
from rules.entries.prerequisites import Prerequisite
from rules.weapons.attacks import Attack


@dataclass(frozen=True, kw_only=True)
class Entry:
    """The base of all that a catalogue lists: skills, traits, items, modifiers and templates."""

    # Stable within its supplement. An entry made up on a sheet has none.
    id: Name = ""
    name: Text
    description: Text = NO_TEXT
    bonuses: Annotated[tuple[Bonus, ...], Short] = ()
    attacks: Annotated[tuple[Attack, ...], Short] = ()
    modifiers: Annotated[tuple["EntryModifier", ...], Short] = ()
    # All of these must be met.
    prerequisites: Annotated[tuple[Prerequisite, ...], Short] = ()
    tags: Annotated[tuple[Name, ...], Short] = ()
    # Facts that are only shown, such as a page number or a spell's duration.
    facts: Annotated[tuple[tuple[Name, Prose], ...], Short] = ()
    # What an imported entry held that the engine has no use for, as JSON.
    kept: Prose = ""
    # Whether its switchable bonuses, and those of its modifiers, count.
    switched_on: bool = False

    @property
    def title(self) -> Text:
        """The name under which a catalogue lists it."""
        return self.name

    @property
    def facts_by_name(self) -> dict[str, str]:
        return dict(self.facts)

    @property
    def active_modifiers(self) -> list["EntryModifier"]:
        return [each for each in self.modifiers if each.enabled]

    @property
    def is_switchable(self) -> bool:
        """Whether it, or an enabled modifier, has a bonus that can be switched on and off."""
        return any(b.switchable for each in (self, *self.active_modifiers) for b in each.bonuses)

    def in_effect(self, bonuses: Iterable[Bonus]) -> list[Bonus]:
        """Return the bonuses, less the switchable ones if this entry is switched off."""
        return [each for each in bonuses if self.switched_on or not each.switchable]


@dataclass(frozen=True, kw_only=True)
class EntryModifier(Entry):
    """An enhancement or limitation of a trait, or an option on an item."""

    of: Literal["traits", "items"] = "traits"
    enabled: bool = True
    # In the notation of `core.adjustments`. A plain weight is in kilograms.
    cost: Name = ""
    weight: Name = ""
    levels: Annotated[Amount, Ge(0)] = Decimal(0)
    # Whether its level is that of its trait.
    follows_trait: bool = False
    affects: Literal["total", "base", "levels"] = "total"
    # For an item: when it applies, from the listed figure (0) to the final one (3).
    cost_stage: Literal[0, 1, 2, 3] = 0
    weight_stage: Literal[0, 1, 2, 3] = 0
    # Whether it counts once for each level of its item, or for each pound that it weighs.
    cost_per_level: bool = False
    cost_per_pound: bool = False
    weight_per_level: bool = False

    def __post_init__(self) -> None:
        parse_adjustment(self.cost)
        parse_adjustment(self.weight)

    @property
    def label(self) -> Text:
        """The name with its levels and cost, such as "Area 2 (+50%)"."""
        leveled = (
            Text.format("{} {}", self.name, plain_number(self.levels)) if self.levels else self.name
        )
        return leveled.qualified(Text(f"+{self.cost}" if self.cost[:1].isdigit() else self.cost))

    def level(self, traits_level: Decimal | None) -> Decimal:
        return (traits_level or Decimal(0)) if self.follows_trait else self.levels


def bonuses_of(entry: Entry, source: Text, level: Number | None = None) -> Bonuses:
    """Collect the bonuses in effect from an entry and its enabled modifiers."""
    bonuses = Bonuses()
    bonuses.grant(entry.in_effect(entry.bonuses), source, level or 0)
    for modifier in entry.modifiers:
        if modifier.enabled and modifier.bonuses:
            named = source.qualified(modifier.name)
            levels = modifier.level(Decimal(level or 0))
            bonuses.grant(entry.in_effect(modifier.bonuses), named, levels)
    return bonuses


@dataclass(frozen=True, kw_only=True)
class Row:
    """The base of a sheet's rows, each of which holds its own copy of a catalogue entry."""

    # The id of the supplement that the entry was copied from.
    source: Name = ""
    # Tells whether the supplement's entry has changed since, whatever was done to this copy.
    edition: Name = ""
    # The key of the row that contains this one.
    parent: Annotated[str, MaxLen(limits.KEY_LENGTH)] = ""
    position: Points = 0
    notes: Prose = ""
    # What the entry's blanks were filled in with.
    answers: Annotated[Mapping[Name, Name], Short] = field(default_factory=dict)


class RowTree:
    """The keys of rows as a tree of containers and their contents, in order.

    A row whose container is gone, or lies inside it, or too deep, stands at the top.
    """

    def __init__(self, rows: Mapping[str, Row]) -> None:
        self._children: dict[str, list[str]] = defaultdict(list)
        for key in sorted(rows, key=lambda key: rows[key].position):
            self._children[rows[key].parent if _has_valid_parent(rows, key) else ""].append(key)

    @property
    def top(self) -> list[str]:
        return self._children[""]

    def children(self, key: str) -> list[str]:
        return self._children.get(key, [])

    def with_contents(self, key: str) -> list[str]:
        """Return the key, followed by those of all the rows inside it at any depth."""
        return [key, *(each for child in self.children(key) for each in self.with_contents(child))]


def _has_valid_parent(rows: Mapping[str, Row], key: str) -> bool:
    """Return whether a row is in a container that exists, with no cycle and not too deep."""
    if rows[key].parent not in rows:
        return False
    for _ in range(limits.NESTING):
        key = rows[key].parent
        if rows[key].parent not in rows:
            return True
    return False
