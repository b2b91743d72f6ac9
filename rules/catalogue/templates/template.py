"""A template as a catalogue holds it."""

from collections.abc import Mapping
from dataclasses import dataclass, field
from decimal import Decimal
from functools import cached_property
from typing import Annotated, Any, Literal

from rules.attributes.body import Place
from rules.character import Build, Rows
from rules.core.criteria import Bound
from rules.core.limits import NESTING, Amount, Key, Name, Short
from rules.core.text import NO_TEXT, Text
from rules.entries import Entry, RowTree, placeholders
from rules.gear import ItemRow
from rules.skills import SkillRow
from rules.traits import TraitRow

SECTIONS = ("traits", "skills", "items")
JUST_ONE = Bound(Decimal(1), "is")


@dataclass(frozen=True)
class Choice:
    """A rule for how much to take of the rows in a container, which is not itself taken."""

    by: Literal["count", "points"] = "count"
    # With its sign: "at most -15" is 15 points of disadvantages, or more.
    bound: Bound = JUST_ONE


@dataclass(frozen=True, kw_only=True)
class Template(Entry):
    # By attribute id: what it adds to what was bought.
    adjustments: Annotated[Mapping[Name, Amount], Short] = field(default_factory=dict)
    traits: Annotated[Mapping[Key, TraitRow], Rows] = field(default_factory=dict)
    skills: Annotated[Mapping[Key, SkillRow], Rows] = field(default_factory=dict)
    items: Annotated[Mapping[Key, ItemRow], Rows] = field(default_factory=dict)
    # By the key of their container.
    choices: Annotated[Mapping[Key, Choice], Rows] = field(default_factory=dict)
    # The keys of the items that come wielded or worn.
    in_use: Annotated[tuple[Key, ...], Rows] = ()
    notes: Text = NO_TEXT
    # Whether it is a whole character, for which Suggest also spends the points that are left.
    archetype: bool = False
    body: Annotated[tuple[Place, ...], Short] | None = None

    def __post_init__(self) -> None:
        if len({*self.traits, *self.skills, *self.items}) < sum(map(len, self.lists)):
            raise ValueError("two rows have one key")

    @property
    def lists(self) -> list[Mapping[str, Any]]:
        return [self.traits, self.skills, self.items]

    @property
    def build(self) -> Build:
        """All its rows as a build, with every option included."""
        return Build(traits=self.traits, skills=self.skills, items=self.items)

    @cached_property
    def rows(self) -> dict[str, Any]:
        return {**self.traits, **self.skills, **self.items}

    @cached_property
    def top(self) -> list[str]:
        """The keys of the rows that are in no container."""
        return [key for nest in self._nests for key in nest.top]

    @cached_property
    def blanks(self) -> dict[str, list[str]]:
        """The names of the blanks in each row, by its key."""
        return {key: placeholders.find_blanks(row) for key, row in self.rows.items()}

    def children(self, key: str) -> list[str]:
        return self._children.get(key, [])

    def path_to_top(self, key: str) -> list[str]:
        """Return the key, then that of its container, and so on outwards."""
        keys: list[str] = []
        while key in self.rows and len(keys) < NESTING:
            keys.append(key)
            key = self.rows[key].parent
        return keys

    def section_of(self, key: str) -> str:
        return next(section for section in SECTIONS if key in getattr(self, section))

    @cached_property
    def _children(self) -> dict[str, list[str]]:
        lists = zip(self.lists, self._nests, strict=True)
        return {key: nest.children(key) for rows, nest in lists for key in rows}

    @cached_property
    def _nests(self) -> list[RowTree]:
        return [RowTree(rows) for rows in self.lists]
