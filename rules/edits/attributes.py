"""Buying attributes, and losing and regaining HP and FP."""

from collections.abc import Mapping
from dataclasses import replace
from decimal import Decimal
from typing import TypeVar

from rules.character import Character
from rules.character.wounds import heal_wounds
from rules.core.refusals import Refusal
from rules.edits.health import HP, sync_death_with_hp
from rules.edits.rows import find
from rules.sheet import Sheet

T = TypeVar("T", int, Decimal)


def step(sheet: Sheet, key: str, steps: int) -> Character:
    """Raise an attribute by some steps, or lower it if they are negative."""
    line = find(sheet.attributes, key)
    return set_value(sheet, key, line.value + steps * line.attribute.step)


def set_value(sheet: Sheet, key: str, value: Decimal) -> Character:
    line = find(sheet.attributes, key)
    change = value - line.value
    if change and line.attribute.fixed:
        raise Refusal("not_for_sale", name=line.name)
    if change % line.attribute.step:
        raise Refusal("between_steps", name=line.name, step=line.attribute.step)
    build = sheet.character.build
    adjustments = _with_amount(build.adjustments, key, line.adjustment + change)
    return replace(sheet.character, build=replace(build, adjustments=adjustments))


def step_current(sheet: Sheet, key: str, steps: int) -> Character:
    """Add `steps` to what is left of a pool, such as HP."""
    lost = sheet.character.play.damage.get(key, 0)
    return set_current(sheet, key, int(find(sheet.attributes, key).value) - lost + steps)


def set_current(sheet: Sheet, key: str, value: int) -> Character:
    """Set what is left of a pool. Raising HP heals wounds to match."""
    line = find(sheet.attributes, key)
    if line.current is None:
        raise Refusal("row_gone")
    if value > line.value:
        raise Refusal("above_maximum", name=line.name, maximum=line.value)
    play = sheet.character.play
    damage = _with_amount(play.damage, key, int(line.value) - value)
    wounds = play.wounds
    if key == HP and value > line.current.value:
        wounds = heal_wounds(wounds, max(sum(w.damage for w in wounds) - damage.get(HP, 0), 0))
    character = replace(sheet.character, play=replace(play, damage=damage, wounds=wounds))
    return sync_death_with_hp(sheet, character) if key == HP else character


def _with_amount(amounts: Mapping[str, T], key: str, amount: T) -> dict[str, T]:
    """Return the amounts with one set, and no zeros, so equal characters are stored alike."""
    return {id: each for id, each in {**amounts, key: amount}.items() if each}
