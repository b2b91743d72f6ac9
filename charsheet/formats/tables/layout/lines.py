"""`MappedTable` and `Line`: a table and its rows, with all that is known of how to read them."""

import re
from collections.abc import Iterator
from dataclasses import dataclass, field
from typing import Any

from charsheet.formats.preview import EMPTY_SUPPLEMENT, PreviewRow, Remark, Severity
from charsheet.formats.tables.cells.facts import Facts
from charsheet.formats.tables.layout.columns import Columns
from charsheet.formats.tables.layout.structure import Table
from charsheet.formats.tables.layout.table_kinds import TableKind
from charsheet.formats.tables.layout.units import Unit
from charsheet.formats.tables.vocabulary import words
from rules.core.refusals import Refusal

_FORMULA_ESCAPE = re.compile(r"^'(?=[=+\-@'])")


@dataclass
class MappedTable:
    """A table, with the fields and units of its columns and the kind of its entries."""

    table: Table
    columns: Columns
    kind: TableKind
    # By column.
    units: dict[int, Unit]
    # The columns that had a figure with no unit of its own.
    unitless: set[int] = field(default_factory=set)
    remarks: list[Remark] = field(default_factory=list)
    lines: list["Line"] = field(default_factory=list)


@dataclass(kw_only=True, eq=False)
class Line(PreviewRow):
    """A row of a mapped table, as it is read and as the preview shows it."""

    mapped: MappedTable
    cells: tuple[str, ...]
    # The id that an export gave it, and the cell or the heading that gave its kind.
    id: str = ""
    kind_words: str = ""
    # The entry that its cells are applied to, if it isn't new.
    base: Any = None
    # For a part that is a further attack: which one.
    attack: int | None = None
    facts: Facts = field(default_factory=lambda: Facts(EMPTY_SUPPLEMENT, None))
    # The cells that no field took, by the label of their column.
    notes: dict[str, str] = field(default_factory=dict)

    @property
    def positions(self) -> dict[str, list[int]]:
        """The columns of each field, for this row's kind."""
        return self.mapped.columns.of_kind(self.kind)

    def cells_of(self, wanted: str) -> Iterator[tuple[int, str]]:
        """Yield (column, cell) for each column that feeds a field, for this row's kind."""
        for column in self.positions.get(wanted, ()):
            yield column, self.cells[column] if column < len(self.cells) else ""

    def cell(self, wanted: str) -> str:
        """Return the cell under a field's header, whatever the row's kind. A dash gives ""."""
        fields = self.mapped.columns.fields
        column = fields.index(wanted) if wanted in fields else len(self.cells)
        cell = self.cells[column] if column < len(self.cells) else ""
        return "" if words.is_empty(cell) and not wanted.startswith(("name", "id")) else cell

    def flag_cell(self, column: int, severity: Severity, reason: Refusal) -> None:
        """Add a warning or an error about one of this row's cells."""
        self.add_remark(severity, reason, self.mapped.table.label(column))

    def flag_name(self, severity: Severity, reason: Refusal) -> None:
        self.flag_cell(self.mapped.columns.fields.index("name"), severity, reason)


def unescape(cell: str) -> str:
    """Strip the apostrophe that keeps a spreadsheet from taking a cell for a formula."""
    return _FORMULA_ESCAPE.sub("", cell) if cell.startswith("'") else cell
