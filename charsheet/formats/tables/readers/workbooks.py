"""XLSX and ODS, a row at a time.

python-calamine would read both, but it lays a sheet out whole before any limit can be checked:
a workbook of 5 KB with one cell at XFD5000 takes gigabytes, and aborts the process.
"""

import zipfile
from collections.abc import Iterator
from io import BytesIO

from charsheet.formats.tables.grids import ORIGINALS_TAB, Grid, Row, check_row_count
from charsheet.formats.tables.readers.ods import ods_sheets
from charsheet.formats.tables.readers.xlsx import xlsx_sheets
from rules.core.refusals import Refusal

MAX_UNPACKED_MEGABYTES = 100


def read(content: bytes) -> list[Grid]:
    try:
        with zipfile.ZipFile(BytesIO(content)) as archive:
            # zipfile never unpacks more than a member says that it holds.
            if sum(each.file_size for each in archive.infolist()) > MAX_UNPACKED_MEGABYTES * 2**20:
                raise Refusal("workbook_too_large", megabytes=MAX_UNPACKED_MEGABYTES)
            is_ods = "content.xml" in archive.namelist()
            sheets = _limited(ods_sheets(archive) if is_ods else xlsx_sheets(content))
    except Refusal:
        raise
    except Exception as error:
        # A damaged file can fail anywhere in zipfile, zlib, expat or openpyxl.
        raise Refusal("bad_workbook") from error
    several = sum(tab != ORIGINALS_TAB for tab, _ in sheets) > 1
    return [Grid(rows, tab if several else "", tab=tab) for tab, rows in sheets]


def _limited(sheets: Iterator[tuple[str, list[Row]]]) -> list[tuple[str, list[Row]]]:
    """Return the non-empty sheets. Refuse as soon as they have too many rows in all."""
    kept, count = [], 0
    for name, rows in sheets:
        check_row_count(count := count + len(rows[50:]))
        kept += [(name, rows)] if rows else []
    return kept
