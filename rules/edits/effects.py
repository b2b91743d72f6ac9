"""Putting effects on a character, and ending them."""

from collections.abc import Collection, Mapping
from dataclasses import replace
from itertools import count

from rules.character import Character
from rules.character.effects import CONDITIONS, ActiveEffect
from rules.core import limits
from rules.core.refusals import Refusal
from rules.edits.rows import find
from rules.sheet import Sheet


def put_on(sheet: Sheet, active: ActiveEffect) -> Character:
    """Put an effect on a character. The same one from the same source starts its time over."""
    effects = sheet.character.play.effects
    if active.effect in CONDITIONS.values():
        return with_effects(sheet.character, {active.effect.id: active, **effects})
    same = (key for key, each in effects.items() if replace(each, elapsed=0) == active)
    key = next(same, None) or free_key(effects)
    if key not in effects and len(effects) >= limits.EFFECTS:
        raise Refusal("too_many_effects", limit=limits.EFFECTS)
    return with_effects(sheet.character, {**effects, key: active})


def end(sheet: Sheet, key: str) -> Character:
    find(sheet.character.play.effects, key)
    return without_effects(sheet.character, [key])


def end_with_spells(character: Character, kept_up: Mapping[int, Collection[str]]) -> Character:
    """End the effects of spells that have ended.

    `kept_up` are the keys of the spells that casters still keep up, by the id of each.
    """
    lapsed = [
        key
        for key, each in character.play.effects.items()
        if each.spell and each.giver is not None and each.giver in kept_up
        if each.spell not in kept_up[each.giver]
    ]
    return without_effects(character, lapsed) if lapsed else character


def with_conditions_only(character: Character) -> Character:
    """Return a character as it may enter a campaign: under no effect but the six conditions."""
    effects = character.play.effects.items()
    return with_effects(character, {k: x for k, x in effects if x.effect == CONDITIONS.get(k)})


def free_key(effects: Collection[str]) -> str:
    return next(key for n in count(1) if (key := f"e{n}") not in effects)


def without_effects(character: Character, keys: Collection[str]) -> Character:
    effects = character.play.effects
    return with_effects(character, {key: x for key, x in effects.items() if key not in keys})


def with_effects(character: Character, effects: Mapping[str, ActiveEffect]) -> Character:
    """Return the character under just these effects.

    One who is then unconscious or dead falls prone, unless supine, and keeps up no spell.
    """
    play = replace(character.play, effects=effects)
    if "dead" not in effects:
        play = replace(play, posture_if_corrected=None)
    if play.is_out:
        play = replace(play, posture="supine" if play.posture == "supine" else "prone", kept_up={})
    return replace(character, play=play)
