"""Saving a form that holds a whole row, ruleset or list of tags, unless that has changed."""

from typing import Any

from charsheet.accounts.models import User
from charsheet.characters import store
from charsheet.characters.services import bestiary
from charsheet.characters.services.actions import Edit
from charsheet.core.conflicts import check_unchanged
from charsheet.core.idempotency import atomic
from rules.character import Character, Ruleset, Section
from rules.edits import rows
from rules.edits.character import check_not_needed, set_rules
from rules.entries import Row
from rules.sheet import Sheet


def update_row(section: Section, key: str, read: Row, changes: dict[str, Any]) -> Edit:
    """Return the edit that changes a row's fields, provided that it is still as it was `read`."""

    def edit(sheet: Sheet) -> Character:
        check_unchanged(read, rows.find(getattr(sheet, section), key).row)
        return rows.update(sheet, section, key, **changes)

    return edit


def update_ruleset(read: Ruleset, changes: dict[str, Any]) -> Edit:
    """Return the edit that changes a ruleset, provided that it is still as it was `read`."""

    def edit(sheet: Sheet) -> Character:
        check_unchanged(read, sheet.character.build.ruleset)
        changed = set_rules(sheet, **changes)
        check_not_needed(sheet, sheet.after(changed))
        return changed

    return edit


@atomic()
def update_tags(*, user: User, pk: int, read: str, tags: str) -> None:
    """Set a creature's tags, provided that they are still as they were `read`."""
    for record in store.lock([pk]):
        check_unchanged(read, record.tags)
    bestiary.set_tags(user=user, pk=pk, tags=tags)
