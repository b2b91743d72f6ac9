"""Telling when two rows are one trait, which a character must not pay for twice."""

from collections import defaultdict
from collections.abc import Mapping
from typing import Literal

from rules.core import limits
from rules.core.text import NO_TEXT, Text
from rules.entries import placeholders
from rules.traits import NET_COST_CONTAINERS, TraitRow

Traits = Mapping[str, TraitRow]
Place = Literal["loose", "in_ancestry", "apart"]

# The names that one trait goes by in the bundled supplements and in GCS's libraries.
_SYNONYMS = {"magical talent": Text("Magery"), "magery": Text("Magical Talent")}


def with_synonyms(name: Text) -> list[Text]:
    """Return a trait's name, and any other that means the same."""
    return [name, *(_SYNONYMS[each] for each in name.spellings if each in _SYNONYMS)]


def place_of(row: TraitRow, among: Traits) -> Place:
    """Return where a trait stands. It is "apart" if it is off, or priced by what is around it."""
    place: Place = "loose" if row.enabled and not row.entry.container else "apart"
    for _ in range(limits.NESTING):
        if place == "apart" or row.parent not in among:
            break
        row = among[row.parent]
        if not row.enabled or row.entry.container == "alternatives" or row.entry.active_modifiers:
            place = "apart"
        elif row.entry.container in NET_COST_CONTAINERS:
            place = "in_ancestry"
    return place


class HeldTraits:
    """Traits by name, to find the one that another row would repeat.

    `among` is the list that holds a row's containers.
    """

    def __init__(self, traits: Traits) -> None:
        self._by_name: dict[str, list[tuple[str, TraitRow, Traits]]] = defaultdict(list)
        for key, row in traits.items():
            self.add(key, row, traits)

    def add(self, key: str, row: TraitRow, among: Traits) -> None:
        for name in with_synonyms(row.name):
            for spelling in name.spellings:
                self._by_name[spelling].append((key, row, among))

    def find(self, row: TraitRow, among: Traits) -> str | None:
        """Return the key of the held trait that a row repeats, or None."""
        for spelling in sorted(row.name.spellings):
            for key, held, around in self._by_name.get(spelling, ()):
                if not _are_alike(row, held):
                    continue
                if _can_join(row, held, {place_of(row, among), place_of(held, around)}):
                    return key
        return None


def _can_join(one: TraitRow, other: TraitRow, places: set[Place]) -> bool:
    """Return whether copies in those places are one.

    An ancestry stays whole, unless a loose trait would pay some of its cost again. So it keeps
    levels of its own, such as +1 DX.
    """
    is_only_levels = one.level is not None and not (one.entry.cost and other.entry.cost)
    return places == {"loose"} or (places == {"loose", "in_ancestry"} and not is_only_levels)


def _are_alike(one: TraitRow, other: TraitRow) -> bool:
    """Return whether two namesakes have one price, and no modifier, note or blank between them."""
    notes = _note(one), _note(other)
    return (
        one.entry.cost_per_level == other.entry.cost_per_level
        and (one.level is not None or one.entry.cost == other.entry.cost)
        and _modifiers(one) == _modifiers(other)
        and (not all(notes) or notes[0].matches(notes[1]))
        and not placeholders.find_blanks((one.name, *notes, *one.entry.active_modifiers))
    )


def _note(row: TraitRow) -> Text:
    """Return the note that says which one a trait is, such as "Slay undead".

    A description in both languages is a catalogue's, and only explains the trait.
    """
    description = row.entry.description
    return Text(row.notes) or (NO_TEXT if description.is_translated else description)


def _modifiers(row: TraitRow) -> set[object]:
    return {(x.name, x.description, x.cost, x.levels) for x in row.entry.active_modifiers}
