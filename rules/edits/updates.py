"""Taking a new edition of a catalogue entry."""

from dataclasses import replace
from typing import Any

from rules.character import Character, Section
from rules.edits import items, rows
from rules.entries import Entry, placeholders
from rules.gear import Item
from rules.sheet import Sheet
from rules.traits import Trait


def take_update(sheet: Sheet, section: Section, key: str, entry: Entry, edition: str) -> Character:
    """Replace a row's entry with a new edition from the catalogue.

    The row's own choices stay: its points, levels, quantity, name and notes.
    """
    entry = with_row_choices(entry, rows.find(getattr(sheet.character.build, section), key))
    character = rows.update(sheet, section, key, entry=entry, edition=edition)
    if isinstance(entry, Item):
        return items.keep_condition(character, sheet.items[key], entry)
    return character


def with_row_choices(entry: Entry, row: Any) -> Entry:
    """Return a catalogue entry with a row's blanks filled in, and the row's modifiers."""
    entry = placeholders.fill_blanks(entry, row.answers)
    own = {each.id or each.name: each for each in row.entry.modifiers}
    listed = []
    for modifier in entry.modifiers:
        chosen = own.pop(modifier.id or modifier.name, modifier)
        listed.append(replace(modifier, enabled=chosen.enabled, levels=chosen.levels))
    entry = replace(entry, modifiers=(*listed, *own.values()), switched_on=row.entry.switched_on)
    return replace(entry, contents=()) if isinstance(entry, Trait) else entry
