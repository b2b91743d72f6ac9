"""Advantages, disadvantages and quirks, and what they cost."""

from collections.abc import Iterator, Sequence
from dataclasses import dataclass, replace
from decimal import Decimal
from fractions import Fraction
from functools import cached_property
from math import ceil, floor
from typing import Annotated, Literal, TypeVar

from annotated_types import Ge

from rules.core.adjustments import as_decimal, parse_adjustment
from rules.core.figures import Figure, Tally, plain_number
from rules.core.limits import Amount, Modifier, Name, Points, Short
from rules.core.text import Text, fingerprint
from rules.entries import Entry, EntryModifier, Row
from rules.traits.self_control import ControlEffect

R = TypeVar("R", bound=Row)

Control = Literal["self_control", "frequency"]
Container = Literal["group", "alternatives", "ancestry", "attributes", "meta_trait"]

# The containers that stand for one thing, such as being a dwarf.
NET_COST_CONTAINERS = ("ancestry", "meta_trait")

# Each control number, and what it multiplies the cost by.
CONTROL_NUMBERS: dict[Control, dict[int, Decimal]] = {
    "self_control": {6: Decimal(2), 9: Decimal("1.5"), 12: Decimal(1), 15: Decimal("0.5")},
    "frequency": {6: Decimal("0.5"), 9: Decimal(1), 12: Decimal(2), 15: Decimal(3)},
}
# A sheet may come with these, though they aren't offered.
_RARE_NUMBERS = {
    "self_control": {
        1: "2.5",
        7: "1.83",
        8: "1.67",
        10: "1.33",
        11: "1.17",
        13: "0.83",
        14: "0.67",
    },
    "frequency": {18: "4"},
}
# The number at which a trait costs what its entry says.
USUAL_NUMBER: dict[Control, int] = {"self_control": 12, "frequency": 9}
QUIRK_COST = -1
GREATEST_LIMITATION = Fraction(-4, 5)
ALTERNATIVE_SHARE = Fraction(1, 5)


def control_multiplier(kind: Control, number: int | None) -> Decimal | None:
    """Return the cost multiplier for a control number, or None if the number isn't valid."""
    rare = _RARE_NUMBERS[kind].get(number or 0)
    return Decimal(rare) if rare else CONTROL_NUMBERS[kind].get(number or 0)


@dataclass(frozen=True, kw_only=True)
class Trait(Entry):
    cost: Points | Amount = 0
    # None for a trait that has no levels.
    cost_per_level: Amount | None = None
    max_level: Modifier | None = None
    control: Control | None = None
    control_effect: ControlEffect | None = None
    round_down: bool = False
    # Whether it is about someone or something, which the sheet then asks for.
    asks_detail: bool = False
    container: Container | None = None
    # What a new row starts with. Each of the contents becomes a row inside it.
    first_level: Annotated[Amount, Ge(0)] = Decimal(1)
    first_number: Modifier | None = None
    contents: Annotated[tuple["Trait", ...], Short] = ()


@dataclass(frozen=True, kw_only=True)
class TraitRow(Row):
    entry: Trait
    # Who the ally is, or what the fear is of.
    detail: Name = ""
    levels: Annotated[Amount, Ge(0)] = Decimal(1)
    control_number: Modifier | None = None
    enabled: bool = True

    @classmethod
    def first(cls, entry: Trait) -> "TraitRow":
        """Return a new row, at the entry's starting level and control number."""
        return cls(entry=entry, levels=entry.first_level, control_number=entry.first_number)

    @cached_property
    def name(self) -> Text:
        return self.entry.name.qualified(Text(self.detail))

    @property
    def level(self) -> Decimal | None:
        """Its levels, or None for a trait that has no levels."""
        return None if self.entry.cost_per_level is None else self.levels

    @property
    def control(self) -> int | None:
        """The number to roll at or under, if the trait has one."""
        kind = self.entry.control
        if kind is None:
            return None
        known = control_multiplier(kind, self.control_number)
        return self.control_number if known else USUAL_NUMBER[kind]

    @property
    def control_numbers(self) -> list[int]:
        """The control numbers to offer: the standard ones, and its own."""
        kind = self.entry.control
        return sorted({*CONTROL_NUMBERS[kind], self.control or USUAL_NUMBER[kind]}) if kind else []


