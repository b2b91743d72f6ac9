"""A supplement as a workbook that imports again, and its weapons as CSV."""

import csv
import re
from collections.abc import Iterable, Iterator
from io import BytesIO, StringIO
from itertools import zip_longest
from typing import Any

from openpyxl import Workbook
from openpyxl.cell import WriteOnlyCell
from openpyxl.styles import Font
from openpyxl.utils import get_column_letter

from charsheet.formats.decoding import printable
from charsheet.formats.preview import kind_of
from charsheet.formats.supplement_file import pack_supplement
from charsheet.formats.tables.entries.exported_rows import csv_figure, export_rows
from charsheet.formats.tables.grids import CONTINUED, ORIGINALS_TAB
from charsheet.formats.tables.kinds import KINDS
from charsheet.formats.tables.vocabulary.fields import HEADERS
from rules.catalogue.supplements import Supplement
from rules.catalogue.templates.template import Template
from rules.core.text import Text

_UNITS = {"weight": " (kg)", "length": " (m)", "max_range": " (m)"}
_WIDEST = 30
# The characters of a text that go in one cell. Excel takes 32,767, and escapes may double them.
_PIECE = 15_000
# A spreadsheet reads _x000D_ as one character, unless its underscore is escaped in the same way.
_ESCAPE = re.compile("_(?=x[0-9A-Fa-f]{1,4}_)")


def write_csv(supplement: Supplement, language: str, linked: bool = True) -> bytes:
    """Return a supplement's weapons as CSV, as Excel expects it in that language.

    A CSV has no tab of materials, so each weapon carries its material's quality.
    """
    separator, mark = (";", ",") if language == "es" else (",", ".")
    weapons = (supplement.complete(item) for item in supplement.items if item.kind == "weapon")
    table = _export_table(supplement, "weapon", weapons, language, linked)
    rows = ([_csv_cell(cell, mark) for cell in row] for row in table)
    text = StringIO()
    csv.writer(text, delimiter=separator).writerows(rows)
    return text.getvalue().encode("utf-8-sig")


def _csv_cell(cell: Any, mark: str) -> str:
    """Format a cell for CSV, escaping text that a spreadsheet would take for a formula."""
    if isinstance(cell, str):
        return printable(f"'{cell}" if re.match(r"\s*[=+\-@']", cell) else cell)
    return "" if cell is None else csv_figure(cell).replace(".", mark)


def write_xlsx(supplement: Supplement, language: str, linked: bool = True) -> bytes:
    """Return a supplement as a workbook, with a tab for each kind of entry.

    If `linked`, rows are tied to their entries by an id column and by a hidden tab.
    """
    workbook = Workbook(write_only=True)
    for name, kind in KINDS.items():
        entries = [each for each in supplement.contents if kind_of(each) == name]
        if kind.blank or entries:
            rows = _export_table(supplement, name, entries, language, linked)
            _fill_sheet(workbook.create_sheet(kind.tab.read(language)), rows)
    if linked:
        # So what has no column, such as a prerequisite, also comes into a new supplement.
        hidden, packed = workbook.create_sheet(ORIGINALS_TAB), pack_supplement(supplement)
        hidden.sheet_state = "hidden"
        for at in range(0, len(packed), _PIECE):
            hidden.append([f"#{packed[at : at + _PIECE]}"])
    saved = BytesIO()
    workbook.save(saved)
    return saved.getvalue()


def _fill_sheet(sheet: Any, table: Iterator[list[Any]]) -> None:
    headers, *rows = table
    for at, cells in enumerate(zip(headers, *rows, strict=True), start=1):
        longest = max(len(str(cell)) for cell in cells)
        sheet.column_dimensions[get_column_letter(at)].width = min(longest + 6, _WIDEST)
    sheet.freeze_panes = "B2"
    sheet.append([_text_cell(sheet, header, bold=True) for header in headers])
    for row in rows:
        sheet.append([_text_cell(sheet, x) if isinstance(x, str) else x for x in row])


def _text_cell(sheet: Any, text: str, bold: bool = False) -> Any:
    if not text:
        return None
    cell = WriteOnlyCell(sheet, _ESCAPE.sub("_x005F_", printable(text)))
    # openpyxl takes text that starts with = for a formula.
    cell.data_type = "s"
    if bold:
        cell.font = Font(bold=True)
    return cell


def _export_table(
    supplement: Supplement, kind: str, entries: Iterable[Any], language: str, linked: bool
) -> Iterator[list[Any]]:
    """Yield the header and the rows of one kind. A long text goes on in further columns."""
    (blank,) = export_rows(supplement, KINDS[kind].blank or Template(name=Text()), language)
    rows = [row for entry in entries for row in export_rows(supplement, entry, language)]
    columns: list[Iterable[Any]] = []
    for field in (field for field in blank if linked or field != "id"):
        header = HEADERS[field].read(language) + _UNITS.get(field, "")
        cells = (row.get(field) for row in rows)
        pieces = [_cut(x.read(language) if isinstance(x, Text) else x) for x in cells]
        headers = [header, *[CONTINUED] * (max(map(len, pieces), default=1) - 1)]
        columns += zip_longest(headers, *pieces)
    return map(list, zip(*columns, strict=True))


def _cut(cell: Any) -> list[Any]:
    """Cut a text into pieces that a cell can hold, with a mark on both sides of each cut."""
    if not isinstance(cell, str) or len(cell) <= _PIECE:
        return [cell]
    first, *others = _cut(cell[_PIECE:])
    return [cell[:_PIECE] + CONTINUED, CONTINUED + first, *others]
