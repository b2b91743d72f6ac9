"""One row of a table, read."""

import re
from collections.abc import Iterator
from dataclasses import dataclass, field
from decimal import Decimal
from typing import Any, Literal, NamedTuple

from charsheet.formats.tables import words
from charsheet.formats.tables.cells.facts import Facts
from charsheet.formats.tables.cells.numbers import NUMBER
from charsheet.formats.tables.cells.weapons import READERS, Reader
from charsheet.formats.tables.columns import NOTES
from charsheet.formats.tables.headers import UNITS, field_of, unit_of
from charsheet.formats.tables.rows import Exact
from charsheet.formats.tables.structure import Table
from rules import limits
from rules.refusals import Refusal
from rules.text import fold

_TRAILING_NOTE = re.compile(r"(?<=\S) ?\(\d\)$")
_GUARD = re.compile(r"^'(?=[=+\-@'])")
_SCIENTIFIC = re.compile(r"[0-9]([.,][0-9]{1,15})?[eE][+-]?[0-9]{1,2}")
_INLINE_TAG = re.compile(r"</?(b|i|u|em|strong)>")
_FIGURE_AND_WORDS = re.compile(
    rf"[~<≈]? ?(?P<figure>{NUMBER}) ?(?P<unit>[^\W\d]+)?(?:[ .(][^\d]*|/[^\d]+)?"
)
_UNREAD = ("not_a_number", "bad_quality")
_TEXTS = ("damage_type", "material", "ammunition", "skill", "reach", "mode", "properties")


class Remark(NamedTuple):
    severity: Literal["error", "warning"]
    reason: Refusal
    row: int | None = None
    column: str | None = None
    sheet: str = ""


@dataclass
class Line:
    # Counts through the whole file, to tell rows of different sheets apart.
    index: int
    number: int
    table: Table
    fields: list[str]
    cells: tuple[str, ...]
    facts: Facts
    name: str = ""
    notes: list[str] = field(default_factory=list)
    remarks: list[Remark] = field(default_factory=list)
    role: Literal["weapon", "attack", "skipped"] = "weapon"
    # For a weapon: the rows that are more attacks of it, the entry that it all comes to, and the
    # one that this updates.
    attacks: list["Line"] = field(default_factory=list)
    item: Any = None
    replaces: Any = None
    skill_guessed: bool = False

    @property
    def failed(self) -> bool:
        remarks = (remark for line in (self, *self.attacks) for remark in line.remarks)
        return any(remark.severity == "error" for remark in remarks)

    @property
    def outcome(self) -> str:
        if self.role != "weapon":
            return self.role
        if self.failed:
            return "failed"
        return "new" if not self.replaces else "same" if self.item == self.replaces else "changed"

    def remark(
        self, severity: Literal["error", "warning"], reason: Refusal, column: int | None = None
    ) -> None:
        label = None if column is None else self.table.label(column)
        self.remarks.append(Remark(severity, reason, self.number, label, self.table.sheet))

    def cells_of(self, wanted: str) -> Iterator[tuple[int, str]]:
        for column, field_ in enumerate(self.fields):
            if field_ == wanted:
                yield column, self.cells[column] if column < len(self.cells) else ""


def read_line(line: Line) -> None:
    _join_overflow(line)
    column, written = next(line.cells_of("name"))
    line.name = clean_name(written)
    if mark := _TRAILING_NOTE.search(written):
        line.remark("warning", Refusal("taken_as_footnote", text=mark[0].strip()), column)
    if len(line.name) > limits.NAME_LENGTH:
        line.remark("error", Refusal("cell_too_long", limit=limits.NAME_LENGTH), column)
    for field_ in READERS:
        if field_ in line.fields:
            for column, cell in line.cells_of(field_):
                _read_cell(line, field_, column, cell)
    for column, cell in line.cells_of(NOTES):
        if not words.is_empty(cell):
            _note(line, column, _GUARD.sub("", cell))


def clean_name(cell: str) -> str:
    name = words.without_footnotes(_GUARD.sub("", cell)).strip("_")
    name = " ".join(_TRAILING_NOTE.sub("", name).split())
    return "" if not name.strip("-–—−") else name


def _join_overflow(line: Line) -> None:
    width = len(line.fields)
    if not any(line.cells[width:]):
        return
    # A list in the last column is often left unquoted.
    extra = line.cells[width - 1 :]
    if line.fields[-1] in ("properties", NOTES) and not extra[0][:1].isdigit():
        line.cells = (*line.cells[: width - 1], ", ".join(filter(None, extra)))
    else:
        line.remark("error", Refusal("extra_cells"), width)


def _read_cell(line: Line, field: str, column: int, written: str) -> None:
    reader, facts = READERS[field], line.facts
    facts.item |= reader.item or {}
    facts.attack |= reader.attack or {}
    if field == "minimum_st" and re.search("[†‡]", written):
        facts.item["hands"] = 2
    cell = _bare(written, field)
    if words.is_empty(cell):
        return
    facts.unit, facts.warnings = (
        unit_of(line.table.label(column)) if line.table.header else None,
        [],
    )
    try:
        if len(cell) > 10 * limits.NAME_LENGTH:
            raise Refusal("cell_too_long", limit=10 * limits.NAME_LENGTH)
        _read_whole_or_start(reader, field, cell, facts)
    except Refusal as refusal:
        forgiven = reader.minor and refusal.code != "ambiguous_number"
        if not forgiven and not (field != "properties" and words.UNKNOWN.match(fold(cell))):
            line.remark("error", refusal, column)
            return
        facts.warnings.append(Refusal("kept_as_note", text=cell[:40]))
    for warning in facts.warnings:
        line.remark("warning", warning, column)
    if any(warning.code in ("kept_as_note", "read_in_part") for warning in facts.warnings):
        _note(line, column, written)


def _read_whole_or_start(reader: Reader, field: str, cell: str, facts: Facts) -> None:
    """In "3 kg aprox." or "6 (drum)" the figure still counts."""
    try:
        reader.read(cell, facts)
    except Refusal as refusal:
        start = _FIGURE_AND_WORDS.fullmatch(cell)
        if not start or field in (*_TEXTS, "damage") or refusal.code not in _UNREAD:
            raise
        unit = start["unit"] if fold(start["unit"] or "") in UNITS else ""
        reading = f"{start['figure']} {unit}".strip()
        reader.read(reading, facts)
        facts.warnings.append(Refusal("read_in_part", text=cell[:40], reading=reading))


def _bare(cell: str, field: str) -> str:
    if isinstance(cell, Exact):
        return cell
    if field not in _TEXTS and _SCIENTIFIC.fullmatch(cell):
        return Exact.of(Decimal(cell.replace(",", ".")))
    cell = _INLINE_TAG.sub("", _GUARD.sub("", cell))
    if field == "damage":
        return cell.strip("_*")
    cell = words.without_footnotes(cell).strip("_")
    if field in _TEXTS or field == "magazine":
        return cell
    return " ".join(_TRAILING_NOTE.sub("", cell).split())


def _note(line: Line, column: int, cell: str) -> None:
    label = line.table.label(column)
    line.notes.append(cell if field_of(label) == NOTES else f"{label}: {cell}")
