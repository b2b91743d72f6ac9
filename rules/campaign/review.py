"""Comparing a build with the one that a GM last approved."""

from dataclasses import replace

from rules.character import Build, Character
from rules.gear import ItemRow
from rules.sheet import Sheet
from rules.sheet.differences import Difference, build_differences


def without_packing(build: Build) -> Build:
    """Return the build with no item in a container, since packing needs no approval."""
    items = {
        key: replace(row, parent="") if row.parent else row for key, row in build.items.items()
    }
    return replace(build, items=items)


def is_as_approved(sheet: Sheet) -> bool:
    """Return whether the build is the one that a GM approved.

    The catalogue's gear and a GM's gifts come and go freely.
    """
    approved, build = sheet.terms.approved, sheet.character.build
    if approved is None or sheet.character.ledger.held_money:
        return False
    keys = {*approved.items, *build.items}
    gear = all(_is_routine(approved.items.get(key), build.items.get(key)) for key in keys)
    return gear and replace(approved, items={}) == replace(build, items={})


def _is_routine(was: ItemRow | None, now: ItemRow | None) -> bool:
    """Return whether a change to an item needs no review. None stands for no row."""
    if now is None:
        return _is_free_to_remove(was)
    if now.approval == "awaited" or was is None:
        return now.approval == "not_needed"
    if (was.label, was.notes) != (now.label, now.notes):
        return False
    same_entry = was is now or was.entry == now.entry
    same_count = was.quantity == now.quantity
    return now.approval == "not_needed" or (same_entry and (same_count or bool(was.source)))


def _is_free_to_remove(approved: ItemRow | None) -> bool:
    """Return whether an approved item is from a catalogue, or never needed approval."""
    return bool(approved and (approved.source or approved.approval == "not_needed"))


def needs_no_approval(sheet: Sheet, key: str) -> bool:
    """Return whether an item may be sold, used up or passed on with no review."""
    row, approved = sheet.character.build.items[key], sheet.terms.approved
    was = approved.items.get(key) if approved else None
    is_approved = bool(was and was.source and was.entry == row.entry)
    return row.approval == "not_needed" or (is_approved and row.approval != "awaited")


def changes_since(approved: Build | None, sheet: Sheet) -> list[Difference]:
    """List the build's changes since the approved one, or since a blank one."""
    blank = Build(ruleset=sheet.character.build.ruleset)
    return build_differences(sheet.after(Character(build=approved or blank)), sheet)
