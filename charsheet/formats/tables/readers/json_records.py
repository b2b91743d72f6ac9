"""JSON: a list of entries, an object keyed by name or index, or either one inside a wrapper."""

from collections.abc import Iterator
from decimal import Decimal
from itertools import groupby
from typing import Any

from charsheet.formats.decoding import read_json
from charsheet.formats.tables import grids
from charsheet.formats.tables.grids import MAX_COLUMNS, Grid, NumericCell, Row, nonempty_rows
from charsheet.formats.tables.vocabulary.fields import COMMON
from charsheet.formats.tables.vocabulary.headers import field_of
from charsheet.formats.tables.vocabulary.kind_words import kind_in
from rules.core.refusals import Refusal


def read(text: str) -> list[Grid]:
    """Return a grid for each list of entries in a JSON or JSON Lines text."""
    lines = [line for line in text.split("\n") if line.strip()]
    if len(lines) > 1 and all(line.startswith("{") and line.rstrip()[-1] == "}" for line in lines):
        text = f"[{','.join(lines)}]"
    document = read_json(text)
    head = document if isinstance(document, dict) else {}
    if str(head.get("format")).startswith("charsheet") or {"rows", "version"} <= head.keys():
        raise Refusal("not_a_table")
    if isinstance(document, list) and all(isinstance(each, list) for each in document):
        rows = (Row(n, tuple(map(_to_cell, cells))) for n, cells in enumerate(document, start=1))
        return [Grid(nonempty_rows(rows))]

    records = list(enumerate(_find_records(document, "", "", listed=False), start=1))
    if "format" in head and not records:
        raise Refusal("unknown_format", format=_to_cell(head["format"])[:40])
    grids.check_row_count(len(records))
    lists = groupby(records, key=lambda numbered: numbered[1][0])
    return [_make_grid(name, [(n, each) for n, (_, each) in listed]) for name, listed in lists]


def _make_grid(name: str, records: list[tuple[int, dict[str, Any]]]) -> Grid:
    """Lay numbered records out as rows, under a header made of their keys."""
    keys = list({key: None for _, record in records for key in record})
    if len(keys) > MAX_COLUMNS:
        raise Refusal("too_many_keys", count=len(keys), limit=MAX_COLUMNS)
    body = (
        Row(number, tuple(_to_cell(record.get(key), field_of(key) == "properties") for key in keys))
        for number, record in records
    )
    return Grid(nonempty_rows([Row(0, tuple(keys), marked=True), *body]), tab=name)


def _find_records(value: Any, key: str, within: str, listed: bool) -> Iterator[tuple[str, Any]]:
    """Yield the entries found at any depth of a JSON value, each with its `within`.

    `key` is the value's own key, `within` the nearest key around it that names a kind of entry, and
    `listed` whether it is a member of a list.
    """
    inner = key if kind_in(key) else within
    if isinstance(value, str) and listed:
        yield within, {"name": value}
    elif isinstance(value, list):
        for each in value:
            yield from _find_records(each, "", inner, listed=True)
    elif isinstance(value, dict) and _is_entry(value, listed):
        named = any(field_of(name) == "name" for name in value)
        is_keyed = key and not key.isdigit() and not named
        yield within, {"name": key, **value} if is_keyed else value
    elif isinstance(value, dict):
        for name, each in value.items():
            if not (isinstance(each, list) and all(isinstance(x, str) for x in each)):
                yield from _find_records(each, name, inner, listed=False)


def _is_entry(record: dict[str, Any], listed: bool) -> bool:
    """Return whether a JSON object is one entry, rather than a wrapper around entries."""
    fields = {field_of(key): value for key, value in record.items()}
    inner = [key for key, x in record.items() if isinstance(x, list | dict) and _holds_records(x)]
    holds_entries = any(field_of(x) in ("name", None) or (kind_in(x) and not listed) for x in inner)
    # Modifiers, or anything beside an entry's own figures, are part of it, unless they are entries.
    own = {field for field, value in fields.items() if not isinstance(value, list | dict)}
    held = set(map(kind_in, inner))
    is_whole = held <= {"", "modifier"} and ("modifier" in held or own - {None, *COMMON})
    if "damage" in fields or "quality" in fields or ("name" in own and is_whole):
        return True
    return not holds_entries and (listed or len(set(fields) - {None}) > 1)


def _holds_records(value: list[Any] | dict[str, Any]) -> bool:
    members = value.values() if isinstance(value, dict) else value
    return any(isinstance(member, dict | list) for member in members)


def _to_cell(value: Any, with_keys: bool = False) -> str:
    """Flatten a JSON value into a cell's text. `with_keys` writes {"burst": 3} as "burst 3"."""
    match value:
        case None:
            return ""
        case bool():
            return str(value).lower()
        case int() | Decimal():
            return NumericCell.of(value)
        case list():
            return ", ".join(map(_to_cell, value))
        case dict() if with_keys:
            given = ((key, each) for key, each in value.items() if each)
            return ", ".join(k if each is True else f"{k} {_to_cell(each)}" for k, each in given)
        case {"name": name}:
            return _to_cell(name)
        case dict() if _holds_records(value) and not any(map(field_of, value)):
            return "; ".join(f"{key} ({_to_cell(each)})" for key, each in value.items())
        case dict():
            cells = [cell for cell in map(_to_cell, value.values()) if cell]
            # Two figures side by side, such as a short and a long range, are not one number.
            return ("/" if sum(isinstance(c, NumericCell) for c in cells) > 1 else " ").join(cells)
    return str(value)
