"""Reading the cells of a row. One that can't be read is a warning, and is kept in the notes."""

import re
from decimal import Decimal

from charsheet.formats.tables.cells.facts import Facts, Reader, list_reader
from charsheet.formats.tables.cells.numbers import NUMBER
from charsheet.formats.tables.grids import FormulaCell, NumericCell
from charsheet.formats.tables.kinds import KINDS
from charsheet.formats.tables.layout.columns import MULTI_COLUMN
from charsheet.formats.tables.layout.lines import Line, unescape
from charsheet.formats.tables.vocabulary import words
from charsheet.formats.tables.vocabulary.fields import NOTES
from charsheet.formats.tables.vocabulary.headers import DICE, UNITS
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
_KEPT = ("kept_as_note", "kept_because", "read_in_part")
_LONGEST = 10 * limits.NAME_LENGTH


def read_cells(line: Line, filled: dict[str, str]) -> None:
    """Read a row's cells into `line.facts`, and those that no field takes into its notes.

    `filled` holds the cells that the entry's row in another table has given already.
    """
    readers = KINDS[line.kind].readers
    has_tags = line.attack is None and hasattr(line.base or KINDS[line.kind].blank, "tags")
    if has_tags and "tags" in line.positions:
        readers = {**readers, "tags": list_reader("tags")}
    positions = line.positions
    for field in (field for field in (*readers, NOTES) if field in positions):
        for column, cell in (x for x in line.cells_of(field) if x[0] not in line.untouched):
            if isinstance(cell, FormulaCell):
                line.flag_cell(column, "warning", Refusal("formula_not_stored"))
            elif field == NOTES:
                if not words.is_empty(cell) and not line.is_description(column):
                    _keep_as_note(line, column, cell)
            elif field not in filled or field in MULTI_COLUMN:
                _read_cell(line, readers[field], field, column, cell)
                filled |= {} if words.is_empty(cell) else {field: cell}
            elif not words.is_empty(cell) and fold(cell) != fold(filled[field]):
                line.flag_cell(column, "warning", Refusal("tables_differ", text=filled[field][:40]))
                _keep_as_note(line, column, cell)


def _read_cell(line: Line, reader: Reader, field: str, column: int, written: str) -> None:
    """Read one cell into `line.facts`. If it can't be read, flag it, and note it unless fatal."""
    facts, cell = line.facts, _clean_cell(written, field, reader)
    facts.read.add(field)
    if field == "minimum_st" and re.search("[†‡]", written):
        facts.entry["hands"] = 2
    if words.is_empty(cell):
        # It clears its field, unless another cell has filled that.
        facts.entry = (reader.entry or {}) | facts.entry
        facts.attack = (reader.attack or {}) | facts.attack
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
        # Said once for a column, however many rows it is true of.
        if warning.code == "coins_converted" or (unit and unit.name not in UNITS):
            line.mapped.doubts.setdefault(column, warning)
        else:
            line.flag_cell(column, "warning", warning)
    if any(each.code in _KEPT for each in facts.warnings):
        _keep_as_note(line, column, written)
    facts.warnings = []


def _is_fatal(line: Line, field: str, column: int, cell: str, refusal: Refusal) -> bool:
    """Return whether a refusal fails the row: an ambiguous number, or a slip in a weapon's dice."""
    if refusal.code == "ambiguous_number":
        return True
    is_no_damage = words.UNKNOWN.match(fold(cell)) or words.EFFECT.match(fold(cell))
    if field != "damage" or line.kind != "weapon" or is_no_damage:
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
        # After a measure, any other word is its unit, whether or not that is known here.
        is_unit = facts.unit and start["unit"] and fold(start["unit"]) not in words.QUALIFIERS
        unit = start["unit"] if is_unit else ""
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
