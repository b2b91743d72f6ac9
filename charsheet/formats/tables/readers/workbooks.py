"""XLSX and ODS, a row at a time.

python-calamine would read both, but it lays a sheet out whole before any limit can be checked:
a workbook of 5 KB with one cell at XFD5000 takes gigabytes, and aborts the process.
"""

import zipfile
from collections.abc import Iterator
from io import BytesIO

from charsheet.formats.tables.grids import ORIGINALS_TAB, Grid, Row, check_row_count
from charsheet.formats.tables.readers.ods import read_ods
from charsheet.formats.tables.readers.xlsx import read_xlsx
from rules.core.refusals import Refusal

MAX_UNPACKED_MEGABYTES = 100


def read(content: bytes) -> list[Grid]:
    try:
        with zipfile.ZipFile(BytesIO(content)) as archive:
            # zipfile never unpacks more than a member says that it holds.
            if sum(each.file_size for each in archive.infolist()) > MAX_UNPACKED_MEGABYTES * 2**20:
                raise Refusal("workbook_too_large", megabytes=MAX_UNPACKED_MEGABYTES)
            is_ods = "content.xml" in archive.namelist()
            sheets = _collect_sheets(read_ods(archive) if is_ods else read_xlsx(content))
    except Refusal:
        raise
    except Exception as error:
        # A damaged file can fail anywhere in zipfile, zlib, expat or openpyxl.
        raise Refusal("bad_workbook") from error
    several = sum(tab != ORIGINALS_TAB for tab, _ in sheets) > 1
    return [Grid(rows, tab if several else "", tab=tab) for tab, rows in sheets]


def _collect_sheets(sheets: Iterator[tuple[str, list[Row]]]) -> list[tuple[str, list[Row]]]:
    """Return the non-empty sheets. Refuse as soon as they have too many rows in all."""
    kept, count = [], 0
    for name, rows in sheets:
        check_row_count(count := count + len(rows[50:]))
        kept += [(name, rows)] if rows else []
    return kept
