"""XLSX and ODS, a row at a time.

python-calamine would read both, but it lays a sheet out whole before any limit can be checked:
a workbook of 5 KB with one cell at XFD5000 takes gigabytes, and aborts the process.
"""

import zipfile
from io import BytesIO

from charsheet.formats.tables import grids
from charsheet.formats.tables.grids import MAX_ROWS, ORIGINALS_TAB, Grid
from charsheet.formats.tables.readers.ods import read_ods
from charsheet.formats.tables.readers.xlsx import read_xlsx
from rules.catalogue.supplements import LISTS
from rules.core import limits
from rules.core.refusals import Refusal

MAX_UNPACKED_MEGABYTES = 100
MAX_EXPORTED_ROWS = len(LISTS) * limits.ENTRIES


def read_workbook(content: bytes) -> list[Grid] | None:
    """Return the grids of an XLSX or ODS file, or None for a file that may be text."""
    if content.startswith(b"\xd0\xcf\x11\xe0"):
        raise Refusal("old_workbook")
    if content.startswith(b"%PDF"):
        raise Refusal("pdf_file")
    if not content.startswith(b"PK\x03\x04"):
        return None
    sheets, count = [], 0
    try:
        with zipfile.ZipFile(BytesIO(content)) as archive:
            # zipfile never unpacks more than a member says that it holds.
            if sum(each.file_size for each in archive.infolist()) > MAX_UNPACKED_MEGABYTES * 2**20:
                raise Refusal("workbook_too_large", megabytes=MAX_UNPACKED_MEGABYTES)
            is_ods = "content.xml" in archive.namelist()
            tabs = archive.read("content.xml" if is_ods else "xl/workbook.xml")
            # An export is as long as its supplement.
            most = MAX_EXPORTED_ROWS if f'name="{ORIGINALS_TAB}"'.encode() in tabs else MAX_ROWS
            for tab, rows in read_ods(archive) if is_ods else read_xlsx(content):
                kept = grids.nonempty_rows(rows, most)
                grids.check_row_count(count := count + len(kept[50:]), most)
                sheets += [(tab, kept)] if kept else []
    except Refusal:
        raise
    except Exception as error:
        # A damaged file can fail anywhere in zipfile, zlib, expat or openpyxl.
        raise Refusal("bad_workbook") from error
    several = sum(tab != ORIGINALS_TAB for tab, _ in sheets) > 1
    return [Grid(rows, tab if several else "", tab=tab) for tab, rows in sheets]
