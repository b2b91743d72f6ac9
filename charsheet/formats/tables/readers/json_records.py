"""JSON: a list of weapons, an object keyed by name or index, or either one inside a wrapper."""

from collections.abc import Iterator
from decimal import Decimal
from typing import Any

from charsheet.formats.decoding import read_json
from charsheet.formats.tables.headers import field_of
from charsheet.formats.tables.rows import MAX_COLUMNS, Exact, Grid, Row, check_row_count, filled
from rules.refusals import Refusal


def read(text: str) -> list[Grid]:
    lines = [line for line in text.split("\n") if line.strip()]
    if len(lines) > 1 and all(line.startswith("{") and line.rstrip()[-1] == "}" for line in lines):
        text = f"[{','.join(lines)}]"
    document = read_json(text)
    if isinstance(document, dict) and {"format", "rows"} & set(document) and "version" in document:
        raise Refusal("not_a_table")
    if isinstance(document, list) and all(isinstance(each, list) for each in document):
        rows = (Row(n, tuple(map(_cell, cells))) for n, cells in enumerate(document, start=1))
        return [Grid(filled(rows))]

    records = list(_records(document, ""))
    check_row_count(len(records))
    keys = list({key: None for record in records for key in record})
    if len(keys) > MAX_COLUMNS:
        raise Refusal("too_many_columns", row=1, limit=MAX_COLUMNS)
    body = (
        Row(number, tuple(_cell(record.get(key), field_of(key) == "properties") for key in keys))
        for number, record in enumerate(records, start=1)
    )
    return [Grid(filled([Row(0, tuple(keys), marked=True), *body]))]


def _records(value: Any, key: str, listed: bool = False) -> Iterator[dict[str, Any]]:
    if isinstance(value, str) and listed:
        yield {"name": value}
    elif isinstance(value, list):
        for each in value:
            yield from _records(each, "", listed=True)
    elif isinstance(value, dict) and _is_weapon(value, listed):
        named = any(field_of(name) == "name" for name in value)
        yield value if named or not key or key.isdigit() else {"name": key, **value}
    elif isinstance(value, dict):
        for name, each in value.items():
            if not (isinstance(each, list) and all(isinstance(x, str) for x in each)):
                yield from _records(each, name)


def _is_weapon(record: dict[str, Any], listed: bool) -> bool:
    fields = {field_of(key): value for key, value in record.items()}
    holds_weapons = any(
        isinstance(value, list | dict) and field_of(key) in ("name", None) and _holds_records(value)
        for key, value in record.items()
    )
    if "damage" in fields or "quality" in fields:
        return True
    return not holds_weapons and (listed or len(set(fields) - {None}) > 1)


def _holds_records(value: list[Any] | dict[str, Any]) -> bool:
    members = value.values() if isinstance(value, dict) else value
    return any(isinstance(member, dict | list) for member in members)


def _cell(value: Any, with_keys: bool = False) -> str:
    match value:
        case None:
            return ""
        case bool():
            return str(value).lower()
        case int() | Decimal():
            return Exact.of(value)
        case list():
            return ", ".join(map(_cell, value))
        case dict() if with_keys:
            given = ((key, each) for key, each in value.items() if each)
            return ", ".join(k if each is True else f"{k} {_cell(each)}" for k, each in given)
        case {"name": name}:
            return _cell(name)
        case dict():
            cells = [cell for cell in map(_cell, value.values()) if cell]
            # Two figures side by side, such as a short and a long range, are not one number.
            return ("/" if sum(isinstance(c, Exact) for c in cells) > 1 else " ").join(cells)
    return str(value)
