"""The visible sheets of an XLSX workbook."""

import re
import warnings
from collections.abc import Callable, Iterator
from datetime import date, time, timedelta
from functools import cache, lru_cache, partial
from io import BytesIO
from itertools import islice
from typing import Any

from defusedxml.ElementTree import iterparse
from openpyxl.cell.text import Text
from openpyxl.reader.excel import ExcelReader
from openpyxl.utils.escape import unescape
from openpyxl.xml.constants import SHARED_STRINGS

from charsheet.formats.decoding import printable
from charsheet.formats.tables.grids import MAX_LINES, ORIGINALS_TAB, FormulaCell, NumericCell, Row

# The words after the digits of a number format, quoted or escaped: 0.0" lb" or 0\ \l\b.
_SUFFIX = re.compile(r'(?:[0#?]|General)((?:"[^"]*"|\\.| )+)(?:_.)?$')


def read_xlsx(content: bytes) -> Iterator[tuple[str, Iterator[Row]]]:
    """Yield the name and rows of each visible sheet, and of an export's hidden tab."""
    # openpyxl gives either a cell's formula or its result, so a sheet with formulas is read twice.
    with_results = cache(partial(_open_workbook, content, data_only=True))
    for sheet in _open_workbook(content, data_only=False).worksheets:
        if sheet.sheet_state == "visible" or sheet.title == ORIGINALS_TAB:
            yield sheet.title, _read_rows(sheet, with_results)


class _Reader(ExcelReader):
    """openpyxl's reader, but leaving escapes whole: its own makes _x005F_x000D_ a line break."""

    def read_strings(self) -> None:
        part = self.package.find(SHARED_STRINGS)  # type: ignore[no-untyped-call]
        for _, node in iterparse(self.archive.open(part.PartName[1:])) if part else ():
            if node.tag.endswith("}si"):
                self.shared_strings.append(Text.from_tree(node).content)  # type: ignore[arg-type, union-attr]
                node.clear()


def _open_workbook(content: bytes, data_only: bool) -> Any:
    with warnings.catch_warnings(action="ignore"):
        reader = _Reader(BytesIO(content), read_only=True, data_only=data_only)
        reader.read()
    return reader.wb


def _read_rows(sheet: Any, with_results: Callable[[], Any]) -> Iterator[Row]:
    """Yield a sheet's rows, taking the results of formulas from the workbook `with_results`."""
    stored = None
    for number, row in _numbered_rows(sheet):
        results = row
        if any(cell.data_type == "f" for cell in row):
            stored = stored or _numbered_rows(with_results()[sheet.title])
            results = next(cells for at, cells in stored if at == number)
        if row:
            yield Row(number, tuple(map(_read_cell, row, results)))


def _numbered_rows(sheet: Any) -> Iterator[tuple[int, Any]]:
    # The size that a sheet states is often wrong.
    sheet.reset_dimensions()
    return enumerate(islice(sheet.iter_rows(), MAX_LINES), start=1)


def _read_cell(written: Any, stored: Any) -> str:
    """Return a cell's text, from the cell as `written` and the result `stored` for it."""
    match value := stored.value:
        # A formula that came to "" is stored as text with no value.
        case None if written.data_type == "f" and stored.data_type != "str":
            return FormulaCell(written.value if isinstance(written.value, str) else "=")
        case None:
            return ""
        case bool():
            return str(value).lower()
        case int() | float():
            return NumericCell.of(value, _format_suffix(stored.number_format))
        case date() | time() | timedelta():
            return str(value).removesuffix(" 00:00:00")
    return printable(unescape(str(value)))


@lru_cache(maxsize=256)
def _format_suffix(number_format: str) -> str:
    """Return what a number format writes after the digits, such as "lb" or "%"."""
    positive = number_format[:100].partition(";")[0]
    found = _SUFFIX.search(positive)
    return re.sub(r'["\\]', "", found[1]).strip() if found else "%" * positive.endswith("%")
