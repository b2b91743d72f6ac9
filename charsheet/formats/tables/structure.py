"""Finding the tables in a grid: headers, and the titles and footnotes around them."""

import re
from collections.abc import Iterator
from dataclasses import dataclass, field

from charsheet.formats.tables.headers import DICE, UNITS, field_of
from charsheet.formats.tables.rows import Grid, Row, column_letter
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
        if id(row) in starts:
            yield table
            table = Table(grid.name, grid.delimited, row.cells)
        elif table.header and not table.rows and _only_units(row):
            units = dict(enumerate(row.cells))
            named = enumerate(table.header)
            table.header = tuple(f"{name} {units.get(at, '')}".strip() for at, name in named)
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


def _only_units(row: Row) -> bool:
    return not row.cells[0] and all(fold(c).strip("().[]") in UNITS for c in row.cells if c)
