"""Finding the tables in a grid: headers, and the titles and footnotes around them."""

import re
from collections.abc import Iterator
from dataclasses import dataclass, field, replace
from functools import cached_property
from itertools import pairwise, zip_longest

from openpyxl.utils import get_column_letter

from charsheet.formats.tables.cells.skills import difficulty_in
from charsheet.formats.tables.grids import CAPTION, CONTINUED, Grid, Row
from charsheet.formats.tables.layout.transposing import transpose_tables
from charsheet.formats.tables.vocabulary.headers import DICE, UNITS, field_of
from charsheet.formats.tables.vocabulary.kind_words import kind_in
from charsheet.formats.tables.vocabulary.words import UNKNOWN, is_empty
from rules.core.text import fold

_SAMPLE = 200
_GURPS_DAMAGE = re.compile(r"(sw|thr)\b|\d+d(?![\d ]*\d)(\b|x)", re.IGNORECASE)


@dataclass
class Table:
    """A header and the rows under it, before their columns are mapped to fields."""

    sheet: str
    delimited: bool
    # Empty for a table that has no header.
    header: tuple[str, ...]
    rows: list[Row] = field(default_factory=list)
    tab: str = ""
    # The heading above it, if that names a kind of entry or ends the section of one that does.
    title: str = ""
    # Whether it had an entry in each column.
    turned: bool = False
    # Whether any table of its file is in GURPS notation.
    is_gurps: bool = False

    @cached_property
    def width(self) -> int:
        if self.delimited and self.header:
            return len(self.header)
        rows = (self.header, *(row.cells for row in self.rows))
        return max((at + 1 for cells in rows for at, cell in enumerate(cells) if cell), default=0)

    def sample(self, column: int) -> list[str]:
        """Return the non-empty cells of a column's first rows."""
        cells = (row.cells[column] for row in self.rows[:_SAMPLE] if column < len(row.cells))
        return [cell for cell in cells if not is_empty(cell)]

    def label(self, column: int) -> str:
        """Return a column's header, or its letter if it has none."""
        return (column < len(self.header) and self._labels[column]) or get_column_letter(column + 1)

    @cached_property
    def _labels(self) -> list[str]:
        return [" ".join(cell.strip("*_").split())[:80] for cell in self.header]


def find_tables(grids: list[Grid]) -> list[Table]:
    tables: list[Table] = []
    found = (table for grid in grids for table in _split_grid(grid))
    for table in (table for wide in found for table in _split_side_by_side(wide) if table.rows):
        if tables and _continues_table(tables[-1], table):
            tables[-1].rows += table.rows
        else:
            tables.append(table)
    is_gurps = any(map(_has_gurps_notation, tables))
    return [replace(table, is_gurps=is_gurps) for table in tables]


def _has_gurps_notation(table: Table) -> bool:
    """Return whether a table has a TL or LC column, or damage such as sw+2 or 2d."""
    cells = (cell for row in table.rows[:20] for cell in row.cells)
    return bool({"tl", "lc"} & {*map(fold, table.header)}) or any(map(_GURPS_DAMAGE.match, cells))


def _continues_table(above: Table, table: Table) -> bool:
    """Return whether `table` is more of the one above, under a repeated header."""
    same_header = (above.sheet, above.tab, above.header) == (table.sheet, table.tab, table.header)
    kind = kind_in(table.title)
    # Under one heading the traits are advantages, and under the next disadvantages.
    return same_header and (not table.title or kind == kind_in(above.title) != "trait")


def _split_grid(grid: Grid) -> Iterator[Table]:
    """Split a grid into tables at its header rows, giving each the title above it."""
    blank = Table(grid.name, grid.delimited, (), tab=grid.tab)
    if grid.rows and "id" in map(field_of, grid.rows[0].cells):
        # One of our own exports is one table, whatever its rows look like.
        header, *rows = _join_continued(grid.rows) if CONTINUED in grid.rows[0].cells else grid.rows
        yield replace(blank, header=header.cells, rows=rows)
        return
    rows = transpose_tables(grid.rows)
    body = [row for row in rows if not row.heading]
    one_column = all(row.filled == 1 for row in body)
    starts = {id(row) for row in _find_headers(body, one_column) or _guess_header(body)}
    # `title` waits for the table that it stands over. `level` is that of the last such heading.
    table, title, level = blank, "", 0
    for row in rows:
        is_before_all = not table.header and not table.rows
        if id(row) in starts or (table.rows and _opens_another_table(row, table.rows[-1], table)):
            if table.rows and not one_column and _title_in(table.rows[-1], ""):
                title = _title_in(table.rows.pop(), title)
            yield table
            title = title or ("" if table.rows else table.title)
            table = replace(blank, header=row.cells, rows=[], title=title, turned=row.turned)
            title = ""
        elif row.heading and (kind_in(row.cells[0]) or row.heading <= level):
            # A second short line under a caption doesn't take its place.
            if kind_in(row.cells[0]) or row.heading < CAPTION or not title:
                title, level = row.cells[0], row.heading
        elif row.heading or (is_before_all and _is_title(row, bool(starts), one_column)):
            title = _title_in(row, title)
        elif table.header and not table.rows and _is_subheader(row):
            table.header = _merge_subheader(table.header, row.cells)
        else:
            table.title, title = (table.title if table.rows else table.title or title), ""
            table.rows.append(row)
    yield table


