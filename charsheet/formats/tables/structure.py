"""Finding the tables in a grid: headers, and the titles and footnotes around them."""

import re
from collections.abc import Iterator
from dataclasses import dataclass, field, replace
from functools import cached_property
from itertools import zip_longest

from charsheet.formats.tables.cells.skills import difficulty_in
from charsheet.formats.tables.headers import DICE, UNITS, field_of
from charsheet.formats.tables.kind_words import kind_named
from charsheet.formats.tables.rows import Grid, Row, column_letter
from charsheet.formats.tables.transposing import upright
from charsheet.formats.tables.words import is_empty
from rules.text import fold

_SAMPLE = 200


@dataclass
class Table:
    sheet: str
    delimited: bool
    # Empty for a table that has no header.
    header: tuple[str, ...]
    rows: list[Row] = field(default_factory=list)
    tab: str = ""
    # The heading above it, if that names a kind of entry.
    title: str = ""
    # Whether it had an entry in each column.
    turned: bool = False

    @cached_property
    def width(self) -> int:
        if self.delimited and self.header:
            return len(self.header)
        used = (
            max((index + 1 for index, cell in enumerate(cells) if cell), default=0)
            for cells in (self.header, *(row.cells for row in self.rows))
        )
        return max(used)

    def sample(self, column: int) -> list[str]:
        """Its first cells that say anything."""
        cells = (row.cells[column] for row in self.rows[:_SAMPLE] if column < len(row.cells))
        return [cell for cell in cells if not is_empty(cell)]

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
        if tables and _goes_on(tables[-1], table):
            tables[-1].rows += table.rows
        else:
            tables.append(table)
    return tables


def _goes_on(above: Table, table: Table) -> bool:
    """A header that is repeated on each page, or under each heading, opens nothing new."""
    same_header = (above.sheet, above.tab, above.header) == (table.sheet, table.tab, table.header)
    kind = kind_named(table.title)
    # Under one heading the traits are advantages, and under the next disadvantages.
    return same_header and kind in ("", kind_named(above.title)) and kind != "trait"


def _tables(grid: Grid) -> Iterator[Table]:
    def start(header: tuple[str, ...], title: str = "", turned: bool = False) -> Table:
        return Table(grid.name, grid.delimited, header, tab=grid.tab, title=title, turned=turned)

    first = grid.rows[0].cells if grid.rows else ()
    if "id" in map(field_of, first):
        # One of our own exports is one table, whatever its rows look like.
        yield replace(start(first), rows=grid.rows[1:])
        return
    rows = upright(grid.rows)
    body = [row for row in rows if not row.heading]
    one_column = all(sum(map(bool, row.cells)) == 1 for row in body)
    headers = [row for row in body if _is_header(row, one_column)] or _unknown_header(body)
    starts = {id(row) for row in headers}
    table, title = start(()), ""
    for row in rows:
        if row.heading:
            title = _title(row, title)
        elif id(row) in starts or (table.rows and _opens_another_table(row, table.rows[-1], table)):
            if table.rows and not one_column and _title(table.rows[-1], ""):
                title = title or _title(table.rows.pop(), "")
            yield table
            table, title = (
                start(row.cells, title if table.rows else title or table.title, row.turned),
                "",
            )
        elif table.header and not table.rows and _is_subheader(row):
            table.header = _with_subheader(table.header, row.cells)
        elif table.header or table.rows or not _is_title(row, bool(headers), one_column):
            table.rows.append(row)
            table.title, title = table.title or title * (len(table.rows) == 1), ""
        else:
            title = _title(row, title)
    yield table


def _title(row: Row, earlier: str) -> str:
    """Only one that names a kind of entry is worth keeping."""
    said = {cell for cell in row.cells if cell}
    return said.pop() if len(said) == 1 and kind_named(min(said)) else earlier


def _is_header(row: Row, one_column: bool) -> bool:
    cells = [cell for cell in row.cells if cell]
    if row.turned:
        return True
    if any(DICE.match(cell) or re.fullmatch(r"[+-]?[\d.,]+", cell) for cell in cells):
        return False
    fields = set(map(field_of, cells)) - {None}
    if one_column:
        return fields == {"name"} and fold(cells[0]) not in ("shield", "escudo")
    if len(cells) < 2 or row.marked:
        return len(cells) > 1
    # "Shield, skill, ST, Easy" is a skill.
    if any(difficulty_in(cell) for cell in cells if len(cell) > 3):
        return False
    return len(fields) > 2 or (len(fields) == 2 and bool({"name", "damage"} & fields))


def _unknown_header(rows: list[Row]) -> list[Row]:
    """A first full row that is all words is a header, above figures or with a word we know."""
    widest = max((sum(map(bool, row.cells)) for row in rows), default=0)
    full = [row for row in rows if sum(map(bool, row.cells)) > max(widest // 2, 1)]
    if not full or _has_figures(full[0]):
        return []
    # A row above it may only group its columns.
    for row in (row for row in full[:2] if not _has_figures(row)):
        if sum(bool(field_of(cell)) for cell in row.cells) > (row is not full[0]):
            return [row]
    return full[:1] if any(map(_has_figures, full[1:4])) else []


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
    # A word such as "armor" under "Type" is no header.
    known = (field_of(word) for word in words[1:] if not kind_named(word))
    return any(known) and not any(map(is_empty, words))
