"""Reading the cells of a row. One that can't be read is a warning, and is kept in the notes."""

import re
from collections.abc import Mapping
from decimal import Decimal

from charsheet.formats.tables.cells.facts import Facts, Reader, list_reader
from charsheet.formats.tables.cells.numbers import NUMBER
from charsheet.formats.tables.entries.exported_rows import is_unchanged
from charsheet.formats.tables.grids import FormulaCell, NumericCell
from charsheet.formats.tables.kinds import KINDS
from charsheet.formats.tables.kinds.kind import Cell
from charsheet.formats.tables.layout.columns import MULTI_COLUMN
from charsheet.formats.tables.layout.lines import Line, unescape
from charsheet.formats.tables.vocabulary import words
from charsheet.formats.tables.vocabulary.fields import NOTES
from charsheet.formats.tables.vocabulary.headers import DICE, UNITS, field_of
from rules.core import limits
from rules.core.refusals import Refusal
from rules.core.text import fold

_SCIENTIFIC = re.compile(r"[0-9]([.,][0-9]{1,15})?[eE][+-]?[0-9]{1,2}")
_SPREADSHEET_ERROR = re.compile(r"#(N/[AD]|[¡¿]?[A-Z/0]{3,10}[!?])")
_INLINE_TAG = re.compile(r"</?(b|i|u|em|strong)>")
_FIGURE_AND_WORDS = re.compile(
    rf"[~<≈]? ?(?P<figure>{NUMBER}) ?(?P<unit>[^\W\d]+)?(?:[ .(][^\d]*|/[^\d]+)?"
)
_UNREAD = ("not_a_number", "bad_quality")
_LONGEST = 10 * limits.NAME_LENGTH
_TAGS = list_reader("tags")


def read_cells(line: Line, exported: Mapping[str, Cell], filled: dict[str, str]) -> None:
    """Read a row's cells into `line.facts`, and those that no field takes into its notes.

    A cell that is still as it was `exported` is not read, and so changes nothing. `filled` holds
    the cells that the entry's row in another table has given already.
    """
    readers = KINDS[line.kind].readers
    if "tags" in line.positions and hasattr(line.base or KINDS[line.kind].blank, "tags"):
        readers = {**readers, "tags": _TAGS}
    for field in (field for field in readers if field in line.positions):
        for column, cell in line.cells_of(field):
            unit = line.mapped.units.get(column)
            is_metric = unit is None or unit.name in ("kg", "m")
            if isinstance(cell, FormulaCell):
                line.flag_cell(column, "warning", Refusal("formula_not_stored"))
            elif field in exported and is_metric and is_unchanged(cell, exported[field]):
                continue
            elif field not in filled or field in MULTI_COLUMN:
                _read_cell(line, readers[field], field, column, cell)
                filled |= {} if words.is_empty(cell) else {field: cell}
            elif not words.is_empty(cell) and fold(cell) != fold(filled[field]):
                line.flag_cell(column, "warning", Refusal("tables_differ", text=filled[field][:40]))
                _keep_as_note(line, column, cell)
    _note_unmapped_cells(line)


def _note_unmapped_cells(line: Line) -> None:
    for column, cell in line.cells_of(NOTES):
        if isinstance(cell, FormulaCell):
            line.flag_cell(column, "warning", Refusal("formula_not_stored"))
        elif not words.is_empty(cell) and not is_description(line, column):
            _keep_as_note(line, column, cell)


def is_description(line: Line, column: int) -> bool:
    """Return whether a column is headed as notes, rather than sent there for want of a field."""
    return field_of(line.mapped.table.label(column)) == NOTES


