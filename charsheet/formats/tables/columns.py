"""Which field each column feeds: by its header, by its cells, or as the user chose."""

import re
from collections.abc import Callable, Mapping
from dataclasses import dataclass, field

from charsheet.formats.tables import words
from charsheet.formats.tables.headers import DICE, recognise, unknown_unit
from charsheet.formats.tables.structure import Table
from rules.refusals import Refusal
from rules.text import fold

NOTES, IGNORED = "notes", "ignored"
# The fields that several columns may feed.
SHARED = (NOTES, IGNORED, "properties", "mode")
_MEASURES = ("weight", "length", "max_range")
_SAMPLE = 200
_REACH = re.compile(r"(c|[1-4])(\s?[,-]\s?[1-4])*\*?", re.IGNORECASE)


@dataclass
class Columns:
    fields: list[str]
    # What was guessed, and the column that it is about.
    guesses: list[tuple[int, Refusal]] = field(default_factory=list)


def map_columns(table: Table, chosen: Mapping[int, str], any_will_do: bool) -> Columns:
    """With `any_will_do` false, a table that shows no sign of weapons gets no name column."""
    samples = [_sample(table, column) for column in range(table.width)]
    columns = Columns([NOTES] * len(samples))
    claims = sorted(
        (rank, column, _corrected(field, samples[column]))
        for column, header in enumerate(table.header[: len(samples)])
        for field, rank in [recognise(header)]
        if field
    )
    for column, field_ in chosen.items():
        if column < len(samples) and (field_ in SHARED or field_ not in columns.fields):
            columns.fields[column] = field_
    for _, column, field_ in claims:
        if column in chosen:
            continue
        if field_ in SHARED or field_ not in columns.fields:
            columns.fields[column] = field_
        elif (taken := columns.fields.index(field_)) not in chosen:
            labels = {"taken": table.label(taken), "other": table.label(column)}
            columns.guesses.append((taken, Refusal("two_columns", **labels)))

    spoken_for = {*chosen, *(column for _, column, _ in claims)}
    free = [column for column in range(len(samples)) if column not in spoken_for]
    for field_, fits in _BY_CONTENT.items():
        fitting = [column for column in free if _mostly(samples[column], fits)]
        if field_ != "name" or any_will_do or "damage" in columns.fields:
            _guess(columns, field_, fitting, table)
    columns.guesses += [
        (column, Refusal("unit_assumed", text=unit))
        for column, field_ in enumerate(columns.fields)
        if field_ in _MEASURES and (unit := unknown_unit(table.label(column)))
    ]
    return columns


def _guess(columns: Columns, field: str, fitting: list[int], table: Table) -> None:
    unused = [column for column in fitting if columns.fields[column] == NOTES]
    if unused and field not in columns.fields:
        columns.fields[unused[0]] = field
        if field in ("name", "damage"):
            guess = Refusal("column_guessed", column=table.label(unused[0]))
            columns.guesses.append((unused[0], guess))


def _corrected(field: str, cells: list[str]) -> str:
    """Some headers mean one thing in one game, and another in the next."""
    if field == "ammunition" and _mostly(cells, _is_count):
        return "magazine"
    if field == "max_range" and _mostly(cells, words.is_mode):
        return "mode"
    if field == "max_range" and _mostly(cells, _REACH.fullmatch) and "c" in fold("".join(cells)):
        return "reach"
    if field == "mode" and not _mostly(cells, words.is_mode):
        return NOTES
    return field


def _is_count(cell: str) -> bool:
    return bool(re.fullmatch(r"(\d+|\d{1,3}[., ]\d{3})(\+\d)? ?(\(\d+i?\))?\**", cell))


def _sample(table: Table, column: int) -> list[str]:
    cells = (row.cells[column] for row in table.rows[:_SAMPLE] if column < len(row.cells))
    return [cell for cell in cells if not words.is_empty(cell)]


def _mostly(cells: list[str], fits: Callable[[str], object]) -> bool:
    return sum(bool(fits(cell)) for cell in cells) > 0.6 * len(cells)


_BY_CONTENT: dict[str, Callable[[str], object]] = {
    "damage": lambda cell: DICE.match(cell.lstrip("+")),
    "mode": words.is_mode,
    "damage_type": words.is_damage_type,
    "name": lambda cell: re.search(r"[^\W\d_]{2}", cell) and not DICE.match(cell),
}
