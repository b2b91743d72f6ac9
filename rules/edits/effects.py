"""Putting effects on a character, and ending them."""

from collections.abc import Mapping
from dataclasses import replace
from itertools import count

from rules.character import Character
from rules.character.effects import ActiveEffect
from rules.core import limits
from rules.core.refusals import Refusal
from rules.edits.rows import find
from rules.sheet import Sheet


def put_on(sheet: Sheet, active: ActiveEffect) -> Character:
    """Put an effect on a character. The same one from the same source starts its time over."""
    effects = sheet.character.play.effects
    same = (key for key, each in effects.items() if replace(each, elapsed=0) == active)
    key = next(same, None) or next(key for n in count(1) if (key := f"e{n}") not in effects)
    if key not in effects and len(effects) >= limits.EFFECTS:
        raise Refusal("too_many_effects", limit=limits.EFFECTS)
    return with_effects(sheet.character, {**effects, key: active})


def end(sheet: Sheet, key: str) -> Character:
    effects = sheet.character.play.effects
    find(effects, key)
    return with_effects(sheet.character, {k: each for k, each in effects.items() if k != key})


def with_effects(character: Character, effects: Mapping[str, ActiveEffect]) -> Character:
    return replace(character, play=replace(character.play, effects=effects))
