"""Adding, replacing and removing the rows of a build."""

from collections.abc import Collection, Mapping
from dataclasses import replace
from typing import Any, TypeVar

from rules.character import Award, Character, Section, with_play, with_rows
from rules.core import limits
from rules.core.refusals import Refusal
from rules.entries import Row, RowTree
from rules.sheet import Sheet
from rules.traits import TraitRow, expand_contents
from rules.traits.copies import HeldTraits

T = TypeVar("T")


def find(rows: Mapping[str, T], key: str) -> T:
    """Return the row with that key, or refuse because it is gone."""
    if key not in rows:
        raise Refusal("row_gone")
    return rows[key]


def next_position(rows: Mapping[str, Row] | Mapping[str, Award]) -> int:
    """Return the position for a new last row, or refuse if the list is full."""
    if len(rows) >= limits.ROWS:
        raise Refusal("too_many_rows", limit=limits.ROWS)
    return max((row.position for row in rows.values()), default=0) + 1


def add(sheet: Sheet, section: Section, key: str, row: Row) -> Character:
    return with_row(sheet.character, section, key, row)


def with_row(character: Character, section: Section, key: str, row: Row) -> Character:
    """Return the character with a row, and what it contains, at the end of a section."""
    rows = dict(getattr(character.build, section))
    if isinstance(row, TraitRow) and row.source and HeldTraits(rows).find(row, rows):
        raise Refusal("duplicate_trait", name=row.name)
    for each_key, each in expand_contents(key, row):
        rows[each_key] = replace(each, position=next_position(rows))
    return with_rows(character, section, rows)


def containers_for(sheet: Sheet, section: Section, key: str) -> dict[str, Any]:
    """Return the lines that a row could be put into."""
    inside = RowTree(getattr(sheet.character.build, section)).with_contents(key)
    lines = getattr(sheet, section).items()
    return {k: line for k, line in lines if line.row.entry.container and k not in inside}


def pack(sheet: Sheet, section: Section, key: str, container: str) -> Character:
    """Put a row into a container, or take it out if `container` is empty."""
    line = find(getattr(sheet, section), key)
    if container and container not in containers_for(sheet, section, key):
        raise Refusal("cannot_hold", name=line.name)
    return update(sheet, section, key, parent=container)


def update(sheet: Sheet, section: Section, key: str, **changes: Any) -> Character:
    rows = getattr(sheet.character.build, section)
    return with_rows(sheet.character, section, {**rows, key: replace(find(rows, key), **changes)})


def contents_of(sheet: Sheet, section: Section, key: str) -> list[str]:
    """Return the keys of the rows inside a row, at any depth."""
    return RowTree(getattr(sheet.character.build, section)).with_contents(key)[1:]


def remove_with_contents(sheet: Sheet, section: Section, key: str) -> Character:
    rows = getattr(sheet.character.build, section)
    find(rows, key)
    gone = {key, *contents_of(sheet, section, key)}
    return with_rows(sheet.character, section, {k: x for k, x in rows.items() if k not in gone})


def remove(sheet: Sheet, section: Section, key: str) -> Character:
    """Remove a row. What it contained stays, one level up."""
    return remove_all(sheet, section, {key})


def remove_all(sheet: Sheet, section: Section, keys: Collection[str]) -> Character:
    """Remove several rows. What they contained stays, in the nearest container that is left."""
    rows = getattr(sheet.character.build, section)
    outer = {key: find(rows, key).parent for key in keys}

    def moved_out(row: Row) -> Row:
        # Not a `while`: containers from a file may be inside one another.
        for _ in outer:
            if row.parent not in outer:
                break
            row = replace(row, parent=outer[row.parent])
        return row

    kept = {key: moved_out(row) for key, row in rows.items() if key not in outer}
    character = with_rows(sheet.character, section, kept)
    if section != "items":
        return character
    # It stays where the container was left, too.
    left = {key for key in keys if sheet.items[key].whereabouts == "left"}
    states = {
        key: replace(state, whereabouts="left") if rows[key].parent in left else state
        for key, state in character.play.items.items()
    }
    return with_play(character, items=states)
