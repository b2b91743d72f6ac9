"""The cells that an export gives an entry, and whether an imported row has changed them."""

import re
from decimal import Decimal
from typing import Any

from charsheet.formats.decoding import as_read
from charsheet.formats.preview import kind_of
from charsheet.formats.tables.entries.matching import id_of
from charsheet.formats.tables.grids import NumericCell
from charsheet.formats.tables.kinds import KINDS
from charsheet.formats.tables.kinds.kind import Cell
from charsheet.formats.tables.kinds.weapons import extra_attack_cells
from charsheet.formats.tables.layout.lines import Line, unescape
from charsheet.formats.tables.vocabulary.fields import NOTES
from rules.catalogue.supplements import Supplement
from rules.core.figures import plain_number
from rules.core.refusals import Refusal
from rules.core.text import OTHER_LANGUAGE, Text


def export_rows(supplement: Supplement, entry: Any, language: str) -> list[dict[str, Cell]]:
    """Return the cells, by field, of an entry's row and of one for each further attack."""
    entry = supplement.with_definitions(entry) if hasattr(entry, "attacks") else entry
    kind, other = kind_of(entry), OTHER_LANGUAGE[language]
    own = {name: x for name, x in KINDS[kind].cells(entry).items() if name in KINDS[kind].readers}
    cells: dict[str, Cell] = {"name": entry.name.read(language), **own}
    if kind != "material":
        cells[NOTES] = entry.description.read(language)
    cells[f"name_{other}"] = entry.name.translation(other)
    if kind != "material":
        cells[f"notes_{other}"] = entry.description.translation(other)
    if hasattr(entry, "tags"):
        cells["tags"] = ", ".join(entry.tags)
    further = enumerate(entry.attacks[1:] if kind == "weapon" else (), start=2)
    attacks = (extra_attack_cells(entry, x) | {"id": f"{entry.id} #{n}"} for n, x in further)
    return [cells | {"id": id_of(entry)}, *attacks]


def csv_figure(figure: int | Decimal) -> str:
    """Format a number for CSV, adding a zero to three decimals, which could read as thousands."""
    digits = plain_number(figure)
    return f"{digits}0" if re.search(r"\.\d{3}$", digits) else digits


def mark_untouched(line: Line, supplement: Supplement, original: Supplement, forced: bool) -> None:
    """Note which cells of an exported row, and of its further attacks, nobody has edited.

    Unless `forced`, that includes those whose entry has changed since: they would undo the change.
    """
    language = line.mapped.language
    now = export_rows(supplement if line.replaces else original, line.base, language)
    is_stale = line.replaces and line.original and not forced
    then = export_rows(original, line.original, language) if is_stale else now
    for row in (row for row in (line, *line.parts) if row.id and (row.attack or 0) < len(now)):
        place = row.attack or 0
        for field, exported in now[place].items():
            for column, cell in row.cells_of(field):
                unit = row.mapped.units.get(column)
                is_other = unit and unit.name not in ("kg", "m") and not unit.assumed
                if is_other or (field == NOTES and not row.is_description(column)):
                    continue
                if _is_unchanged(cell, exported):
                    row.untouched.add(column)
                elif place < len(then) and _is_unchanged(cell, then[place].get(field, exported)):
                    row.untouched.add(column)
                    row.flag_cell(column, "warning", Refusal("changed_since_export"))


def _is_unchanged(cell: str, exported: Cell) -> bool:
    """Return whether a cell is still as it was exported. A word that we chose may be translated."""
    if isinstance(exported, Text):
        return _is_unchanged(cell, exported.read("en")) or _is_unchanged(cell, exported.read("es"))
    if exported is None or isinstance(exported, str):
        written = exported or ""
        return cell == written or _lines(written) in (_lines(cell), _lines(unescape(cell)))
    figures = (NumericCell.of(float(exported)), csv_figure(exported))
    return cell.replace(",", ".") in figures and not getattr(cell, "unit", "")


def _lines(text: str) -> list[list[str]]:
    """Split a text into lines of words, since spreadsheets differ in the spaces that they keep."""
    return [line.split() for line in as_read(text).strip().splitlines()]
