"""Warnings and errors about a whole table or column, added once its rows are read."""

from collections.abc import Iterator

from charsheet.formats.preview import Choices, Remark, Severity
from charsheet.formats.tables.kinds import KINDS
from charsheet.formats.tables.layout.lines import Line, MappedTable
from charsheet.formats.tables.vocabulary import words
from charsheet.formats.tables.vocabulary.fields import NOTES
from charsheet.formats.tables.vocabulary.headers import field_of
from rules.core.refusals import Refusal
from rules.core.text import fold

# Said once for a column, however many rows it is true of.
_ONCE_PER_COLUMN = ("coins_converted",)
# Headers that other games use for something else, and the columns that show it is our game.
_LEVELS = ("nivel", "level", "niv", "nv", "lvl", "tier")
_OUR_GAME_FIELDS = {"integrity", "material", "length", "damage", "id"}


def drop_repeated_remarks(lines: list[Line]) -> None:
    """Keep only the first of the remarks that are made once for a column."""
    said = set()
    for line in lines:
        for remark in [each for each in line.remarks if each.reason.code in _ONCE_PER_COLUMN]:
            if (remark.reason.code, remark.column) in said:
                line.remarks.remove(remark)
            said.add((remark.reason.code, remark.column))


def add_table_remarks(tables: list[MappedTable], choices: Choices) -> None:
    severity: Severity = "warning" if any(each.kind.kind for each in tables) else "error"
    for number, mapped in enumerate(tables):
        table, first, said = mapped.table, mapped.table.rows[0].number, mapped.remarks
        if not mapped.kind.kind:
            said.append(Remark(severity, Refusal("no_name_column"), first, None, table.sheet))
            continue
        said += (
            Remark("warning", each, first, None, table.sheet) for each in _table_warnings(mapped)
        )
        for column, doubt in _column_warnings(mapped):
            if column not in choices.columns.get(number, {}) or doubt.code == "unit_assumed":
                said.append(Remark("warning", doubt, None, table.label(column), table.sheet))


def _table_warnings(mapped: MappedTable) -> Iterator[Refusal]:
    """Yield the warnings about a whole table, and flag rows guessed to be of another kind."""
    if not mapped.table.header:
        yield Refusal("no_header")
    if mapped.table.turned:
        yield Refusal("table_turned")
    guessed = [line for line in mapped.lines if line.kind_guessed and line.role == "entry"]
    if any(line.kind == mapped.kind.kind for line in guessed):
        yield Refusal("kind_guessed", kind=KINDS[mapped.kind.kind].tab)
    for line in (line for line in guessed if line.kind != mapped.kind.kind):
        line.flag_name("warning", Refusal("row_kind_guessed", kind=KINDS[line.kind].tab))


def _column_warnings(mapped: MappedTable) -> Iterator[tuple[int, Refusal]]:
    """Yield (column, warning) for guessed fields, assumed units and unused columns."""
    table, fields = mapped.table, mapped.columns.fields
    yield from mapped.columns.guesses
    for column in sorted(mapped.unitless):
        if (unit := mapped.units[column]).assumed:
            yield column, Refusal("unit_assumed", unit=unit.name)

    lines = [line for line in mapped.lines if line.role != "skipped"]
    kinds, explained = {line.kind for line in lines}, dict(mapped.columns.guesses)
    if "weapon" in kinds and "quality" in fields and not _OUR_GAME_FIELDS & {*fields}:
        column = fields.index("quality")
        if fold(table.label(column)).strip(".") in _LEVELS:
            yield column, Refusal("dice_from_level", column=table.label(column))
    for column in range(len(fields)):
        is_unused = all(column in mapped.columns.of_kind(kind).get(NOTES, ()) for kind in kinds)
        if not is_unused or column in explained or field_of(table.label(column)) == NOTES:
            continue
        if any(not words.is_empty("".join(line.cells[column : column + 1])) for line in lines):
            if kinds - {"material", "translation"}:
                yield column, Refusal("column_unmapped", column=table.label(column))
            else:
                yield column, Refusal("column_left_out", column=table.label(column))
