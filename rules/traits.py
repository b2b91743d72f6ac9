"""Advantages, disadvantages and quirks, and what they cost."""

from dataclasses import dataclass
from decimal import Decimal
from typing import Annotated, Literal

from annotated_types import Ge

from rules.entries import Entry, Row
from rules.figures import Figure, Part, Tally, plain
from rules.limits import Amount, Modifier, Name, Points
from rules.text import Text

Control = Literal["self_control", "frequency"]
Category = Literal["advantages", "disadvantages", "quirks"]

# Each control number, and what it multiplies the cost by.
CONTROL_NUMBERS: dict[Control, dict[int, Decimal]] = {
    "self_control": {6: Decimal(2), 9: Decimal("1.5"), 12: Decimal(1), 15: Decimal("0.5")},
    "frequency": {6: Decimal("0.5"), 9: Decimal(1), 12: Decimal(2), 15: Decimal(3)},
}
# The number at which a trait costs what its entry says.
USUAL_NUMBER: dict[Control, int] = {"self_control": 12, "frequency": 9}
QUIRK_COST = -1


@dataclass(frozen=True, kw_only=True)
class Trait(Entry):
    cost: Points = 0
    # None for a trait that has no levels.
    cost_per_level: Points | None = None
    max_level: Modifier | None = None
    control: Control | None = None
    # Whether it is about someone or something, which the sheet then asks for.
    asks_detail: bool = False

    @property
    def control_numbers(self) -> tuple[int, ...]:
        return tuple(CONTROL_NUMBERS[self.control]) if self.control else ()


@dataclass(frozen=True, kw_only=True)
class TraitRow(Row):
    entry: Trait
    # Who the ally is, or what the fear is of.
    detail: Name = ""
    levels: Annotated[Amount, Ge(0)] = Decimal(1)
    control_number: Modifier | None = None
    enabled: bool = True

    @property
    def name(self) -> Text:
        return self.entry.name.qualified(Text(self.detail))

    @property
    def level(self) -> Decimal | None:
        return None if self.entry.cost_per_level is None else self.levels

    @property
    def control(self) -> int | None:
        """The number to roll at or under, if the trait has one."""
        kind = self.entry.control
        if kind is None:
            return None
        known = self.control_number in self.entry.control_numbers
        return self.control_number if known else USUAL_NUMBER[kind]


def cost(row: TraitRow) -> Figure[int]:
    trait = row.entry
    tally = Tally()
    tally.add("base_cost", trait.cost)
    if trait.cost_per_level is not None:
        each = Text(f"{plain(row.levels)} × {trait.cost_per_level}")
        tally.add("levels", row.levels * trait.cost_per_level, each)
    if trait.control and row.control:
        multiplier = CONTROL_NUMBERS[trait.control][row.control]
        detail = Text(f"{row.control}: ×{multiplier}")
        tally.extend([Part(trait.control, tally.total * (multiplier - 1), detail)])
    if not row.enabled:
        tally.become("switched_off", 0)
    return tally.rounded_up()


def category(points: int) -> Category:
    if points == QUIRK_COST:
        return "quirks"
    return "disadvantages" if points < 0 else "advantages"
