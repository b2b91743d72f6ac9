"""A supplement as a workbook that imports again, and its weapons as CSV."""

import csv
import re
from base64 import b64decode, b64encode
from collections import defaultdict
from collections.abc import Iterable, Iterator
from io import BytesIO, StringIO
from typing import Any
from zipfile import BadZipFile

from openpyxl import Workbook
from openpyxl.cell import WriteOnlyCell
from openpyxl.styles import Font

from charsheet.formats import archives
from charsheet.formats.preview import kind_of
from charsheet.formats.supplement_file import read_supplement, write_supplement
from charsheet.formats.tables.entries.exported_rows import (
    csv_figure,
    row_cells,
    sanitize_cell,
    with_definitions,
)
from charsheet.formats.tables.entries.matching import all_entries
from charsheet.formats.tables.grids import MAX_CELL, ORIGINALS_TAB, Grid, column_letter
from charsheet.formats.tables.kinds import KINDS
from charsheet.formats.tables.kinds.kind import Cell
from charsheet.formats.tables.kinds.weapons import extra_attack_cells
from charsheet.formats.tables.vocabulary.fields import FIELDS, NOTES
from charsheet.formats.tables.vocabulary.headers import field_of
from rules.catalogue.references import Named
from rules.catalogue.supplements import Supplement
from rules.catalogue.templates.template import Template
from rules.core.refusals import Refusal
from rules.core.text import Text

_UNITS = {"weight": " (kg)", "length": " (m)", "max_range": " (m)"}
_WIDE = ("name", "name_en", "name_es", NOTES, "properties", "places", "defaults", "skill")


def write_csv(supplement: Supplement, language: str, linked: bool = True) -> bytes:
    """Return a supplement's weapons as CSV, as Excel expects it in that language.

    A CSV has no tab of materials, so each weapon carries its material's quality.
    """
    separator, mark = (";", ",") if language == "es" else (",", ".")
    weapons = (supplement.complete(item) for item in supplement.items if item.kind == "weapon")
    table = _export_rows("weapon", weapons, language, linked)
    rows = ([_csv_cell(cell, mark) for cell in row] for row in table)
    text = StringIO()
    csv.writer(text, delimiter=separator).writerows(rows)
    return text.getvalue().encode("utf-8-sig")


def _csv_cell(cell: Any, mark: str) -> str:
    """Format a cell for CSV, escaping text that a spreadsheet would take for a formula."""
    if isinstance(cell, str):
        return sanitize_cell(f"'{cell}" if re.match(r"\s*[=+\-@']", cell) else cell)
    return "" if cell is None else csv_figure(cell).replace(".", mark)


def write_xlsx(supplement: Supplement, language: str, linked: bool = True) -> bytes:
    """Return a supplement as a workbook, with a tab for each kind of entry.

    If `linked`, rows are tied to their entries by an id column and by a hidden tab.
    """
    by_kind: dict[str, list[Named]] = defaultdict(list)
    for entry in all_entries(supplement):
        by_kind[kind_of(entry)].append(entry)
    workbook = Workbook(write_only=True)
    for name, kind in KINDS.items():
        if kind.blank or by_kind[name]:
            entries = (with_definitions(supplement, each) for each in by_kind[name])
            _fill_sheet(
                workbook.create_sheet(kind.tab.read(language)),
                _export_rows(name, entries, language, linked),
            )
    if linked:
        _add_originals(workbook, supplement)
    saved = BytesIO()
    workbook.save(saved)
    return saved.getvalue()


def _add_originals(workbook: Workbook, supplement: Supplement) -> None:
    """Add a hidden tab that holds the whole supplement, zipped and in Base64.

    So what has no column, such as a prerequisite, also comes into a new supplement.
    """
    hidden = workbook.create_sheet(ORIGINALS_TAB)
    hidden.sheet_state = "hidden"
    packed = b64encode(archives.pack([("supplement.json", write_supplement(supplement))])).decode()
    for at in range(0, len(packed), MAX_CELL // 2):
        hidden.append([f"#{packed[at : at + MAX_CELL // 2]}"])


def read_original(grid: Grid) -> Supplement:
    """Return the supplement as it was exported, from a workbook's hidden tab."""
    try:
        packed = b64decode("".join(row.cells[0] for row in grid.rows))
        return read_supplement(next(archives.unpack(packed))[1])
    except (ValueError, StopIteration, BadZipFile) as error:
        raise Refusal("originals_damaged") from error


def _fill_sheet(sheet: Any, rows: Iterator[list[Any]]) -> None:
    headers = next(rows)
    for column, header in enumerate(headers):
        is_wide = field_of(header) in _WIDE
        sheet.column_dimensions[column_letter(column)].width = 30 if is_wide else len(header) + 6
    sheet.freeze_panes = "B2"
    sheet.append([_text_cell(sheet, header, bold=True) for header in headers])
    for row in rows:
        sheet.append([_text_cell(sheet, x) if isinstance(x, str) else x for x in row])


def _text_cell(sheet: Any, text: str, bold: bool = False) -> Any:
    if not text:
        return None
    cell = WriteOnlyCell(sheet, sanitize_cell(text))
    # openpyxl takes text that starts with = for a formula.
    cell.data_type = "s"
    if bold:
        cell.font = Font(bold=True)
    return cell


def _export_rows(
    kind: str, entries: Iterable[Any], language: str, linked: bool
) -> Iterator[list[Any]]:
    """Yield the header, then a row for each entry and for each further attack of a weapon."""

    def read(cells: dict[str, Cell]) -> list[Any]:
        row = map(cells.get, fields)
        return [cell.read(language) if isinstance(cell, Text) else cell for cell in row]

    blank = KINDS[kind].blank or Template(name=Text())
    fields = [field for field in row_cells(blank, language) if linked or field != "id"]
    yield [FIELDS[field].header.read(language) + _UNITS.get(field, "") for field in fields]
    for entry in entries:
        yield read(row_cells(entry, language))
        for number, attack in enumerate(entry.attacks[1:] if kind == "weapon" else (), start=2):
            yield read({**extra_attack_cells(entry, attack), "id": f"{entry.id} #{number}"})
