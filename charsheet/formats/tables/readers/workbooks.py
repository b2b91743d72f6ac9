"""XLSX and ODS, a row at a time.

python-calamine would read both, but it lays a sheet out whole before any limit can be checked:
a workbook of 5 KB with one cell at XFD5000 takes gigabytes, and aborts the process.
"""

import warnings
import zipfile
from collections.abc import Iterator
from datetime import date, time, timedelta
from io import BytesIO
from xml.etree.ElementTree import Element

import openpyxl
from defusedxml.ElementTree import iterparse

from charsheet.formats.tables.rows import (
    MAX_COLUMNS,
    MAX_LINES,
    Exact,
    Grid,
    Row,
    check_row_count,
    filled,
)
from rules.refusals import Refusal

MAX_UNPACKED_MEGABYTES = 100

_TABLE = "{urn:oasis:names:tc:opendocument:xmlns:table:1.0}"
_OFFICE = "{urn:oasis:names:tc:opendocument:xmlns:office:1.0}"
_TEXT = "{urn:oasis:names:tc:opendocument:xmlns:text:1.0}"


def read(content: bytes) -> list[Grid]:
    try:
        with zipfile.ZipFile(BytesIO(content)) as archive:
            # zipfile never unpacks more than a member says that it holds.
            if sum(each.file_size for each in archive.infolist()) > MAX_UNPACKED_MEGABYTES * 2**20:
                raise Refusal("workbook_too_large", megabytes=MAX_UNPACKED_MEGABYTES)
            is_ods = "content.xml" in archive.namelist()
            sheets = _limited(_ods_sheets(archive) if is_ods else _xlsx_sheets(content))
    except Refusal:
        raise
    except Exception as error:
        # A damaged file can fail anywhere in zipfile, zlib, expat or openpyxl.
        raise Refusal("bad_workbook") from error
    return [Grid(rows, name if len(sheets) > 1 else "") for name, rows in sheets]


def _limited(sheets: Iterator[tuple[str, list[Row]]]) -> list[tuple[str, list[Row]]]:
    kept, count = [], 0
    for name, rows in sheets:
        check_row_count(count := count + len(rows[50:]))
        kept += [(name, rows)] if rows else []
    return kept


def _xlsx_sheets(content: bytes) -> Iterator[tuple[str, list[Row]]]:
    with warnings.catch_warnings(action="ignore"):
        workbook = openpyxl.load_workbook(BytesIO(content), read_only=True, data_only=True)
    for sheet in workbook.worksheets:
        if sheet.sheet_state == "visible":
            # The size that a sheet states is often wrong.
            sheet.reset_dimensions()
            values = zip(range(1, MAX_LINES + 1), sheet.iter_rows(values_only=True), strict=False)
            yield sheet.title, filled(Row(n, tuple(map(_cell, row))) for n, row in values if row)


def _cell(value: object) -> str:
    match value:
        case None:
            return ""
        case bool():
            return str(value).lower()
        case int() | float():
            return Exact.of(value)
        case date() | time() | timedelta():
            return str(value).removesuffix(" 00:00:00")
    return str(value)


def _ods_sheets(archive: zipfile.ZipFile) -> Iterator[tuple[str, list[Row]]]:
    events = iterparse(archive.open("content.xml"), ("start", "end"))
    for event, element in events:
        if event == "start" and element.tag == f"{_TABLE}table":
            yield element.get(f"{_TABLE}name", ""), filled(_ods_rows(events))


def _ods_rows(events: Iterator[tuple[str, Element]]) -> Iterator[Row]:
    number = 1
    for event, element in events:
        if event == "end" and element.tag == f"{_TABLE}table":
            return
        if event == "end" and element.tag == f"{_TABLE}table-row":
            cells = _ods_cells(element)
            repeats = int(element.get(f"{_TABLE}number-rows-repeated", 1))
            if any(cell.strip() for cell in cells):
                yield from (Row(number + each, cells) for each in range(repeats))
            number += repeats
            element.clear()


def _ods_cells(row: Element) -> tuple[str, ...]:
    cells: list[str] = []
    for cell in row:
        repeats = int(cell.get(f"{_TABLE}number-columns-repeated", 1))
        cells += [_ods_cell(cell)] * min(repeats, MAX_COLUMNS + 1)
    return tuple(cells)


def _ods_cell(cell: Element) -> str:
    if number := cell.get(f"{_OFFICE}value"):
        return Exact.of(float(number))
    if day := cell.get(f"{_OFFICE}date-value"):
        return day
    for space in (*cell.iter(f"{_TEXT}s"), *cell.iter(f"{_TEXT}line-break")):
        space.text = " "
    return "\n".join("".join(line.itertext()) for line in cell.findall(f"{_TEXT}p"))
