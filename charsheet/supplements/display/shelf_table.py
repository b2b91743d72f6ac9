"""The entries of one kind, as a table with columns to sort by."""

from collections.abc import Callable
from typing import Any, NamedTuple

from django.utils.translation import gettext_lazy as _

from charsheet.supplements.display.entry_facts import facts
from charsheet.supplements.models import Entry
from charsheet.wording.numbers import length, money, number
from rules.gear.comparing import longest_range
from rules.traits import initial_cost


class Column(NamedTuple):
    # The field of `Entry` that it sorts by.
    order: str
    label: Any
    # Without this, its cell is the entry's fact of that label.
    cell: Callable[[Any, str], object] | None = None
    most_first: bool = False


def _distance(item: Any, units: str) -> str:
    return length(metres, units) if (metres := longest_range(item)) else ""


def _price(item: Any, units: str) -> str:
    return "" if item.price is None else money(item.price)


_ITEM_COLUMNS = (Column("weight", _("Weight")), Column("price", _("Price"), _price))
_DIFFICULTY = Column("difficulty", _("Difficulty"))
_COLUMNS = {
    "weapon": (
        Column("damage", _("Damage"), lambda item, units: item.damage, most_first=True),
        Column("distance", _("Reach or range"), _distance, most_first=True),
        *_ITEM_COLUMNS,
    ),
    "armor": (Column("protection", _("DR"), most_first=True), *_ITEM_COLUMNS),
    "shield": (Column("protection", _("Shield bonus"), most_first=True), *_ITEM_COLUMNS),
    "ammunition": _ITEM_COLUMNS,
    "gear": _ITEM_COLUMNS,
    "skills": (Column("attribute", _("Attribute")), _DIFFICULTY),
    "techniques": (_DIFFICULTY,),
    "spells": (
        Column("colleges", _("Colleges")),
        Column("casting_cost", _("To cast")),
        _DIFFICULTY,
    ),
    "traits": (Column("points", _("Cost"), lambda trait, units: number(initial_cost(trait))),),
}


class Heading(NamedTuple):
    label: Any
    # The order that pressing it asks for, and its present `aria-sort` value.
    order: str
    direction: str


class Row(NamedTuple):
    entry: Entry
    cells: list[object]
    # The facts that no column shows.
    facts: dict[str, str]


def sort_keys(shelf: str) -> list[str]:
    return ["name", *(column.order for column in _COLUMNS.get(shelf, ()))]


def headings(shelf: str, order: str) -> list[Heading]:
    """Return a shelf's column headings, given the order that the table is in now."""

    def heading(column: Column) -> Heading:
        up, down = column.order, f"-{column.order}"
        direction = {up: "ascending", down: "descending"}.get(order, "")
        goes_down = order == up or (column.most_first and order != down)
        return Heading(column.label, down if goes_down else up, direction)

    return [heading(each) for each in (Column("name", _("Name")), *_COLUMNS.get(shelf, ()))]


def table_row(entry: Entry, units: str) -> Row:
    rest, cells = facts(entry.value, units), []
    for column in _COLUMNS.get(entry.shelf, ()):
        fact = rest.pop(str(column.label), "")
        cells.append(column.cell(entry.value, units) if column.cell else fact)
    return Row(entry, cells, rest)
