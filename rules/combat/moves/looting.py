"""Taking the gear of the fallen."""

from collections.abc import Collection, Mapping
from dataclasses import replace
from decimal import Decimal
from math import ceil

from rules.campaign import money
from rules.character import Character
from rules.combat.state.scene import Scene
from rules.core.refusals import Refusal
from rules.edits import health, rows
from rules.edits.items import with_state
from rules.edits.trading import Parcel
from rules.sheet import Sheet
from rules.sheet.differences import MONEY
from rules.sheet.items import ItemLine


def has_fallen(sheet: Sheet) -> bool:
    return health.is_out(sheet.character.play) or health.hp_left(sheet) <= 0


def lootable(sheet: Sheet) -> list[ItemLine]:
    counts = _lootable_counts(sheet)
    return [line for key, line in sheet.items.items() if counts[key]]


def _lootable_counts(sheet: Sheet) -> dict[str, Decimal]:
    """Return how many of each item can be taken, counting those that were thrown.

    What was left out of a bag that is marked as gone is still there.
    """
    held = sheet.character.build.items
    return {
        key: (line.count + line.state.thrown) * money.container_multiple(held, {}, key)
        for key, line in sheet.items.items()
    }


def loot(scene: Scene, wanted: Mapping[str, Collection[str]]) -> tuple[Scene, list[Parcel]]:
    """Take gear and money off NPCs, and return a parcel for each that had any.

    `wanted` are the keys of rows, and MONEY, by combatant. What is gone is passed over.
    """
    parcels = []
    for key, combatant in scene.combatants.items():
        if combatant.npc and wanted.get(key):
            copied = {each.character for each in scene.combatants.values() if each.copy}
            is_shared = combatant.character in copied
            stripped, parcel = _take_gear(scene.sheets[key], wanted[key], is_shared)
            scene = scene.with_character(key, stripped)
            parcels += [parcel] if parcel.items or parcel.money else []
    if not parcels:
        raise Refusal("nothing_to_loot")
    return scene, parcels


def _take_gear(sheet: Sheet, wanted: Collection[str], is_shared: bool) -> tuple[Character, Parcel]:
    """Return a character without the wanted gear and money, and a parcel of them."""
    character, counts = sheet.character, _lootable_counts(sheet)
    lines = {line.key: line for line in lootable(sheet) if line.key in wanted}
    moved = {}
    for key, line in lines.items():
        # What it threw is picked up.
        count = counts[key] / counts[line.row.parent] if line.row.parent in lines else counts[key]
        row = replace(line.row, quantity=count)
        moved[key] = row, replace(line.state, two_hands=False, used=0, thrown=0)
        if is_shared:
            # Copies share their rows, so those are only marked as gone.
            character = with_state(character, key, used=ceil(line.row.quantity), thrown=0, spare=0)
    if not is_shared:
        character = rows.remove_all(sheet, "items", lines)
    coins = max(character.play.money, money.NOTHING) if MONEY in wanted else money.NOTHING
    return money.plus_money(character, -coins), Parcel(moved, coins).from_a_gm()
