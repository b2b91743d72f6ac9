"""Switching and adding the modifiers of a trait or an item."""

from dataclasses import replace
from decimal import Decimal

from rules.character import Character, Section, with_rows
from rules.core.refusals import Refusal
from rules.edits import rows
from rules.entries import EntryModifier, placeholders
from rules.sheet import Sheet


def switch(
    sheet: Sheet, section: Section, key: str, index: int, on: bool, levels: Decimal | None
) -> Character:
    """Turn one of a row's modifiers on or off, and set its levels if any are given."""
    entry = rows.find(getattr(sheet.character.build, section), key).entry
    if index >= len(entry.modifiers):
        raise Refusal("row_gone")
    modifiers = list(entry.modifiers)
    modifiers[index] = replace(
        modifiers[index], enabled=on, levels=levels or modifiers[index].levels
    )
    return rows.update(sheet, section, key, entry=replace(entry, modifiers=tuple(modifiers)))


def add(sheet: Sheet, section: Section, key: str, modifier: EntryModifier) -> Character:
    entry = rows.find(getattr(sheet.character.build, section), key).entry
    modifiers = (*entry.modifiers, replace(modifier, enabled=True))
    return rows.update(sheet, section, key, entry=replace(entry, modifiers=modifiers))


def fill_in(sheet: Sheet, section: Section, key: str, answers: dict[str, str]) -> Character:
    """Fill in a row's placeholders with the player's answers."""
    row = rows.find(getattr(sheet.character.build, section), key)
    filled = replace(placeholders.fill_blanks(row, answers), answers={**row.answers, **answers})
    return with_rows(
        sheet.character, section, {**getattr(sheet.character.build, section), key: filled}
    )


def switch_bonuses(sheet: Sheet, section: Section, key: str, on: bool) -> Character:
    """Turn a row's switchable bonuses on or off."""
    entry = rows.find(getattr(sheet.character.build, section), key).entry
    return rows.update(sheet, section, key, entry=replace(entry, switched_on=on))
