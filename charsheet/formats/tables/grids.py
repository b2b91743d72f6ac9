"""Rows of uninterpreted cells, as the file readers return them, and the limits on their size."""

from collections.abc import Iterable
from dataclasses import dataclass
from decimal import Decimal
from typing import Self

from rules.core.figures import plain_number
from rules.core.refusals import Refusal

MAX_MEGABYTES = 10
MAX_ROWS = 20_000
MAX_COLUMNS = 100
MAX_CELL = 20_000
# As many rows as a spreadsheet has, empty ones included.
MAX_LINES = 2**20
# Room for titles and headers beside the entries.
_SLACK = 50
# The hidden tab in which an exported workbook carries what its columns leave out.
ORIGINALS_TAB = "charsheet-supplement"
# In an export, the header of a column that goes on with the one before, and the mark at each join.
CONTINUED = "…"
# The level of a caption, or of a short line above a table. It is below those of headings.
CAPTION = 7


class NumericCell(str):
    """A cell that was stored as a number, so that its point is certainly a decimal point."""

    # What its number format writes after it.
    unit = ""

    @classmethod
    def of(cls, number: int | float | Decimal, unit: str = "") -> Self:
        """Return the cell for a number. With the unit "%", 0.5 is written as 50%."""
        # Fifteen digits are what a spreadsheet shows of a float.
        figure = Decimal(f"{number:.15g}" if isinstance(number, float) else number)
        cell = cls(f"{plain_number(figure * 100)}%" if unit == "%" else plain_number(figure))
        cell.unit = "" if unit == "%" else unit
        return cell


class FormulaCell(str):
    """A formula whose workbook stores no result for it, as when a program wrote the file."""


@dataclass(frozen=True)
class Row:
    # As a spreadsheet or an editor shows it.
    number: int
    cells: tuple[str, ...]
    # Whether the format itself marks it as a header.
    marked: bool = False
    # For a heading of the page around the tables: its level, from 1.
    heading: int = 0
    # For a header: whether it ran down the side of its table.
    turned: bool = False

    @property
    def filled(self) -> int:
        return sum(map(bool, self.cells))


@dataclass(frozen=True)
class Grid:
    """The non-empty rows of one sheet or text file, which may hold several tables."""

    rows: list[Row]
    # The name of its sheet, in a workbook of several.
    name: str = ""
    # Whether a stray separator could have split a cell in two.
    delimited: bool = False
    # The name of its sheet, or of its list in JSON, even if it is the only one.
    tab: str = ""


def nonempty_rows(rows: Iterable[Row], most: int = MAX_ROWS) -> list[Row]:
    """Return the rows that hold anything, trimmed. Refuse as soon as a size limit is passed."""
    kept = []
    for row in rows:
        if any(cell.strip() for cell in row.cells[MAX_COLUMNS:]):
            raise Refusal("too_many_columns", row=row.number, limit=MAX_COLUMNS)
        cells = tuple(c.strip() if type(c) is str else c for c in row.cells[:MAX_COLUMNS])
        if any(cells):
            check_cell_length(max(map(len, cells)))
            kept.append(Row(row.number, cells, row.marked, row.heading))
            check_row_count(len(kept) - _SLACK, most)
    return kept


def check_cell_length(length: int) -> None:
    if length > MAX_CELL:
        raise Refusal("cell_too_long", limit=MAX_CELL)


def check_row_count(count: int, most: int = MAX_ROWS) -> None:
    if count > most:
        raise Refusal("table_too_long", limit=most)
