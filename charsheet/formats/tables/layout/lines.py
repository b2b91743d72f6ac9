"""`MappedTable` and `Line`: a table and its rows, with all that is known of how to read them."""

import re
from collections.abc import Iterator
from dataclasses import dataclass, field
from functools import cached_property
from typing import Any, NamedTuple

from charsheet.formats.layouts import Layout
from charsheet.formats.preview import EMPTY_SUPPLEMENT, PreviewRow, Remark, Severity
from charsheet.formats.tables.cells.facts import Facts
from charsheet.formats.tables.layout.columns import Columns
from charsheet.formats.tables.layout.structure import Table
from charsheet.formats.tables.layout.units import Unit
from charsheet.formats.tables.vocabulary import words
from charsheet.formats.tables.vocabulary.fields import NOTES
from charsheet.formats.tables.vocabulary.headers import field_of
from rules.core.refusals import Refusal

_FORMULA_ESCAPE = re.compile(r"^'(?=[=+\-@'])")


class Verdict(NamedTuple):
    """A kind of entry, as decided for a table, a section or a row."""

    kind: str
    # The cell, heading, header or tab that named it.
    words: str = ""
    guessed: bool = False
    # Another kind that some of the evidence points to.
    rival: str = ""


@dataclass
class MappedTable:
    """A table, with the fields and units of its columns and the kind of its entries."""

    table: Table
    columns: Columns
    kind: Verdict
    # What the user chose for it, now or when the supplement last read it.
    layout: Layout
    is_recalled: bool
    language: str
    # By column.
    units: dict[int, Unit]
    # The columns that had a figure with no unit of its own.
    unitless: set[int] = field(default_factory=set)
    # By column: a warning that is true of many of its cells.
    doubts: dict[int, Refusal] = field(default_factory=dict)
    remarks: list[Remark] = field(default_factory=list)
    lines: list["Line"] = field(default_factory=list)

    @cached_property
    def has_typed_damage(self) -> bool:
        """Whether its cells of damage give the type too, so that one without has none."""
        return any(words.is_damage_type(x.cell("damage").rpartition(" ")[2]) for x in self.lines)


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
    # For a row of an export: the columns that nobody has edited.
    untouched: set[int] = field(default_factory=set)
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
        if wanted not in fields:
            return ""
        column = fields.index(wanted)
        cell = self.cells[column] if column < len(self.cells) else ""
        return "" if words.is_empty(cell) and not wanted.startswith(("name", "id")) else cell

    def is_description(self, column: int) -> bool:
        """Return whether a column is headed as notes, and not there for want of a field."""
        return field_of(self.mapped.table.label(column)) == NOTES

    def flag_cell(self, column: int, severity: Severity, reason: Refusal) -> None:
        """Add a warning or an error about one of this row's cells."""
        self.add_remark(severity, reason, self.mapped.table.label(column))

    def flag_name(self, severity: Severity, reason: Refusal) -> None:
        self.flag_cell(self.mapped.columns.fields.index("name"), severity, reason)


def unescape(cell: str) -> str:
    """Strip the apostrophe that keeps a spreadsheet from taking a cell for a formula."""
    return _FORMULA_ESCAPE.sub("", cell) if cell.startswith("'") else cell
