"""A player's picks in a template, and the rows and costs that result."""

from collections.abc import Collection, Container, Iterable, Iterator, Mapping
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
from rules.traits.copies import HeldTraits, Traits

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
    # Whether the prerequisites that its rows lack are left unbought.
    leaves_prerequisites: bool = False

    def without(self, template: Template, choices: Collection[str]) -> "Picks":
        """Return the picks with those choices open again, and their options as they are listed."""
        options = {key for choice in choices for key in template.children(choice)}
        return replace(
            self,
            taken={key: each for key, each in self.taken.items() if key not in choices},
            amounts={key: each for key, each in self.amounts.items() if key not in options},
            variants={key: each for key, each in self.variants.items() if key not in options},
        )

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
    # The keys of the traits that the character has already, from its sheet or an earlier row.
    repeats: Container[str] = frozenset()

    def given_to(self, traits: Traits) -> "Plan":
        """Return the plan for a character that has these traits, so that none is bought twice."""
        listed, held, repeats = self.template.traits, HeldTraits(traits), set[str]()

        def take(keys: Iterable[str]) -> None:
            for key in (key for key in keys if key in listed):
                if held.find(row := self.filled_row(key), listed):
                    repeats.add(key)
                else:
                    held.add(key, row, listed)

        take(self.given(self.template.top))
        for choice in (key for key in self.choices if key in listed):
            offered = self.given(self.template.children(choice))
            repeats.update(key for key in offered if held.find(self.filled_row(key), listed))
            take(self.given(self.taken(choice)))
        return replace(self, repeats=repeats)

    def is_second_copy(self, key: str) -> bool:
        """Return whether a trait adds nothing: the character has it, and it has no levels."""
        return key in self.repeats and self.template.traits[key].level is None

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

    def given(self, keys: list[str]) -> Iterator[str]:
        """Yield those keys, and those of the rows that come with them whatever is chosen."""
        for key in keys:
            yield key
            if key not in self.template.choices:
                yield from self.given(self.template.children(key))

    @property
    def choices(self) -> list[str]:
        """The keys of the choices to ask. One inside another counts only if its branch is taken."""
        return [key for key in self.walk() if key in self.template.choices]

    @property
    def unmet(self) -> list[str]:
        """The keys of the choices whose picks break their rule."""
        return [key for key in self.choices if not self.is_met(key)]

    def is_met(self, key: str) -> bool:
        return self.template.choices[key].bound.accepts(self.total(key))

    def total(self, key: str) -> int:
        """Return what a choice's picks add up to: their count or their points, by its rule."""
        if self.template.choices[key].by == "points":
            return self.cost(key)
        return sum(not self.is_second_copy(each) for each in self.taken(key))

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

    def blanks(self, key: str) -> list[str]:
        """Return the names of the blanks in a row. A variant may bring some of its own."""
        if key in self.picks.variants:
            return placeholders.find_blanks(self.row(key))
        return self.template.blanks[key]

    def filled_row(self, key: str) -> Any:
        """Return a row with its picked amount and variant, and with its blanks filled in."""
        row, answers = self.row(key), self.picks.answers.get(key)
        if not answers:
            return row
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
        if row.entry.container or self.is_second_copy(key):
            return sum(costs)
        if key in self.repeats:
            row = replace(row, entry=replace(row.entry, cost=0))
        return traits.cost(row, self._inherited(row), multiplicative=False).value

    def _inherited(self, row: TraitRow) -> list[EntryModifier]:
        """Return the enabled modifiers of the containers around a row, other than choices."""
        around = self.template.path_to_top(row.parent)
        rows = (self.template.rows[key] for key in around if key not in self.template.choices)
        return [modifier for each in rows for modifier in each.entry.active_modifiers]
