"""What one row of a table says of a weapon, gathered cell by cell."""

from dataclasses import dataclass, field
from decimal import Decimal
from typing import Any

from charsheet.formats.tables.cells.numbers import Mark
from rules.refusals import Refusal
from rules.supplements import Supplement
from rules.weapons.properties import Property


@dataclass
class Facts:
    """A field that the table has no column for is absent, and an empty cell clears it."""

    supplement: Supplement
    mark: Mark | None
    item: dict[str, Any] = field(default_factory=dict)
    attack: dict[str, Any] = field(default_factory=dict)
    properties: dict[str, Property] = field(default_factory=dict)
    modes: set[str] = field(default_factory=set)
    skill: str = ""
    # Whether the file gives weights as weapon/reload, so that 1/2 is no fraction.
    paired_weights: bool = False
    # Of the cell being read: the unit in its header, and what there is to say about it.
    unit: str | None = None
    warnings: list[Refusal] = field(default_factory=list)

    def add_property(self, id: str, number: Decimal | int | None = None) -> None:
        self.properties[id] = Property(id, None if number is None else Decimal(number))