def cost(row: TraitRow, inherited: Sequence[EntryModifier], multiplicative: bool) -> Figure[int]:
    """Return a trait's point cost, after its levels, modifiers and control number.

    `inherited` are the modifiers of the containers around it.
    """
    trait, levels = row.entry, row.level or Decimal(0)
    modifiers = [each for each in (*trait.modifiers, *inherited) if each.enabled]
    tally = Tally()
    tally.add("base_cost", trait.cost)
    if trait.cost_per_level is not None:
        each = Text(f"{plain_number(levels)} × {plain_number(trait.cost_per_level)}")
        tally.add("levels", levels * trait.cost_per_level, each)
    exact = Fraction(tally.total)
    if modifiers:
        exact = _apply_modifiers(tally, row, modifiers, multiplicative)
    if trait.control and (multiplier := control_multiplier(trait.control, row.control)):
        exact *= Fraction(multiplier)
        tally.adjust_to(trait.control, as_decimal(exact), Text(f"{row.control}: ×{multiplier}"))
    tally.adjust_to("rounding", round_cost(exact, trait.round_down))
    return tally.rounded_up()


def initial_cost(trait: Trait, inherited: Sequence[EntryModifier] = ()) -> int:
    """Return the point cost of a new row of the trait, with all its contents."""
    if not trait.container:
        return cost(TraitRow.first(trait), inherited, multiplicative=False).value
    costs = [initial_cost(each, [*inherited, *trait.active_modifiers]) for each in trait.contents]
    is_alternatives = trait.container == "alternatives"
    return sum(costs) - is_alternatives * alternatives_discount(costs, trait.round_down)


def round_cost(exact: Fraction, down: bool) -> int:
    return int(as_decimal(Fraction(floor(exact) if down else ceil(exact))))


def alternatives_discount(costs: Sequence[int], round_down: bool) -> int:
    """Return the points saved on alternative abilities: all but the dearest cost a fifth."""
    cheaper = sorted(costs, reverse=True)[1:]
    return sum(each - round_cost(each * ALTERNATIVE_SHARE, round_down) for each in cheaper)


def category(points: int) -> str:
    """Return the group that a trait of this cost counts in: advantages, disadvantages or quirks."""
    if points == QUIRK_COST:
        return "quirks"
    return "disadvantages" if points < 0 else "advantages"


def _apply_modifiers(
    tally: Tally, row: TraitRow, modifiers: list[EntryModifier], multiplicative: bool
) -> Fraction:
    """Apply a trait's modifiers to the tally, and return the exact cost.

    Flat amounts come first, then percentages, then multipliers.
    """
    levels = Fraction(row.level or 0)
    amounts = {
        "base": Fraction(row.entry.cost),
        "levels": Fraction(row.entry.cost_per_level or 0) * levels,
    }
    # For the base and the levels: the enhancements that multiply separately, and all the rest.
    gains, percents = dict.fromkeys(amounts, Fraction(0)), dict.fromkeys(amounts, Fraction(0))
    multiplier = Fraction(1)

    def total(limited: bool) -> Fraction:
        parts = (amounts[p] * _percent_factor(gains[p], percents[p], limited) for p in amounts)
        return sum(parts, Fraction(0)) * multiplier

    steps = [(each, parse_adjustment(each.cost)) for each in modifiers]
    for wanted in ("add", "percent", "times"):
        for modifier, (kind, amount) in (step for step in steps if step[1].kind == wanted):
            amount *= levels if modifier.follows_trait else Fraction(modifier.levels or 1)
            if kind == "times":
                multiplier *= amount
            elif kind == "percent":
                for part in amounts if modifier.affects == "total" else (modifier.affects,):
                    (gains if multiplicative and amount > 0 else percents)[part] += amount
            elif modifier.affects == "levels":
                amounts["levels"] += amount * levels
            else:
                amounts["base"] += amount
            tally.adjust_to("bonus", as_decimal(total(limited=kind == "times")), modifier.label)
        if wanted == "percent":
            tally.adjust_to("limitation_floor", as_decimal(total(limited=True)))
    return total(limited=True)


def _percent_factor(gains: Fraction, rest: Fraction, limited: bool) -> Fraction:
    """Return the multiplier for the percentages. `limited` stops `rest` at -80%."""
    return (1 + gains) * (1 + (max(rest, GREATEST_LIMITATION) if limited else rest))


def expand_contents(key: str, row: R) -> Iterator[tuple[str, R | TraitRow]]:
    """Yield a row with its key, and then a new row for each trait that comes inside it."""
    if not isinstance(row, TraitRow) or not row.entry.contents:
        yield key, row
        return
    yield key, replace(row, entry=replace(row.entry, contents=()))
    for index, inner in enumerate(row.entry.contents):
        inner_row = replace(TraitRow.first(inner), parent=key)
        yield from expand_contents(fingerprint(f"{key} {index}"), inner_row)
