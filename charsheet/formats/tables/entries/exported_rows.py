"""The cells that an export gives an entry, and whether an imported row has changed them."""

import re
from decimal import Decimal
from typing import Any

from openpyxl.cell.cell import ILLEGAL_CHARACTERS_RE

from charsheet.formats.preview import kind_of
from charsheet.formats.tables.entries.matching import id_of
from charsheet.formats.tables.grids import MAX_CELL, NumericCell
from charsheet.formats.tables.kinds import KINDS
from charsheet.formats.tables.kinds.kind import Cell
from charsheet.formats.tables.kinds.weapons import extra_attack_cells
from charsheet.formats.tables.layout.lines import Line, unescape
from charsheet.formats.tables.vocabulary.fields import NOTES
from charsheet.formats.tables.vocabulary.headers import field_of
from rules.catalogue.references import Named
from rules.catalogue.supplements import Supplement
from rules.core.figures import plain_number
from rules.core.refusals import Refusal
from rules.core.text import Text
from rules.weapons.qualities import Material


def row_cells(entry: Named, language: str) -> dict[str, Cell]:
    """Return all the cells of an entry's export row, by field."""
    other = "en" if language == "es" else "es"
    cells: dict[str, Cell] = {"name": entry.name, **KINDS[kind_of(entry)].cells(entry)}
    if isinstance(entry, Material):
        return {**cells, f"name_{other}": getattr(entry.name, other), "id": id_of(entry)}
    return {
        **cells,
        NOTES: entry.description,
        f"name_{other}": getattr(entry.name, other),
        f"notes_{other}": getattr(entry.description, other),
        **stat_cells(entry),
        "id": entry.id,
    }


def stat_cells(entry: Named) -> dict[str, Cell]:
    """Return an entry's export cells other than its name, notes and id."""
    tags: dict[str, Cell] = {"tags": ", ".join(entry.tags)} if hasattr(entry, "tags") else {}
    return KINDS[kind_of(entry)].cells(entry) | tags


def is_unchanged(cell: str, exported: Cell) -> bool:
    """Return whether a cell is still as it was exported, in either language."""
    if isinstance(exported, Text):
        return is_unchanged(cell, exported.read("en")) or is_unchanged(cell, exported.read("es"))
    if exported is None or isinstance(exported, str):
        return _words_by_line(exported or "") in (
            _words_by_line(cell),
            _words_by_line(unescape(cell)),
        )
    figures = (NumericCell.of(float(exported)), csv_figure(exported))
    return cell.replace(",", ".") in figures and not getattr(cell, "unit", "")


def _words_by_line(text: str) -> list[list[str]]:
    """Split a text into lines of words, since spreadsheets differ in the spaces that they keep."""
    return [line.split() for line in sanitize_cell(text).strip().splitlines()]


def sanitize_cell(text: str) -> str:
    """Drop the characters that a workbook can't hold, and cut the text to the cell limit."""
    return str(ILLEGAL_CHARACTERS_RE.sub("", text))[:MAX_CELL]


def with_definitions(supplement: Supplement, entry: Any) -> Any:
    """Return the entry with its attacks' properties defined, if it can have attacks."""
    return supplement.with_definitions(entry) if hasattr(entry, "attacks") else entry


def csv_figure(figure: int | Decimal) -> str:
    """Format a number for CSV, adding a zero to three decimals, which could read as thousands."""
    digits = plain_number(figure)
    return f"{digits}0" if re.search(r"\.\d{3}$", digits) else digits


def refresh_stale_row(line: Line, supplement: Supplement, original: Supplement) -> None:
    """Update the cells that nobody touched, where the supplement has changed since the export.

    Otherwise importing them would undo that change.
    """
    if not (line.id and line.replaces and line.original) or line.replaces == line.original:
        return
    then, now = (
        with_definitions(original, line.original),
        with_definitions(supplement, line.replaces),
    )
    language = line.mapped.columns.language or "en"
    _refresh_cells(line, row_cells(then, language), row_cells(now, language), language)
    for part in (part for part in line.parts if part.id and part.attack):
        pairs = zip(then.attacks[part.attack :], now.attacks[part.attack :], strict=False)
        if pair := next(pairs, None):
            cells = extra_attack_cells(then, pair[0]), extra_attack_cells(now, pair[1])
            _refresh_cells(part, *cells, language)


def _refresh_cells(line: Line, then: dict[str, Cell], now: dict[str, Cell], language: str) -> None:
    """Replace each cell that still has its value of `then` with that of `now`, and warn."""
    cells = [*line.cells, *[""] * (len(line.mapped.columns.fields) - len(line.cells))]
    for field in then.keys() & now.keys() - {"id"}:
        for column, cell in line.cells_of(field):
            if field_of(line.mapped.table.label(column)) is None or is_unchanged(cell, now[field]):
                continue
            if is_unchanged(cell, then[field]):
                cells[column] = _to_grid_cell(now[field], language)
                line.flag_cell(column, "warning", Refusal("changed_since_export"))
    line.cells = tuple(cells)


def _to_grid_cell(cell: Cell, language: str) -> str:
    if isinstance(cell, int | Decimal):
        return NumericCell.of(float(cell))
    return cell.read(language) if isinstance(cell, Text) else cell or ""
