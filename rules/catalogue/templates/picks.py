"""A player's picks in a template, and the rows and costs that result."""

from collections.abc import Iterator, Mapping
from dataclasses import dataclass, field, replace
from decimal import Decimal
from typing import Annotated, Any

from annotated_types import Ge

from rules import traits
from rules.catalogue.templates.template import Template
from rules.character import Rows
from rules.core.adjustments import parse_adjustment
from rules.core.limits import Amount, Count, Key, Name, Short
from rules.entries import EntryModifier, placeholders
from rules.skills import SkillRow
from rules.traits import TraitRow

Options = Annotated[tuple[Key, ...], Rows]
Answers = Annotated[Mapping[Name, Name], Short]


@dataclass(frozen=True)
class Picks:
    """A player's answers to a template, all by the keys of its rows."""

    # For each choice that is answered, the options taken.
    taken: Annotated[Mapping[Key, Options], Rows] = field(default_factory=dict)
    # A trait's levels or a skill's points, where they are not the template's.
    amounts: Annotated[Mapping[Key, Annotated[Amount, Ge(0)]], Rows] = field(default_factory=dict)
    # For a trait whose price is in its modifiers: the index of the one to switch on.
    variants: Annotated[Mapping[Key, Count], Rows] = field(default_factory=dict)
    answers: Annotated[Mapping[Key, Answers], Rows] = field(default_factory=dict)
    # Whether an ancestry that the character has stays in force beside the template's.
    keeps_ancestry: bool = False
    # Whether the points that are then left are spent for the player.
    spends_the_rest: bool = False

    def __or__(self, other: "Picks") -> "Picks":
        return replace(
            self,
            taken={**self.taken, **other.taken},
            amounts={**self.amounts, **other.amounts},
            variants={**self.variants, **other.variants},
        )


def amount_of(row: Any) -> Decimal | None:
    """Return a skill's points or a trait's levels, or None if the row has neither to adjust."""
    if isinstance(row, SkillRow) and not row.entry.container:
        return Decimal(row.points)
    return row.level if isinstance(row, TraitRow) else None


def variants_of(row: Any) -> dict[int, EntryModifier]:
    """Return, by index, the modifiers that could give a price to a trait that has none.

    These are the only modifiers worth asking about.
    """
    if not isinstance(row, TraitRow) or row.entry.cost or row.entry.cost_per_level:
        return {}
    priced = {
        at: each
        for at, each in enumerate(row.entry.modifiers)
        if (change := parse_adjustment(each.cost)).kind == "add" and change.amount
    }
    return {} if row.entry.container or any(each.enabled for each in priced.values()) else priced


@dataclass(frozen=True)
class Plan:
    """A template together with a player's picks. A choice that is not answered takes nothing."""

    template: Template
    picks: Picks

    def taken(self, key: str) -> list[str]:
        """Return the keys of the rows directly in a container that go onto the sheet."""
        children = self.template.children(key)
        if key not in self.template.choices:
            return children
        picked = set(self.picks.taken.get(key, ()))
        return [each for each in children if each in picked]

    def walk(self, keys: list[str] | None = None) -> Iterator[str]:
        """Yield the key of each row that is taken, before those of the rows in it."""
        for key in self.template.top if keys is None else keys:
            yield key
            yield from self.walk(self.taken(key))

    @property
    def choices(self) -> list[str]:
        """The keys of the choices to ask. One inside another counts only if its branch is taken."""
        return [key for key in self.walk() if key in self.template.choices]

    @property
    def next_choice(self) -> str | None:
        return next((key for key in self.choices if key not in self.picks.taken), None)

    @property
    def unmet(self) -> list[str]:
        """The keys of the choices whose picks break their rule."""
        return [key for key in self.choices if not self.is_met(key)]

    def is_met(self, key: str) -> bool:
        return self.template.choices[key].bound.accepts(self.total(key))

    def total(self, key: str) -> int:
        """Return what a choice's picks add up to: their count or their points, by its rule."""
        taken = self.taken(key)
        return len(taken) if self.template.choices[key].by == "count" else self.cost(key)

    def row(self, key: str) -> Any:
        """Return a row with its picked amount and variant, but with its blanks still open."""
        row, amount = self.template.rows[key], self.picks.amounts.get(key)
        if amount is not None and amount_of(row) is not None:
            is_a_skill = isinstance(row, SkillRow)
            row = replace(row, points=int(amount)) if is_a_skill else replace(row, levels=amount)
        if key in self.picks.variants and (at := self.picks.variants[key]) in variants_of(row):
            modifiers = list(row.entry.modifiers)
            modifiers[at] = replace(modifiers[at], enabled=True)
            row = replace(row, entry=replace(row.entry, modifiers=tuple(modifiers)))
        return row

    def filled_row(self, key: str) -> Any:
        """Return a row with its picked amount and variant, and with its blanks filled in."""
        row, answers = self.row(key), self.picks.answers.get(key, {})
        return replace(placeholders.fill_blanks(row, answers), answers={**row.answers, **answers})

    def cost(self, key: str) -> int:
        """Return the point cost of a row and what is taken in it, not of all that it offers."""
        row, is_a_choice = self.row(key), key in self.template.choices
        if isinstance(row, TraitRow) and not row.enabled and not is_a_choice:
            return 0
        costs = [self.cost(each) for each in self.taken(key)]
        if is_a_choice or not isinstance(row, SkillRow | TraitRow):
            return sum(costs)
        if isinstance(row, SkillRow):
            return row.points + sum(costs)
        if row.entry.container == "alternatives":
            return sum(costs) - traits.alternatives_discount(costs, row.entry.round_down)
        if row.entry.container:
            return sum(costs)
        return traits.cost(row, self._inherited(row), multiplicative=False).value

    def _inherited(self, row: TraitRow) -> list[EntryModifier]:
        """Return the enabled modifiers of the containers around a row, other than choices."""
        around = self.template.path_to_top(row.parent)
        rows = (self.template.rows[key] for key in around if key not in self.template.choices)
        return [modifier for each in rows for modifier in each.entry.active_modifiers]
