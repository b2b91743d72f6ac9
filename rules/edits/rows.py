"""Adding, replacing and removing the rows of a build."""

from collections.abc import Mapping
from dataclasses import replace
from typing import Any, Literal, TypeVar

from rules import limits
from rules.character import Award, Character
from rules.entries import Row
from rules.refusals import Refusal
from rules.sheet import Sheet

Section = Literal["skills", "traits"]
T = TypeVar("T")


def find(rows: Mapping[str, T], key: str) -> T:
    if key not in rows:
        raise Refusal("row_gone")
    return rows[key]


def next_position(rows: Mapping[str, Row] | Mapping[str, Award]) -> int:
    if len(rows) >= limits.ROWS:
        raise Refusal("too_many_rows", limit=limits.ROWS)
    return max((row.position for row in rows.values()), default=0) + 1


def add(sheet: Sheet, section: Section, key: str, row: Row) -> Character:
    rows = getattr(sheet.character.build, section)
    row = replace(row, position=next_position(rows))
    return with_rows(sheet.character, section, {**rows, key: row})


def update(sheet: Sheet, section: Section, key: str, **changes: Any) -> Character:
    rows = getattr(sheet.character.build, section)
    return with_rows(sheet.character, section, {**rows, key: replace(find(rows, key), **changes)})


def remove(sheet: Sheet, section: Section, key: str) -> Character:
    rows = getattr(sheet.character.build, section)
    find(rows, key)
    return with_rows(sheet.character, section, {k: row for k, row in rows.items() if k != key})


def with_rows(character: Character, section: Section, rows: Mapping[str, Any]) -> Character:
    changed: dict[str, Any] = {section: rows}
    return replace(character, build=replace(character.build, **changed))
