"""Armor and shields, whose DR and bonus to Block are stored among the item's other bonuses."""

from dataclasses import replace
from decimal import Decimal

from charsheet.formats.tables.cells import armor, items
from charsheet.formats.tables.cells.facts import Facts
from charsheet.formats.tables.kinds import gear, weapons
from charsheet.formats.tables.kinds.kind import Cell, Kind, apply_changes
from rules.core.refusals import Refusal
from rules.core.text import Text
from rules.entries.bonuses import AttributeBonus, Bonus, DRBonus
from rules.gear import Item
from rules.gear.blank_items import blank_item


def _armor_cells(item: Item) -> dict[str, Cell]:
    places = item.covers
    # In a table, the torso takes in the vitals.
    named = [id for id in places if id != "vitals" or "torso" not in places]
    return {
        "dr": item.dr,
        "places": Text.joined(", ", [armor.PLACE_NAMES.get(id, Text(id)) for id in named]),
        "integrity": item.integrity,
        **gear.cells(item),
    }


def _make_armor(old: Item, facts: Facts) -> Item:
    """Apply a row to a piece of armor. If it has no places yet, guess them from its name."""
    said = dict(facts.entry)
    dr, places = said.pop("dr", old.dr), said.pop("places", None)
    item = apply_changes(old, said)
    if dr is None and (facts.is_new or places):
        facts.warnings.append(Refusal("no_dr"))
    if dr is not None and places is None and not old.main_dr:
        places = facts.entry["places"] = armor.places_in_name(facts.name) or ("torso",)
        names = Text.joined(", ", [armor.PLACE_NAMES.get(id, Text(id)) for id in places])
        facts.warnings.append(Refusal("places_assumed", places=names))
    if places and "torso" in places and "vitals" not in places:
        places = (*places, "vitals")

    main: list[Bonus] = [replace(each, amount=dr) for each in old.main_dr if dr is not None]
    if dr is not None and places and set(places) != set(old.covers):
        first = old.main_dr[0] if old.main_dr else DRBonus(to="dr")
        main = [replace(first, amount=dr, places=places)]
    return _replace_bonuses(item, [*old.main_dr], main)


def _shield_cells(item: Item) -> dict[str, Cell]:
    bash = weapons.WEAPON.cells(item)
    shown = {name: bash[name] for name in ("damage", "damage_type", "skill", "integrity")}
    return {"shield_bonus": item.shield_bonus, **shown, **gear.cells(item)}


def _make_shield(old: Item, facts: Facts) -> Item:
    """Apply a row to a shield: its bash, and its bonus to Block."""
    is_assumed = facts.is_new and facts.entry.get("shield_bonus") is None
    said = facts.entry.pop("shield_bonus", old.shield_bonus)
    shield = weapons.make_weapon(old, replace(facts, is_new=False, blank=set()))
    if is_assumed:
        facts.warnings.append(Refusal("shield_bonus_assumed", bonus=old.shield_bonus))
    if is_assumed or said == old.shield_bonus:
        return shield
    bonus = AttributeBonus(to="attribute", attribute="block", amount=said or Decimal(0))
    return _replace_bonuses(shield, [*old.block_bonuses], [bonus] if said else [])


def _replace_bonuses(item: Item, old: list[Bonus], new: list[Bonus]) -> Item:
    if old == new:
        return item
    return replace(item, bonuses=(*new, *(each for each in item.bonuses if each not in old)))


ARMOR = Kind(
    tab=Text("Armor", "Armaduras"),
    blank=replace(blank_item("armor"), bonuses=()),
    readers={**armor.READERS, **items.READERS},
    cells=_armor_cells,
    make=_make_armor,
    # In a table of armor, AP are armor points.
    aliases={**gear.GEAR.aliases, "piercing": "dr"},
)
SHIELD = Kind(
    tab=Text("Shields", "Escudos"),
    blank=blank_item("shield"),
    readers={"shield_bonus": armor.SHIELD_BONUS, **weapons.WEAPON.readers},
    cells=_shield_cells,
    make=_make_shield,
    aliases={**gear.GEAR.aliases, "armor_class": "shield_bonus", "dr": "shield_bonus"},
)
