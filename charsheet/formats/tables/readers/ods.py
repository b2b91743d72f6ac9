"""The visible sheets of an ODS workbook, from its XML."""

import re
import zipfile
from collections.abc import Iterator
from xml.etree.ElementTree import Element

from defusedxml.ElementTree import iterparse

from charsheet.formats.tables.grids import MAX_COLUMNS, ORIGINALS_TAB, FormulaCell, NumericCell, Row

_TABLE = "{urn:oasis:names:tc:opendocument:xmlns:table:1.0}"
_OFFICE = "{urn:oasis:names:tc:opendocument:xmlns:office:1.0}"
_STYLE = "{urn:oasis:names:tc:opendocument:xmlns:style:1.0}"
_TEXT = "{urn:oasis:names:tc:opendocument:xmlns:text:1.0}"


def read_ods(archive: zipfile.ZipFile) -> Iterator[tuple[str, Iterator[Row]]]:
    """Yield the name and rows of each visible sheet, and of an export's hidden tab."""
    events = iterparse(archive.open("content.xml"), ("start", "end"))
    hiding: set[str] = set()
    for event, element in events:
        if event == "end" and element.tag == f"{_STYLE}style":
            if any(each.get(f"{_TABLE}display") == "false" for each in element):
                hiding.add(element.get(f"{_STYLE}name", ""))
        elif event == "end" and element.tag == f"{_TABLE}table-row":
            element.clear()
        elif event == "start" and element.tag == f"{_TABLE}table":
            name = element.get(f"{_TABLE}name", "")
            if element.get(f"{_TABLE}style-name") not in hiding or name == ORIGINALS_TAB:
                yield name, _read_rows(events)


def _read_rows(events: Iterator[tuple[str, Element]]) -> Iterator[Row]:
    number = 1
    for event, element in events:
        if event == "end" and element.tag == f"{_TABLE}table":
            return
        if event == "end" and element.tag == f"{_TABLE}table-row":
            cells = _read_cells(element)
            repeats = int(element.get(f"{_TABLE}number-rows-repeated", 1))
            if any(cell.strip() for cell in cells):
                yield from (Row(number + each, cells) for each in range(repeats))
            number += repeats
            element.clear()


def _read_cells(row: Element) -> tuple[str, ...]:
    cells: list[str] = []
    for cell in row:
        repeats = int(cell.get(f"{_TABLE}number-columns-repeated", 1))
        cells += [_read_cell(cell)] * min(repeats, MAX_COLUMNS + 1)
    return tuple(cells)


def _read_cell(cell: Element) -> str:
    for tag, gap in (("s", " "), ("tab", " "), ("line-break", "\n")):
        for each in cell.iter(_TEXT + tag):
            each.text = gap
    lines = ["".join(line.itertext()) for line in cell.findall(f"{_TEXT}p")]
    shown = "\n".join(lines)
    if number := cell.get(f"{_OFFICE}value"):
        # What the cell shows has its number format applied.
        suffix = re.search(r"\d(\D+)$", shown[:100])
        return NumericCell.of(float(number), suffix[1].strip() if suffix else "")
    formula = cell.get(f"{_TABLE}formula")
    if formula and not lines and not cell.get(f"{_OFFICE}value-type"):
        return FormulaCell(formula.removeprefix("of:"))
    return cell.get(f"{_OFFICE}date-value") or shown
