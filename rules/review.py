"""What a GM approves."""

from dataclasses import replace

from rules.character import Build, Character
from rules.differences import Difference, build_differences
from rules.sheet import Sheet


def substance(build: Build) -> Build:
    """The build less how it is packed, which changes in play and needs no approval."""
    items = {
        key: replace(row, parent="") if row.parent else row for key, row in build.items.items()
    }
    return replace(build, items=items)


def is_as_approved(sheet: Sheet) -> bool:
    approved, build = sheet.terms.approved, sheet.character.build
    return approved is not None and substance(approved) == substance(build)


def since(approved: Build | None, sheet: Sheet) -> list[Difference]:
    """From the last approved build, or from a blank one."""
    blank = Build(ruleset=sheet.character.build.ruleset)
    return build_differences(sheet.after(Character(build=approved or blank)), sheet)
