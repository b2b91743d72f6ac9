"""CSV, TSV, and columns lined up with spaces."""

import csv
import re
from collections import Counter
from collections.abc import Iterator

from charsheet.formats.tables.grids import MAX_CELL, MAX_COLUMNS, Grid, Row, nonempty_rows
from charsheet.formats.tables.readers.markdown import RULE, read_markdown
from charsheet.formats.tables.vocabulary.headers import field_of
from rules.core.refusals import Refusal

_SAMPLE_LINES = 100
_SEPARATOR_HINT = re.compile(r'"?sep=([,;|\t])"?[,;\t]*\n', re.IGNORECASE)
_QUOTED_CELL = re.compile(r'(?<=[,;\t])"(?:[^"]|"")*+"(?=[,;\t\n]|$)')
MARKDOWN_RULE = re.compile(r"^(?=.*\|)(?=.*--)[> \t|:+=-]+$", re.MULTILINE)
_GAP = re.compile(r"\S+(?: \S+)*")


def read(text: str) -> Grid:
    """Read a text as a grid, by Markdown's rules or with the separator that fits it best."""
    if hint := _SEPARATOR_HINT.match(text):
        return Grid(nonempty_rows(_read_delimited(text[hint.end() :], hint[1])), delimited=True)
    # Only the first line of a quoted cell counts. The rest may be a table too.
    outer = _QUOTED_CELL.sub(lambda cell: cell[0].partition("\n")[0].rstrip('"') + '"', text)
    if MARKDOWN_RULE.search(outer):
        return Grid(nonempty_rows(read_markdown(text)))
    sample = outer[:50_000].split("\n")[:_SAMPLE_LINES]
    scores = {separator: _score_separator(sample, separator) for separator in "\t;,| "}
    separator = max(scores, key=scores.__getitem__)
    if not any(scores[separator]):
        return Grid(nonempty_rows(_read_delimited(text, "\t")))
    if separator == " ":
        return Grid(nonempty_rows(_read_aligned(text)))
    if separator == "|" and re.search(r"^ *\|.*\| *$", outer, re.MULTILINE):
        return Grid(nonempty_rows(read_markdown(text)))
    return Grid(nonempty_rows(_read_delimited(text, separator)), delimited=True)


def _score_separator(lines: list[str], separator: str) -> tuple[bool, int, int]:
    """Score a separator: by whether it gives a likely table, its headers, and its equal rows."""
    if separator == " ":
        rows = [_GAP.findall(line) for line in lines]
    else:
        rows = [next(csv.reader([line], delimiter=separator), []) for line in lines]
    split = [row for row in rows if len(row) > 1]
    headers = max((len({field_of(cell) for cell in row} - {None}) for row in split), default=0)
    alike = max(Counter(map(len, split)).values(), default=0)
    # A list of names with a comma in one or two of them is still one column.
    if not headers and alike * 2 < sum(bool(row) for row in rows):
        return False, 0, 0
    # A text with many commas or spaces in it must not make a table too wide.
    is_headed = bool(split) and all(map(field_of, split[0][:2]))
    return is_headed or 1 < max(map(len, rows)) <= MAX_COLUMNS, headers, alike


def _read_delimited(text: str, separator: str) -> Iterator[Row]:
    # Text that is copied from a page has no quoting, and may hold quotation marks.
    is_copied = separator == "\t" and '"\t' not in text and '"\n' not in f"{text}\n"
    lines = [f"{line}\n" for line in text.split("\n")]
    quote = None if is_copied else '"'
    reader = csv.reader(lines, delimiter=separator, skipinitialspace=True, quotechar=quote)
    start = 0
    try:
        for number, cells in enumerate(reader, start=1):
            written, start = "".join(lines[start : reader.line_num]), reader.line_num
            # A stray quotation mark swallows the lines after it.
            if any('"{}"'.format(x.replace('"', '""')) not in written for x in cells if "\n" in x):
                raise Refusal("open_quote", row=number)
            yield Row(number, tuple(cells))
    except csv.Error as error:
        raise Refusal("cell_too_long", limit=MAX_CELL) from error


def _read_aligned(text: str) -> Iterator[Row]:
    """Yield the rows of a table lined up with spaces.

    In a row with cells missing, each cell goes under the nearest header.
    """
    starts: list[int] = []
    for number, line in enumerate(text.split("\n"), start=1):
        found = [] if RULE.fullmatch(line) else list(_GAP.finditer(line))
        cells = [each[0] for each in found]
        if len({field_of(cell) for cell in cells} - {None}) > 1:
            starts = [each.start() for each in found]
        elif 1 < len(cells) < len(starts):
            cells = [""] * len(starts)
            for each in found:
                nearest = min(starts, key=lambda start: abs(start - each.start()))
                cells[starts.index(nearest)] += f" {each[0]}"
        yield Row(number, tuple(cells))
