"""Injury and healing, burns, conditions and posture."""

from dataclasses import replace
from typing import Any

from rules.character import Character, PlayState
from rules.character.wounds import CONDITIONS, Wound, heal_wounds, severity_of
from rules.core import limits
from rules.core.refusals import Refusal
from rules.core.text import Text
from rules.sheet import Sheet
from rules.weapons import effects
from rules.weapons.effects import Burn

HP = "hp"
# In multiples of HP below 0.
CERTAIN_DEATH = 5


def max_hp(sheet: Sheet) -> int:
    return max(int(sheet.attributes[HP].value), 1) if HP in sheet.attributes else 10


def hp_left(sheet: Sheet) -> int:
    return max_hp(sheet) - sheet.character.play.damage.get(HP, 0)


def is_out(play: PlayState) -> bool:
    """Return whether the character is unconscious or dead."""
    return "unconscious" in play.conditions or "dead" in play.conditions


def place_name(sheet: Sheet, place: str) -> Text:
    return sheet.places[place].place.name if place in sheet.places else Text(place or "–")


def injure(
    sheet: Sheet, damage: int, place: str, nonlethal: bool = False, burn: bool = False
) -> Character:
    """Take HP off and record the wound, which may knock the character out or kill it.

    Damage from a burn adds to an earlier burn's wound in the same place.
    """
    play, track = sheet.character.play, sheet.terms.rules.track
    wounds = list(play.wounds)
    earlier = next((w for w in wounds if burn and w.burn and w.place == place), None)
    position = wounds.index(earlier) if earlier else len(wounds)
    if earlier:
        wounds.remove(earlier)
    lost = effects.nonlethal_damage(damage, hp_left(sheet)) if nonlethal else damage
    whole = min(lost + (earlier.damage if earlier else 0), limits.POINTS)
    severity = "light" if nonlethal else severity_of(whole, max_hp(sheet))
    noted = track.assign_slot(Wound(place, whole, severity, burn=burn), wounds)
    wounds.insert(position, noted)

    character = _with_loss(sheet, play.damage.get(HP, 0) + lost, wounds[-limits.LIST_LENGTH :])
    if nonlethal and not noted.slotted:
        character = _with_condition(character, "unconscious", on=True)
    return apply_certain_death(sheet, character)


def apply_certain_death(sheet: Sheet, hurt: Character) -> Character:
    """Mark the character dead if it is at or below −5 × HP."""
    return _with_condition(hurt, "dead", on=True) if _is_certain_death(sheet, hurt) else hurt


def sync_death_with_hp(sheet: Sheet, typed: Character) -> Character:
    """Mark the character dead if typed HP are fatal, or revive it if they are corrected.

    Only a death that a typed figure caused is taken back.
    """
    play = typed.play
    if _is_certain_death(sheet, typed) and "dead" not in play.conditions:
        return _with_play(apply_certain_death(sheet, typed), posture_if_corrected=play.posture)
    if not _is_certain_death(sheet, typed) and play.posture_if_corrected:
        return _with_condition(_with_play(typed, posture=play.posture_if_corrected), "dead", False)
    return typed


def _is_certain_death(sheet: Sheet, hurt: Character) -> bool:
    return max_hp(sheet) - hurt.play.damage.get(HP, 0) <= -CERTAIN_DEATH * max_hp(sheet)


def death_rolls(before: Sheet, after: Sheet) -> int:
    """Count the rolls against death that are due: one for each multiple of −HP reached."""
    was, now = (max(-hp_left(sheet) // max_hp(sheet), 0) for sheet in (before, after))
    return min(max(now - was, 0), CERTAIN_DEATH)


def heal(sheet: Sheet, amount: int) -> Character:
    play = sheet.character.play
    if not play.wounds and not play.damage.get(HP):
        raise Refusal("nothing_to_heal")
    mended = _with_loss(
        sheet, max(play.damage.get(HP, 0) - amount, 0), heal_wounds(play.wounds, amount)
    )
    return sync_death_with_hp(sheet, mended) if play.posture_if_corrected else mended


def remove_wound(sheet: Sheet, position: int, damage: int) -> Character:
    """Heal one wound whole. Its `damage` says which, in case the list has changed."""
    play = sheet.character.play
    wounds = list(play.wounds)
    if position >= len(wounds) or wounds.pop(position).damage != damage:
        raise Refusal("row_gone")
    return _with_loss(sheet, max(play.damage.get(HP, 0) - damage, 0), wounds)


def ignite(sheet: Sheet, burns: tuple[Burn, ...]) -> Character:
    together = (*sheet.character.play.burns, *burns)
    return _with_play(sheet.character, burns=together[-limits.LIST_LENGTH :])


def burn_down(sheet: Sheet, place: str) -> Character:
    """Count one turn off the burns at a place."""
    burns = sheet.character.play.burns
    here = effects.tick_burns(burn for burn in burns if burn.place == place)
    return _with_play(sheet.character, burns=(*(b for b in burns if b.place != place), *here))


def extinguish(sheet: Sheet) -> Character:
    return _with_play(sheet.character, burns=())


def set_condition(sheet: Sheet, key: str, on: bool) -> Character:
    if key not in CONDITIONS:
        raise Refusal("row_gone")
    return _with_condition(sheet.character, key, on)


def set_posture(sheet: Sheet, value: str) -> Character:
    return _with_play(sheet.character, posture=value)


def without_harm(play: PlayState) -> PlayState:
    """Return a fresh play state that keeps only the items' states and the money."""
    return PlayState(items=play.items, money=play.money)


def _with_condition(character: Character, condition: str, on: bool) -> Character:
    """Switch a condition on or off. One who is out falls prone, unless already supine."""
    play = character.play
    held = (each for each in CONDITIONS if (on if each == condition else each in play.conditions))
    play = replace(play, conditions=tuple(held))
    if "dead" not in play.conditions:
        play = replace(play, posture_if_corrected=None)
    falls = is_out(play) and play.posture != "supine"
    return replace(character, play=replace(play, posture="prone") if falls else play)


def _with_loss(sheet: Sheet, lost: int, wounds: list[Wound] | tuple[Wound, ...]) -> Character:
    """Return the character with that total of HP lost, and those wounds."""
    losses = {**sheet.character.play.damage, HP: min(lost, limits.POINTS)}
    damage = {pool: amount for pool, amount in losses.items() if amount}
    return _with_play(sheet.character, damage=damage, wounds=tuple(wounds))


def _with_play(character: Character, **changes: Any) -> Character:
    return replace(character, play=replace(character.play, **changes))
