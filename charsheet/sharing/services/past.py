"""Reading and rewriting what a character's changes and versions hold of it.

Each version, and each side of an edit, is taken as a fragment of the character's document: the
same shape, with most of it missing.
"""

from collections.abc import Callable, Iterator
from copy import deepcopy
from typing import Any

from charsheet.characters import models
from charsheet.formats.patches import Document, Edit
from rules.character import ROW_TYPES

# A row's section and key.
Place = tuple[str, str]


class Past:
    """A character's changes and versions, which its owner can read, restore and download."""

    def __init__(self, record: models.Character) -> None:
        self.record = record
        self.changes, self.versions = list(record.changes.all()), list(record.versions.all())

    def rows(self) -> Iterator[tuple[Place, Document]]:
        """Yield every copy of a row, whole or in part."""
        for version in self.versions:
            yield from rows_in({"build": version.build})
        for edit in (edit for change in self.changes for edit in change.patch):
            for side in ("before", "after"):
                yield from rows_in(_fragment(edit["path"], edit.get(side)))

    def rewrite(self, alter: Callable[[Document], None]) -> None:
        """Alter every fragment in place, and drop the edits that then change nothing."""
        for version in self.versions:
            alter({"build": version.build})
        for change in self.changes:
            edits = (_rewritten(edit, alter) for edit in change.patch)
            change.patch = [edit for edit in edits if edit["before"] != edit["after"]]

    def save(self) -> None:
        """Store what was rewritten, and delete the changes of which nothing is left."""
        self.record.versions.bulk_update(self.versions, ["build"], batch_size=100)
        self.record.changes.bulk_update(self.changes, ["patch", "differences"], batch_size=100)
        empty = [each.pk for each in self.changes if not (each.patch or each.differences)]
        self.record.changes.filter(pk__in=empty).delete()


def rows_in(fragment: Document) -> list[tuple[Place, Document]]:
    """List a fragment's skills, traits, items and applied templates."""
    return [
        ((section, key), row)
        for section in (*ROW_TYPES, "templates")
        for key, row in (value_at(fragment, ["build", section]) or {}).items()
        if row is not None
    ]


def value_at(fragment: Any, path: list[str]) -> Any:
    """Return what a fragment holds at a path, or None."""
    for step in path:
        fragment = None if fragment is None else fragment.get(step)
    return fragment


def _fragment(path: list[str], value: Any) -> Document:
    first, *rest = path
    return {first: _fragment(rest, value) if rest else value}


def _rewritten(edit: Edit, alter: Callable[[Document], None]) -> Edit:
    path = edit["path"]
    before, after = (_fragment(path, deepcopy(x)) for x in (edit.get("before"), edit.get("after")))
    alter(before)
    alter(after)
    return Edit(path=path, before=value_at(before, path), after=value_at(after, path))
