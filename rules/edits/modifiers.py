"""Switching and adding the modifiers of a trait or an item."""

from dataclasses import replace

from rules.character import Character
from rules.edits import rows
from rules.entries import EntryModifier
from rules.refusals import Refusal
from rules.sheet import Sheet


def switch(sheet: Sheet, section: rows.Section, key: str, index: int, on: bool) -> Character:
    entry = rows.find(getattr(sheet.character.build, section), key).entry
    if index >= len(entry.modifiers):
        raise Refusal("row_gone")
    modifiers = list(entry.modifiers)
    modifiers[index] = replace(modifiers[index], enabled=on)
    return rows.update(sheet, section, key, entry=replace(entry, modifiers=tuple(modifiers)))


def add(sheet: Sheet, section: rows.Section, key: str, modifier: EntryModifier) -> Character:
    entry = rows.find(getattr(sheet.character.build, section), key).entry
    modifiers = (*entry.modifiers, replace(modifier, enabled=True))
    return rows.update(sheet, section, key, entry=replace(entry, modifiers=modifiers))
