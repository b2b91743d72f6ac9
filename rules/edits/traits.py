"""Choosing a trait's level and control number."""

from decimal import Decimal

from rules.character import Character
from rules.core.refusals import Refusal
from rules.edits import rows
from rules.sheet import Sheet


def step(sheet: Sheet, key: str, steps: int) -> Character:
    return set_level(sheet, key, rows.find(sheet.traits, key).row.levels + steps)


def set_level(sheet: Sheet, key: str, value: Decimal | int) -> Character:
    line = rows.find(sheet.traits, key)
    if line.row.level is None:
        raise Refusal("no_levels", name=line.name)
    if value < 1:
        raise Refusal("trait_too_low", name=line.name)
    return rows.update(sheet, "traits", key, levels=Decimal(value))


def set_control(sheet: Sheet, key: str, value: int) -> Character:
    line = rows.find(sheet.traits, key)
    if value not in line.row.control_numbers:
        raise Refusal("no_such_control_number", name=line.name, number=value)
    return rows.update(sheet, "traits", key, control_number=value)


def pack(sheet: Sheet, key: str, container: str) -> Character:
    return rows.pack(sheet, "traits", key, container)
