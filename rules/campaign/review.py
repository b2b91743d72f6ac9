"""Comparing a build with the one that a GM last approved."""

from dataclasses import replace

from rules.character import Build, Character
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

    Gear comes and goes freely, since any that a GM must agree to is a proposal first.
    """
    approved, character = sheet.terms.approved, sheet.character
    is_awaited = any(row.approval == "awaited" for row in character.build.items.values())
    if approved is None or character.ledger.held_money or is_awaited:
        return False
    return replace(approved, items={}) == replace(character.build, items={})


def changes_since(approved: Build | None, sheet: Sheet) -> list[Difference]:
    """List the build's changes since the approved one, or since a blank one."""
    blank = Build(ruleset=sheet.character.build.ruleset)
    return build_differences(sheet.after(Character(build=approved or blank)), sheet)
