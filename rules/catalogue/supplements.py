"""A supplement: a catalogue of entries for one setting."""

from collections.abc import Callable, Iterable, Sequence
from dataclasses import dataclass, replace
from functools import cached_property
from typing import Annotated, Any, TypeVar

from annotated_types import Ge, MaxLen

from rules.catalogue.templates.template import Template
from rules.core import limits
from rules.core.limits import Name, Price
from rules.core.text import NO_TEXT, Text
from rules.entries import Entry, EntryModifier
from rules.entries.effects import Effect
from rules.gear import Item
from rules.skills import Skill
from rules.traits import Trait
from rules.weapons.properties import UNIVERSAL, Property, PropertyDefinition
from rules.weapons.qualities import Material

E = TypeVar("E", bound=Entry)
LISTS: dict[str, type[Entry]] = {
    "items": Item,
    "skills": Skill,
    "traits": Trait,
    "modifiers": EntryModifier,
    "effects": Effect,
    "templates": Template,
}
Entries = MaxLen(limits.ENTRIES)


@dataclass(frozen=True, kw_only=True)
class Supplement:
    id: Name = ""
    name: Text
    description: Text = NO_TEXT
    materials: Annotated[tuple[Material, ...], MaxLen(limits.ROWS)] = ()
    properties: Annotated[tuple[PropertyDefinition, ...], MaxLen(limits.ROWS)] = ()
    skills: Annotated[tuple[Skill, ...], Entries] = ()
    traits: Annotated[tuple[Trait, ...], Entries] = ()
    items: Annotated[tuple[Item, ...], Entries] = ()
    modifiers: Annotated[tuple[EntryModifier, ...], Entries] = ()
    # What a campaign in this setting might give each character.
    starting_money: Annotated[Price, Ge(0)] | None = None
    templates: Annotated[tuple[Template, ...], Entries] = ()
    effects: Annotated[tuple[Effect, ...], Entries] = ()

    def material(self, name: Text) -> Material | None:
        return next((each for each in self.materials if each.name.matches(name)), None)

    def complete(self, entry: E) -> E:
        """Return the entry ready for a sheet, with its properties and material copied in."""
        entry = self.with_definitions(entry)
        known = isinstance(entry, Item) and entry.material and self.material(entry.material)
        if isinstance(entry, Item) and known:
            return replace(entry, material=known.name, quality=entry.quality or known.quality)
        return entry

    def with_definitions(self, entry: E) -> E:
        """Return the entry with the definitions of this supplement's properties copied in."""
        known = self._definitions
        return _map_properties(entry, lambda x: replace(x, own=known[x.id]) if x.id in known else x)

    def adopt(self, entry: E) -> tuple["Supplement", E]:
        """Move the definitions of an entry's own properties into the supplement."""
        used = (each.own for attack in entry.attacks for each in attack.properties if each.own)
        return self.with_properties(used), _map_properties(
            entry, lambda each: replace(each, own=None)
        )

    def with_properties(self, properties: Iterable[PropertyDefinition]) -> "Supplement":
        """Return a copy that also defines these properties, unless their ids are taken."""
        new = {each.id: each for each in properties if each.id not in self._definitions}
        return replace(self, properties=(*self.properties, *new.values()))

    def borrow_from(self, lender: "Supplement", entries: Sequence[Any]) -> "Supplement":
        """Return a copy with the lender's materials and properties that `entries` need."""
        named = {each.material for each in entries if isinstance(each, Item) and each.material}
        lacking = {lender.material(name) for name in named if not self.material(name)}
        materials = dict.fromkeys(each for each in lender.materials if each in lacking)
        attacks = (attack for each in entries for attack in getattr(each, "attacks", ()))
        used = {each.id for attack in attacks for each in attack.properties}
        borrower = self.with_properties(each for each in lender.properties if each.id in used)
        return replace(borrower, materials=(*self.materials, *materials))

    def with_changes(self, **changes: Any) -> "Supplement":
        """Return a copy with those fields changed, and its entries mended to match.

        An entry loses a property that is gone. An item whose material is gone keeps its quality.
        """
        revised = replace(self, **changes)
        gone = self._definitions.keys() - revised._definitions.keys()

        def kept(entry: E) -> E:
            entry = _map_properties(entry, lambda each: None if each.id in gone else each)
            if isinstance(entry, Item) and entry.material and not revised.material(entry.material):
                return replace(entry, quality=self.complete(entry).quality)
            return entry

        lists: dict[str, Any] = {name: tuple(map(kept, getattr(revised, name))) for name in LISTS}
        return replace(revised, properties=(*revised._definitions.values(),), **lists)

    def with_entries(self, entries: Iterable[Entry]) -> "Supplement":
        """Return a copy with each entry replacing the one with its id, or else appended."""
        held = {(type(x), x.id): x for x in (*self.entries, *entries)}
        lists: dict[str, Any] = {
            name: tuple(each for each in held.values() if type(each) is kind)
            for name, kind in LISTS.items()
        }
        return replace(self, **lists)

    @property
    def entries(self) -> list[Entry]:
        return [entry for name in LISTS for entry in getattr(self, name)]

    @property
    def contents(self) -> list[Entry | Material | PropertyDefinition]:
        """Its entries, materials and properties."""
        return [*self.entries, *self.materials, *self.properties]

    @cached_property
    def _definitions(self) -> dict[str, PropertyDefinition]:
        return {definition.id: definition for definition in self.properties}


def _map_properties(entry: E, change: Callable[[Property], Property | None]) -> E:
    """Apply `change` to the properties of the entry's attacks. A result of None drops one.

    An entry that has only universal properties is returned as it is.
    """
    if all(each.id in UNIVERSAL for attack in entry.attacks for each in attack.properties):
        return entry
    attacks = (
        replace(attack, properties=tuple(filter(None, map(change, attack.properties))))
        for attack in entry.attacks
    )
    return replace(entry, attacks=tuple(attacks))
