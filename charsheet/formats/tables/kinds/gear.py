"""Gear and ammunition."""

from dataclasses import replace

from charsheet.formats.effect_notation import write_use
from charsheet.formats.tables.cells.items import READERS
from charsheet.formats.tables.kinds.kind import Cell, Kind
from rules.core.text import Text
from rules.gear import Item
from rules.gear.blank_items import blank_item


def cells(item: Item) -> dict[str, Cell]:
    return {"weight": item.weight, "price": item.price}


GEAR = Kind(
    tab=Text("Gear", "Objetos"),
    blank=blank_item("gear"),
    readers=READERS,
    cells=lambda item: {**cells(item), "use": write_use(item.use)},
    # For an item, any cost is its price.
    aliases={"cost": "price"},
)
AMMUNITION = replace(GEAR, tab=Text("Ammunition", "Munición"), blank=blank_item("ammunition"))
