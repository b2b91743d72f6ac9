"""Tables from web pages: their HTML, or a paste that came out with one cell a line."""

import re
from collections import Counter
from html.parser import HTMLParser

from charsheet.formats.tables import grids
from charsheet.formats.tables.grids import MAX_COLUMNS, Grid, Row, nonempty_rows
from charsheet.formats.tables.vocabulary.headers import DICE, field_of
from rules.core.refusals import Refusal

_HEADINGS = {f"h{level}": level for level in range(1, 7)} | {"caption": grids.CAPTION}
_WIDEST = 30
_SAMPLE_ROWS = 100


def read_html(text: str) -> list[Grid]:
    parser = _TableParser()
    try:
        parser.feed(text)
        parser.close()
    except AssertionError as error:
        # How html.parser reports a malformed declaration.
        raise Refusal("no_table") from error
    parser.end_row()
    return [Grid(nonempty_rows(parser.rows))]


class _TableParser(HTMLParser):
    """An HTML parser that collects a page's table rows and headings in `rows`."""

    def __init__(self) -> None:
        super().__init__()
        self.rows: list[Row] = []
        self._cells: list[list[str]] = []
        self._open: list[str] | None = None
        # By the id of a cell: the header or the dice that its icon stands for.
        self._labels: dict[int, str] = {}
        self._hidden = self._in_heading = self._is_first = self._has_data = False
        self._count = 0
        # For each column, how many more rows a cell above still spans.
        self._spanned: Counter[int] = Counter()

    def handle_starttag(self, tag: str, attrs: list[tuple[str, str | None]]) -> None:
        given = dict(attrs)
        if tag in ("tr", "table"):
            self.end_row()
            # A gap sets each table apart from the one before.
            self._count += tag == "table" and self._count > 0
            self._is_first |= tag == "table"
        elif tag in _HEADINGS and self._open is None:
            self.end_row()
            self._open, self._in_heading = [], True
        elif tag in ("td", "th"):
            self._has_data = tag == "td"
            self._start_cell(_parse_span(given.get("colspan")), _parse_span(given.get("rowspan")))
        elif tag in ("br", "li", "p") and self._open:
            self._open.append("\n")
        label = given.get("alt") or given.get("title") or given.get("aria-label")
        if label and self._open is not None and (field_of(label) or DICE.fullmatch(label)):
            self._labels.setdefault(id(self._open), label)
        self._hidden = self._hidden or tag in ("sup", "script", "style")

    def handle_endtag(self, tag: str) -> None:
        if tag in _HEADINGS and self._in_heading:
            self.rows.append(Row(self._count, ("".join(self._open or ()),), heading=_HEADINGS[tag]))
        if tag in ("td", "th", "table") or (tag in _HEADINGS and self._in_heading):
            self._open, self._in_heading = None, False
        if tag in ("sup", "script", "style", "td", "th"):
            self._hidden = False

    def handle_data(self, data: str) -> None:
        if self._open is not None and not self._hidden:
            grids.check_cell_length(len(self._open))
            self._open.append(re.sub(r"\s+", " ", data))

    def end_row(self) -> None:
        if self._cells:
            self._count += 1
            cells = tuple("".join(x).strip() or self._labels.get(id(x), "") for x in self._cells)
            is_header = self._is_first and not (self._has_data and re.search(r"\d", "".join(cells)))
            self.rows.append(Row(self._count, cells, is_header))
            self._is_first = False
            grids.check_row_count(len(self.rows) // 2)
            self._spanned -= Counter(self._spanned.keys())
        self._cells, self._open, self._labels = [], None, {}

    def _start_cell(self, columns: int, rows: int) -> None:
        while self._spanned[len(self._cells)]:
            self._cells.append([])
        if len(self._cells) > MAX_COLUMNS:
            raise Refusal("too_many_columns", row=self._count + 1, limit=MAX_COLUMNS)
        self._open, self._in_heading = [], False
        for index in range(columns):
            self._spanned[len(self._cells)] = rows
            self._cells.append([] if index else self._open)


def _parse_span(value: str | None) -> int:
    return max(int(value), 1) if value and re.fullmatch("[0-9]{1,2}", value) else 1


def read_cell_per_line(text: str) -> Grid | None:
    """Rebuild a table that was pasted with one cell on each line.

    Returns None unless the text opens with a column of headers.
    """
    lines = [line.strip(" ") for line in text.strip().split("\n")]
    start = _first_header(lines[:_WIDEST])
    if start is None:
        return None
    lines = lines[start:]
    if lines[0].endswith("|"):
        pieces = (line.removesuffix("|").split("|") for line in lines if line)
        readings = [[cell.strip() for cells in pieces for cell in cells]]
    else:
        lines = [line.strip() for line in lines]
        # A blank line is an empty cell in some pastes, and only spacing in others.
        readings = [[line for line in lines if line], lines, lines[::2]]
    options = [(cells, width) for cells in readings for width in _possible_widths(cells)]
    cells, width = max(options, key=lambda each: _regularity(*each), default=([], 1))
    grids.check_row_count(len(cells) // width - 1)
    if not cells or _regularity(cells, width, rows=len(cells)) < 0.8:
        raise Refusal("ragged_paste")
    chunks = (tuple(cells[at : at + width]) for at in range(0, len(cells), width))
    return Grid(nonempty_rows(Row(number, chunk) for number, chunk in enumerate(chunks, start=1)))


def _first_header(lines: list[str]) -> int | None:
    """Return the index of the first header, or None unless two fields are named one per line."""
    fields = []
    for index, line in enumerate(lines):
        cell = line.rstrip("|\t ")
        if DICE.search(cell) or re.search("[,;|\t]|  ", cell):
            break
        if field := field_of(cell):
            fields.append((index, field))
    if len({field for _, field in fields}) < 2:
        return None
    # A title such as "Weapons" above the header "Name" is no header.
    return fields[1][0] if fields[0][1] == fields[1][1] else fields[0][0]


def _possible_widths(cells: list[str]) -> list[int]:
    """Return the numbers of columns that a flat list of cells could have.

    The header holds no figure and no blank, and what follows it is not one more header.
    """
    ends = (i for i, cell in enumerate(cells[:_WIDEST]) if not cell or cell[0].isdigit())
    longest = next(ends, min(len(cells) - 1, _WIDEST))
    return [w for w in range(2, min(longest, len(cells) - 1) + 1) if not field_of(cells[w])]


def _regularity(cells: list[str], width: int, rows: int = _SAMPLE_ROWS) -> float:
    """Score, up to 1, how alike the cells of each column are at this width, in the first `rows`.

    A cell that went missing shifts all that follow, and lowers the score.
    """
    body = cells[width : rows * width + len(cells) % width]
    shares = []
    for column in range(width):
        shapes = Counter(_cell_shape(cell) for cell in body[column::width] if cell.strip("-–—"))
        shares.append(max(shapes.values()) / shapes.total() if shapes else 1)
    last_is_short = bool(len(body) % width)
    misplaced = any(not cell or DICE.match(cell) for cell in body[::width])
    return sum(shares) / width - 0.1 * last_is_short - 0.3 * misplaced


def _cell_shape(cell: str) -> str:
    return "dice" if DICE.match(cell) else "number" if cell[0].isdigit() else "words"
