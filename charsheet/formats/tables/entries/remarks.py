"""Warnings and errors about a whole table or column, added once its rows are read."""

from collections.abc import Iterator

from charsheet.formats.preview import Remark, Severity
from charsheet.formats.tables.kinds import KINDS
from charsheet.formats.tables.layout.columns import LEVELS
from charsheet.formats.tables.layout.lines import MappedTable
from charsheet.formats.tables.vocabulary import words
from charsheet.formats.tables.vocabulary.fields import IGNORED, NOTES
from charsheet.formats.tables.vocabulary.headers import field_of
from rules.core.refusals import Refusal
from rules.core.text import fold

# The columns that show that a level is this game's quality.
_OUR_GAME_FIELDS = {"integrity", "material", "length", "damage", "id"}


def add_table_remarks(tables: list[MappedTable]) -> None:
    severity: Severity = "warning" if any(each.kind.kind for each in tables) else "error"
    for mapped in (each for each in tables if each.layout.kind != IGNORED):
        table, first, said = mapped.table, mapped.table.rows[0].number, mapped.remarks
        if not mapped.kind.kind:
            said.append(Remark(severity, Refusal("no_name_column"), first, None, table.sheet))
            continue
        for doubt in _table_warnings(mapped):
            said.append(Remark("warning", doubt, first, None, table.sheet))
        for column, doubt in _column_warnings(mapped):
            if column not in mapped.layout.columns or column in mapped.unitless | {*mapped.doubts}:
                said.append(Remark("warning", doubt, None, table.label(column), table.sheet))


def _table_warnings(mapped: MappedTable) -> Iterator[Refusal]:
    """Yield the warnings about a whole table, and flag the rows whose kind is in doubt."""
    if not mapped.table.header:
        yield Refusal("no_header")
    if mapped.table.turned:
        yield Refusal("table_turned")
    entries = [line for line in mapped.lines if line.role == "entry"]
    if any(line.kind_guessed and not line.rival_kind for line in entries):
        yield Refusal("kind_guessed", kind=KINDS[mapped.kind.kind].tab)
    for line in (line for line in entries if line.rival_kind):
        kinds = {"kind": KINDS[line.kind].tab, "rival": KINDS[line.rival_kind].tab}
        line.add_remark("warning", Refusal("kind_in_doubt", **kinds))


def _column_warnings(mapped: MappedTable) -> Iterator[tuple[int, Refusal]]:
    """Yield (column, warning) for guessed fields, assumed units and unused columns."""
    table, fields = mapped.table, mapped.columns.fields
    yield from (*mapped.columns.guesses, *mapped.doubts.items())
    for column in sorted(mapped.unitless):
        if (unit := mapped.units[column]).assumed:
            yield column, Refusal("unit_assumed", unit=unit.name)

    lines = [line for line in mapped.lines if line.role != "skipped"]
    kinds, explained = {line.kind for line in lines}, dict(mapped.columns.guesses)
    if "weapon" in kinds and "quality" in fields and not _OUR_GAME_FIELDS & {*fields}:
        column = fields.index("quality")
        if fold(table.label(column)).strip(".") in LEVELS and not mapped.columns.plain_levels:
            yield column, Refusal("dice_from_level", column=table.label(column))
    for column in range(len(fields)):
        is_unused = all(column in mapped.columns.of_kind(kind).get(NOTES, ()) for kind in kinds)
        if not is_unused or column in explained or field_of(table.label(column)) == NOTES:
            continue
        if any(not words.is_empty("".join(line.cells[column : column + 1])) for line in lines):
            label, is_kept = table.label(column), kinds - {"material", "translation"}
            yield column, Refusal("column_unmapped" if is_kept else "column_left_out", column=label)
