"""Bytes to grids of cells. The format is told by the content, never by the file's name."""

import re

from charsheet.formats.decoding import is_json
from charsheet.formats.tables.grids import MAX_LINES, MAX_ROWS, Grid, nonempty_rows
from charsheet.formats.tables.readers import json_records, plain_text, web_pages
from charsheet.formats.tables.readers.markdown import read_markdown
from rules.core.refusals import Refusal

_HTML_TABLE = re.compile(r"^[ \t]*<table[\s>]", re.IGNORECASE | re.MULTILINE)


def read_grids(text: str) -> list[Grid]:
    """Return the grids in a text: JSON, HTML, Markdown, CSV or a pasted table."""
    if is_json(text):
        return json_records.read(text)
    if text.count("\n") > MAX_LINES:
        raise Refusal("table_too_long", limit=MAX_ROWS)
    is_page = text.lstrip().startswith("<") and "<table" in text.lower()
    if is_page and not plain_text.MARKDOWN_RULE.search(text):
        return web_pages.read_html(text)
    if _HTML_TABLE.search(text) and '"' not in text.partition("<")[0]:
        # Markdown may hold tables of both sorts.
        return [Grid(nonempty_rows(read_markdown(text))), *web_pages.read_html(text)]
    return [web_pages.read_cell_per_line(text) or plain_text.read(text)]