def _read_cell(line: Line, reader: Reader, field: str, column: int, written: str) -> None:
    """Read one cell into `line.facts`. If it can't be read, flag it, and note it unless fatal."""
    facts, cell = line.facts, _clean_cell(written, field, reader)
    facts.read.add(field)
    if field == "minimum_st" and re.search("[†‡]", written):
        facts.entry["hands"] = 2
    if words.is_empty(cell):
        facts.entry |= reader.entry or {}
        facts.attack |= reader.attack or {}
        facts.blank |= set() if cell else {field}
        return

    unit = line.mapped.units.get(column)
    facts.header = line.mapped.table.label(column)
    facts.unit, facts.used_unit, facts.warnings = unit.name if unit else "", False, []
    try:
        _read_whole_or_start(reader, field, cell, facts)
    except Refusal as refusal:
        if _is_fatal(line, field, column, cell, refusal):
            line.flag_cell(column, "error", refusal)
            return
        is_plain = refusal.code in ("not_a_number", "not_known", "bad_damage")
        doubt = Refusal("kept_as_note", text=cell[:40])
        facts.warnings.append(doubt if is_plain else Refusal("kept_because", reason=refusal))
    if facts.used_unit:
        line.mapped.unitless.add(column)
    for warning in facts.warnings:
        line.flag_cell(column, "warning", warning)
    if any(
        each.code in ("kept_as_note", "kept_because", "read_in_part") for each in facts.warnings
    ):
        _keep_as_note(line, column, written)
    facts.warnings = []


def _is_fatal(line: Line, field: str, column: int, cell: str, refusal: Refusal) -> bool:
    """Return whether a refusal fails the row: an ambiguous number, or a slip in a weapon's dice."""
    if refusal.code == "ambiguous_number":
        return True
    if field != "damage" or line.kind != "weapon" or words.UNKNOWN.match(fold(cell)):
        return False
    # A column with no dice in it is of another game, and has no slip.
    sample = line.mapped.table.sample(column)
    return len(sample) < 3 or any(DICE.search(each) or each.isdigit() for each in sample)


def _read_whole_or_start(reader: Reader, field: str, cell: str, facts: Facts) -> None:
    """Read a cell, or failing that the figure that starts it, as in "3 kg aprox." or "6 (drum)"."""
    if len(cell) > _LONGEST:
        raise Refusal("cell_too_long", limit=_LONGEST)
    if _SPREADSHEET_ERROR.fullmatch(cell):
        raise Refusal("not_known", text=cell)
    try:
        reader.read(cell, facts)
    except Refusal as refusal:
        start = _FIGURE_AND_WORDS.fullmatch(cell)
        if not start or reader.words or field == "damage" or refusal.code not in _UNREAD:
            raise
        unit = start["unit"] if fold(start["unit"] or "") in UNITS else ""
        reading = f"{start['figure']} {unit}".strip()
        reader.read(reading, facts)
        facts.warnings.append(Refusal("read_in_part", text=cell[:40], reading=reading))


def _clean_cell(cell: str, field: str, reader: Reader) -> str:
    """Strip a cell of the markup and footnote marks that mean nothing for its field."""
    if isinstance(cell, NumericCell):
        return f"{cell} {cell.unit}".strip() if reader.words else cell
    if _SCIENTIFIC.fullmatch(cell) or (reader.words and re.fullmatch(r"[0-9]{1,9}[.,]00?", cell)):
        return NumericCell.of(Decimal(cell.replace(",", ".")))
    cell = _INLINE_TAG.sub("", unescape(cell))
    # In GURPS, a star says that changing reach takes a Ready.
    if field == "reach":
        return cell
    # Points are often written in square brackets, as footnotes are.
    if field == "damage" or (field == "cost" and cell.startswith("[")):
        return cell.strip("_*")
    cell = words.strip_footnotes(cell).strip("_")
    if reader.words or field == "magazine":
        return cell
    return " ".join(words.TRAILING_NOTE.sub("", cell).split())


def _keep_as_note(line: Line, column: int, cell: str) -> None:
    label = line.mapped.table.label(column)
    written = " ".join(f"{unescape(cell)} {getattr(cell, 'unit', '')}".split())
    line.notes[label] = f"{line.notes[label]}; {written}" if label in line.notes else written
