"""Finding the tables in a grid: headers, and the titles and footnotes around them."""

import re
from collections.abc import Iterator
from dataclasses import dataclass, field
from itertools import zip_longest

from charsheet.formats.tables.headers import DICE, UNITS, field_of
from charsheet.formats.tables.rows import Grid, Row, column_letter
from charsheet.formats.tables.words import is_empty
from rules.text import fold


@dataclass
class Table:
    sheet: str
    delimited: bool
    # Empty for a table that has no header.
    header: tuple[str, ...]
    rows: list[Row] = field(default_factory=list)

    @property
    def width(self) -> int:
        if self.delimited and self.header:
            return len(self.header)
        used = (
            max((index + 1 for index, cell in enumerate(cells) if cell), default=0)
            for cells in (self.header, *(row.cells for row in self.rows))
        )
        return max(used)

    def example(self, column: int) -> str:
        cells = (
            row.cells[column]
            for row in self.rows[:20]
            if any(row.cells[1:]) and column < len(row.cells)
        )
        return next(filter(None, cells), "")

    def label(self, column: int) -> str:
        named = column < len(self.header) and " ".join(self.header[column].strip("*_").split())
        return named[:80] if named else column_letter(column)


def find_tables(grids: list[Grid]) -> list[Table]:
    tables: list[Table] = []
    for table in (table for grid in grids for table in _tables(grid) if table.rows):
        # A header that is repeated on each page, or under each heading, opens nothing new.
        if tables and (tables[-1].sheet, tables[-1].header) == (table.sheet, table.header):
            tables[-1].rows += table.rows
        else:
            tables.append(table)
    return tables


def _tables(grid: Grid) -> Iterator[Table]:
    one_column = all(sum(map(bool, row.cells)) == 1 for row in grid.rows)
    headers = [row for row in grid.rows if _is_header(row, one_column)] or _unknown_header(grid)
    starts = {id(row) for row in headers}
    table = Table(grid.name, grid.delimited, ())
    for row in grid.rows:
        if id(row) in starts or (table.rows and _opens_another_table(row, table.rows[-1], table)):
            yield table
            table = Table(grid.name, grid.delimited, row.cells)
        elif table.header and not table.rows and _is_subheader(row):
            table.header = _with_subheader(table.header, row.cells)
        elif table.header or table.rows or not _is_title(row, bool(headers), one_column):
            table.rows.append(row)
    yield table


def _is_header(row: Row, one_column: bool) -> bool:
    cells = [cell for cell in row.cells if cell]
    if any(DICE.match(cell) or re.fullmatch(r"[\d.,]+", cell) for cell in cells):
        return False
    fields = set(map(field_of, cells)) - {None}
    if one_column:
        return fields == {"name"}
    if len(cells) < 2:
        return False
    return row.marked or len(fields) > 2 or (len(fields) == 2 and bool({"name", "damage"} & fields))


def _unknown_header(grid: Grid) -> list[Row]:
    """A first full row that is all words is a header, above figures or with a word we know."""
    widest = max((sum(map(bool, row.cells)) for row in grid.rows), default=0)
    full = [row for row in grid.rows if sum(map(bool, row.cells)) > max(widest // 2, 1)]
    if not full or _has_figures(full[0]):
        return []
    known = any(map(field_of, full[0].cells))
    return full[:1] if known or any(map(_has_figures, full[1:4])) else []


def _has_figures(row: Row) -> bool:
    return any(cell[:1].isdigit() or DICE.match(cell) for cell in row.cells)


def _is_title(row: Row, header_follows: bool, one_column: bool) -> bool:
    if header_follows:
        return not any(DICE.match(cell) for cell in row.cells[1:])
    return not one_column and sum(map(bool, row.cells)) == 1


def _is_subheader(row: Row) -> bool:
    """Units, or "short" and "long" under one "range"."""
    return (
        not row.cells[0]
        and not _has_figures(row)
        and (sum(map(bool, row.cells)) > 1 or _is_unit(row))
    )


def _is_unit(row: Row) -> bool:
    return any(fold(cell).strip("().[]") in UNITS for cell in row.cells)


def _with_subheader(header: tuple[str, ...], below: tuple[str, ...]) -> tuple[str, ...]:
    merged, spanning = [], ""
    for above, under in zip_longest(header, below, fillvalue=""):
        spanning = above or spanning
        merged.append(f"{spanning} {under}".strip() if under else above)
    return tuple(merged)


def _opens_another_table(row: Row, above: Row, table: Table) -> bool:
    """A row of nothing but words, after a gap, in a table whose rows hold figures."""
    set_apart = row.number > above.number + 1 or sum(map(bool, above.cells)) == 1
    words = [cell for cell in row.cells if cell]
    if (
        not set_apart
        or len(words) < 2
        or _has_figures(row)
        or not any(map(_has_figures, table.rows))
    ):
        return False
    return any(map(field_of, words[1:])) and not any(map(is_empty, words))
