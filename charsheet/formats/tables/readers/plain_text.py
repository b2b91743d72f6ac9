"""CSV, TSV, Markdown, and columns lined up with spaces."""

import csv
import html
import re
from collections import Counter
from collections.abc import Iterator
from io import StringIO
from itertools import pairwise

from charsheet.formats.tables.headers import field_of
from charsheet.formats.tables.rows import MAX_CELL, Grid, Row, check_cell_length, filled
from rules.refusals import Refusal

_SAMPLE_LINES = 100
_SEPARATOR_HINT = re.compile(r'"?sep=([,;|\t])"?[,;\t]*\n', re.IGNORECASE)
_RULE = re.compile(r"[\s|:+=]*-[\s|:+=-]*")
_PIPE = re.compile(r"(?<!\\)\|")
_GAP = re.compile(r"\S+(?: \S+)*")
_MARKUP = (
    (re.compile(r"\[\[(?:[^\[\]|]*\|)?([^\[\]]*)\]\]"), r"\1"),
    (re.compile(r"\[([^\[\]]*)\]\([^()]*\)"), r"\1"),
    (re.compile(r"<br\s*/?>", re.IGNORECASE), "\n"),
    (re.compile(r"<sup>[^<]*</sup>|`"), ""),
    (re.compile(r"\\([|*_\[\]])"), r"\1"),
)


def read(text: str) -> Grid:
    if hint := _SEPARATOR_HINT.match(text):
        return Grid(_delimited(text[hint.end() :], hint[1]), delimited=True)
    sample = text[:50_000].split("\n")[:_SAMPLE_LINES]
    if any("|" in line and "--" in line and _RULE.fullmatch(line) for line in sample):
        return Grid(filled(_markdown(text)))
    separator = max("\t;,| ", key=lambda each: _fit(sample, each))
    if _fit(sample, separator) == (0, 0):
        return Grid(_delimited(text, "\t"))
    if separator == "|":
        return Grid(filled(_markdown(text)))
    if separator == " ":
        return Grid(filled(_aligned(text)))
    return Grid(_delimited(text, separator), delimited=True)


def _fit(lines: list[str], separator: str) -> tuple[int, int]:
    """How well a separator splits the lines: headers recognised, then rows of one width."""
    if separator == " ":
        rows = [_GAP.findall(line) for line in lines]
    else:
        rows = [next(csv.reader([line], delimiter=separator), []) for line in lines]
    split = [row for row in rows if len(row) > 1]
    headers = max((len({field_of(cell) for cell in row} - {None}) for row in split), default=0)
    alike = max(Counter(map(len, split)).values(), default=0)
    # A list of names with a comma in one or two of them is still one column.
    if not headers and alike * 2 < sum(bool(row) for row in rows):
        return 0, 0
    return headers, alike


def _delimited(text: str, separator: str) -> list[Row]:
    def rows(**dialect: bool | int) -> list[Row]:
        reader = csv.reader(StringIO(text), delimiter=separator, skipinitialspace=True, **dialect)  # type: ignore[arg-type]
        return filled(Row(n, tuple(cells)) for n, cells in enumerate(reader, start=1) if cells)

    try:
        return rows(strict=True)
    except csv.Error:
        pass
    try:
        # Text copied from a page is not quoted at all, and may hold quotation marks.
        lenient = rows(quoting=csv.QUOTE_NONE) if separator == "\t" else rows()
    except csv.Error as error:
        raise Refusal("cell_too_long", limit=MAX_CELL) from error
    for row in lenient:
        if any("\n" in cell or (row is lenient[-1] and separator in cell) for cell in row.cells):
            raise Refusal("open_quote", row=row.number)
    return lenient


def _markdown(text: str) -> Iterator[Row]:
    lines = [line.strip().removeprefix(">").strip() for line in text.split("\n")]
    for number, (line, following) in enumerate(pairwise([*lines, ""]), start=1):
        if "|" in line and not _RULE.fullmatch(line):
            check_cell_length(max(map(len, line.split("|"))))
            cells = _PIPE.split(_MARKUP[0][0].sub(r"\1", line).removeprefix("|"))
            marked = "--" in following and bool(_RULE.fullmatch(following))
            yield Row(number, tuple(map(_without_markup, cells)), marked)


def _without_markup(cell: str) -> str:
    for pattern, replacement in _MARKUP:
        cell = pattern.sub(replacement, cell)
    return html.unescape(cell)


def _aligned(text: str) -> Iterator[Row]:
    """A row with gaps in it has each cell put under the header that it is nearest to."""
    starts: list[int] = []
    for number, line in enumerate(text.split("\n"), start=1):
        found = [] if _RULE.fullmatch(line) else list(_GAP.finditer(line))
        cells = [each[0] for each in found]
        if len({field_of(cell) for cell in cells} - {None}) > 1:
            starts = [each.start() for each in found]
        elif 1 < len(cells) < len(starts):
            cells = [""] * len(starts)
            for each in found:
                nearest = min(starts, key=lambda start: abs(start - each.start()))
                cells[starts.index(nearest)] += f" {each[0]}"
        yield Row(number, tuple(cells))