def _join_continued(rows: list[Row]) -> Iterator[Row]:
    """Yield an export's rows with each long text in one cell again."""
    for row in rows:
        cells = list(row.cells[:1])
        for header, cell in zip_longest(rows[0].cells[1:], row.cells[1:], fillvalue=""):
            if header != CONTINUED:
                cells.append(cell)
            elif cell and row is not rows[0]:
                cells[-1] = cells[-1].removesuffix(CONTINUED) + cell.removeprefix(CONTINUED)
        yield replace(row, cells=tuple(cells))


def _split_side_by_side(table: Table) -> Iterator[Table]:
    """Split a table that goes on beside itself, or has another beside it, at its name columns."""
    header = [fold(cell) for cell in table.header]
    names = [at for at, cell in enumerate(header) if field_of(cell) == "name"]
    twins = {at for at in names[1:] if header[at] == header[names[0]]}
    starts = [at for at in names[1:] if at in twins or not (header[at - 1] or table.sample(at - 1))]
    for start, end in pairwise([0, *starts, None]) if starts else ():
        rows = (replace(row, cells=row.cells[start:end]) for row in table.rows)
        part = table.header[start:end]
        part = part[: max(at for at, cell in enumerate(part) if cell) + 1]
        yield replace(table, header=part, rows=[row for row in rows if any(row.cells)])
    if not starts:
        yield table


def _find_headers(rows: list[Row], one_column: bool) -> list[Row]:
    """Return the rows that are headers.

    Amid a table, "Armor, Protection, 1 min" is a spell. A header there must be plainly one.
    """
    found: list[Row] = []
    for at, row in enumerate(rows):
        # The parser found another table, which is more of this one only if it has the same shape.
        is_another = found and row.marked and row.filled > 1 and not _is_shaped_like(row, found[-1])
        if not is_another and not _is_header(row, one_column):
            continue
        cells = [cell for cell in row.cells if cell]
        # A title may have taken the place of a Markdown table's header.
        is_first = not found or (rows[at - 1] is found[-1] and not field_of(found[-1].cells[0]))
        is_apart = is_first or row.marked or one_column or _is_set_apart(row, rows[at - 1])
        is_plain = all(map(field_of, cells)) and any(map(_has_figures, rows[at + 1 : at + 2]))
        is_rich = len(set(map(field_of, cells)) - {None}) > 2 and not _has_figures(row)
        is_vague = any(UNKNOWN.match(fold(cell)) for cell in cells)
        if is_apart or ((is_plain or is_rich) and not is_vague) or row.cells == found[-1].cells:
            found.append(row)
    return found


def _is_shaped_like(row: Row, header: Row) -> bool:
    """Return whether a row could be an entry under a header: as wide, with a name and figures."""
    is_as_wide = len(row.cells) == len(header.cells)
    return is_as_wide and _has_figures(row) and not DICE.match(row.cells[0])


def _is_set_apart(row: Row, above: Row) -> bool:
    """Return whether a gap or a one-cell row lies just above a row."""
    # In Markdown, a rule lies under the header.
    return row.number > above.number + 1 + above.marked or above.filled == 1


def _title_in(row: Row, earlier: str) -> str:
    """Return a row's only text if it names a kind of entry, or else the `earlier` title."""
    said = {cell for cell in row.cells if cell}
    return said.pop() if len(said) == 1 and kind_in(min(said)) else earlier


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


def _guess_header(rows: list[Row]) -> list[Row]:
    """Guess the header where none was recognised, and return a list of that row or of none.

    A first full row that is all words is a header, above figures or with a word we know.
    """
    widest = max((row.filled for row in rows), default=0)
    full = [row for row in rows if row.filled > max(widest // 2, 1)]
    if not full or _has_figures(full[0]):
        return []
    # A row above it may only group its columns.
    for row in (row for row in full[:2] if not _has_figures(row)):
        if sum(bool(field_of(cell) or kind_in(cell)) for cell in row.cells) > (row is not full[0]):
            return [row]
    return full[:1] if any(map(_has_figures, full[1:4])) else []


def _has_figures(row: Row) -> bool:
    return any(cell[:1].isdigit() or DICE.match(cell) for cell in row.cells)


def _is_title(row: Row, header_follows: bool, one_column: bool) -> bool:
    if header_follows:
        return not any(DICE.match(cell) for cell in row.cells[1:])
    return not one_column and row.filled == 1


def _is_subheader(row: Row) -> bool:
    """Return whether a row is a header's second line: units, or "short" and "long" ranges."""
    has_unit = any(fold(cell).strip("().[]") in UNITS for cell in row.cells)
    return not row.cells[0] and not _has_figures(row) and (row.filled > 1 or has_unit)


def _merge_subheader(header: tuple[str, ...], below: tuple[str, ...]) -> tuple[str, ...]:
    merged, spanning = [], ""
    for above, under in zip_longest(header, below, fillvalue=""):
        spanning = above or spanning
        merged.append(f"{spanning} {under}".strip() if under else above)
    return tuple(merged)


def _opens_another_table(row: Row, above: Row, table: Table) -> bool:
    """Return whether a row is a new header: only words, after a gap, in a table of figures."""
    words = [cell for cell in row.cells if cell]
    if row.filled < 2 or not _is_set_apart(row, above) or _has_figures(row):
        return False
    # A word such as "armor" under "Type" is no header.
    known = (field_of(word) for word in words[1:] if not kind_in(word))
    return any(known) and not any(map(is_empty, words)) and any(map(_has_figures, table.rows))
