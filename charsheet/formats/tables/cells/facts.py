"""What one row of a table says of its entry, gathered cell by cell."""

import re
from collections.abc import Callable, Collection, Mapping, Sequence
from dataclasses import dataclass, field
from decimal import Decimal
from fractions import Fraction
from typing import Any, NamedTuple

from charsheet.formats.tables.cells.numbers import Mark, read_measure
from charsheet.formats.tables.grids import NumericCell
from rules.catalogue.supplements import Supplement
from rules.core import limits
from rules.core.refusals import Refusal
from rules.core.text import Text
from rules.skills import Skill
from rules.weapons.properties import Property


@dataclass
class Facts:
    """What a row says of its entry, and the context needed to read its cells.

    A field that the table has no column for is absent, and an empty cell clears it.
    """

    # What the cells may name.
    supplement: Supplement
    mark: Mark | None
    skills: Sequence[Skill] = ()
    ammunition: Mapping[str, Text] = field(default_factory=dict)
    # The decimal mark of prices, if they show one.
    price_mark: Mark | None = None
    # Whether the file gives weights as weapon/reload, so that 1/2 is no fraction.
    paired_weights: bool = False
    # That of the row's words.
    language: str = "en"

    name: str = ""
    # The cell or the heading that gave its kind.
    kind_words: str = ""
    is_new: bool = True
    is_exported: bool = False
    # The fields that it has a column for, those that were read, and those whose cell was blank.
    columns: Collection[str] = ()
    read: set[str] = field(default_factory=set)
    blank: set[str] = field(default_factory=set)
    entry: dict[str, Any] = field(default_factory=dict)

    attack: dict[str, Any] = field(default_factory=dict)
    properties: dict[str, Property] = field(default_factory=dict)
    modes: set[str] = field(default_factory=set)
    skill: str = ""
    skill_guessed: bool = False
    # The rows that are its further attacks, each with its place among them.
    attacks: list[tuple[int, "Facts"]] = field(default_factory=list)

    # For the cell being read: its header, its unit, whether a figure used that, and warnings.
    header: str = ""
    unit: str = ""
    used_unit: bool = False
    warnings: list[Refusal] = field(default_factory=list)

    def add_property(self, id: str, number: Decimal | int | None = None) -> None:
        self.properties[id] = Property(id, None if number is None else Decimal(number))

    def text(self, cell: str) -> Text:
        """Return a cell's words as a name, in the row's language."""
        return Text.written_in(self.language, cell[: limits.NAME_LENGTH])

    def read_in_part(self, cell: str, reading: object) -> None:
        """Warn that only some of a cell was read, so that it is kept whole in the notes."""
        self.warnings.append(Refusal("read_in_part", text=cell[:40], reading=reading))

    def measure(self, text: str, units: Mapping[str, Fraction], unit: str = "") -> Decimal:
        """Parse a weight or a length, and record whether it relied on the column's unit.

        `unit` is one that the cell gives elsewhere.
        """
        unit = unit or (text.unit.strip(".") if isinstance(text, NumericCell) else "")
        self.used_unit |= bool(not unit and re.search(r"[1-9¼-¾⅐-⅞][\d.,]*\+?$", text))
        return read_measure(text, self.mark, units, unit or self.unit)


class Reader(NamedTuple):
    """How the cells of one field are read into a row's facts."""

    # Adds to a row's facts, or raises a Refusal.
    read: Callable[[str, Facts], None]
    # What an empty cell sets.
    entry: dict[str, Any] | None = None
    attack: dict[str, Any] | None = None
    # Whether its cells are words, in which "(1)" is no footnote.
    words: bool = False


def field_reader(name: str, parse: Callable[[str], Any], empty: Any) -> Reader:
    """Return a reader that sets one field of the entry to what `parse` makes of a cell's words."""
    return Reader(lambda x, facts: facts.entry.update({name: parse(x)}), {name: empty}, words=True)


def list_reader(name: str) -> Reader:
    """Return a reader that splits a cell at commas, semicolons and line breaks."""

    def split(cell: str) -> tuple[str, ...]:
        listed = (each.strip()[: limits.NAME_LENGTH] for each in re.split("[,;\n]", cell))
        return tuple(filter(None, listed))[: limits.LIST_LENGTH]

    return field_reader(name, split, ())
