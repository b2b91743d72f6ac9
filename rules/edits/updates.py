"""Taking a new edition of a catalogue entry."""

from rules.character import Character
from rules.edits import items, rows
from rules.entries import Entry
from rules.equipment import Item
from rules.sheet import Sheet


def take_update(
    sheet: Sheet, section: rows.Section, key: str, entry: Entry, edition: str
) -> Character:
    """The row's own choices stay: its points, levels, quantity, name and notes."""
    character = rows.update(sheet, section, key, entry=entry, edition=edition)
    if isinstance(entry, Item):
        return items.keep_condition(character, sheet.items[key], entry)
    return character
