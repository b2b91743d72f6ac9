"""One small table, and the ways in which people save it."""

import csv
import json
import zipfile
from html import escape
from io import BytesIO, StringIO

from openpyxl import Workbook, load_workbook

from charsheet.formats.preview import Choices
from charsheet.supplements.services import importing
from rules.catalogue.supplements import Supplement
from rules.core.text import Text


def read(content, supplement=None, **choices):
    content = content.encode() if isinstance(content, str) else content
    return importing.read_preview(
        content, supplement or Supplement(name=Text("Test")), Choices(**choices)
    )


def delimited(rows, separator=",", **dialect):
    text = StringIO()
    csv.writer(text, delimiter=separator, **dialect).writerows(rows)
    return text.getvalue()


def markdown(rows):
    lines = [rows[0], [":---"] * len(rows[0]), *rows[1:]]
    return "## Armas\n\nAlgo de texto, con comas.\n\n" + "".join(
        f"| {' | '.join(r)} |\n" for r in lines
    )


def html(rows):
    cells = ("".join(f"<td><span>{escape(cell)}</span></td>" for cell in row) for row in rows)
    return (
        "<html><h1>Armas</h1><table>" + "".join(f"<tr>{row}</tr>\n" for row in cells) + "</table>"
    )


def records(rows):
    return json.dumps({"armas": [dict(zip(rows[0], row, strict=True)) for row in rows[1:]]})


def xlsx(*sheets, **tabs):
    workbook, saved = Workbook(), BytesIO()
    for title, rows in (*((None, each) for each in sheets), *tabs.items()):
        sheet = workbook.create_sheet(title)
        for row in rows:
            sheet.append(row)
    workbook.save(saved)
    return saved.getvalue()


def ods_cell(value):
    return f"<table:table-cell><text:p>{escape(value)}</text:p></table:table-cell>"


def ods(rows):
    padding = '<table:table-cell table:number-columns-repeated="16000"/>'
    body = "".join(
        f"<table:table-row>{''.join(map(ods_cell, r))}{padding}</table:table-row>" for r in rows
    )
    body += f'<table:table-row table:number-rows-repeated="1048000">{padding}</table:table-row>'
    return ods_of(f"<table:table>{body}</table:table>")


def ods_of(body):
    prefixes = ("office", "style", "table", "text")
    spaces = " ".join(
        f'xmlns:{p}="urn:oasis:names:tc:opendocument:xmlns:{p}:1.0"' for p in prefixes
    )
    content = f"<office:document {spaces}>{body}</office:document>"
    return zipped("content.xml", content)


def zipped(name, content):
    saved = BytesIO()
    with zipfile.ZipFile(saved, "w", zipfile.ZIP_DEFLATED, compresslevel=1) as archive:
        archive.writestr(name, content)
    return saved.getvalue()


def edited(content, tab, name, **cells):
    """An exported workbook, with some cells of one row changed. Each goes by its header."""
    workbook, saved = load_workbook(BytesIO(content)), BytesIO()
    headers, *rows = workbook[tab].iter_rows()
    row = next(row for row in rows if row[0].value == name)
    for header, value in cells.items():
        at = next(
            n for n, each in enumerate(headers) if each.value.startswith(header.replace("_", " "))
        )
        row[at].value = value
    workbook.save(saved)
    return saved.getvalue()
