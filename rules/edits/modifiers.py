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
    """Add a library's modifier to a row, or switch it on if the row has it switched off."""
    entry = rows.find(getattr(sheet.character.build, section), key).entry
    same = [at for at, each in enumerate(entry.modifiers) if _is_copy_of(each, modifier)]
    if any(entry.modifiers[at].enabled for at in same):
        raise Refusal("duplicate_modifier", name=modifier.name)
    if same:
        return switch(sheet, section, key, same[0], on=True, levels=None)
    modifiers = (*entry.modifiers, replace(modifier, enabled=True))
    return rows.update(sheet, section, key, entry=replace(entry, modifiers=modifiers))


def _is_copy_of(own: EntryModifier, listed: EntryModifier) -> bool:
    """Return whether two modifiers are one: by their id, or by all that a player sees of them."""
    seen = {(each.name, each.description, each.cost, each.weight) for each in (own, listed)}
    return len(seen) == 1 or bool(own.id and own.id == listed.id)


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
