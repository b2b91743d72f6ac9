"""Injury and healing, fires, conditions and posture."""

from rules.character import Character, PlayState, with_play
from rules.character.effects import CONDITIONS, ActiveEffect, fire
from rules.character.wounds import Wound, heal_wounds, severity_of
from rules.core import limits
from rules.core.refusals import Refusal
from rules.core.text import Text
from rules.edits import effects
from rules.sheet import Sheet
from rules.weapons.effects import nonlethal_damage

HP = "hp"
# In multiples of HP below 0.
CERTAIN_DEATH = 5


def max_hp(sheet: Sheet) -> int:
    return max(int(sheet.attributes[HP].value), 1) if HP in sheet.attributes else 10


def hp_left(sheet: Sheet) -> int:
    return max_hp(sheet) - sheet.character.play.damage.get(HP, 0)


def is_out(play: PlayState) -> bool:
    """Return whether the character is unconscious or dead."""
    return play.is_out


def time_runs_for(sheet: Sheet, effect: str) -> bool:
    """Return whether an effect wears off as time passes. Unconscious doesn't at 0 HP or less."""
    return effect != "unconscious" or hp_left(sheet) > 0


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
    lost = nonlethal_damage(damage, hp_left(sheet)) if nonlethal else damage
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

    Only a death that a typed figure caused is taken back. HP that are typed higher may wake it.
    """
    play = typed.play
    if _is_certain_death(sheet, typed) and "dead" not in play.conditions:
        return with_play(apply_certain_death(sheet, typed), posture_if_corrected=play.posture)
    if not _is_certain_death(sheet, typed) and play.posture_if_corrected:
        return _with_condition(with_play(typed, posture=play.posture_if_corrected), "dead", False)
    return _wake_if_healed(sheet, typed)


def _wake_if_healed(sheet: Sheet, healed: Character) -> Character:
    """End Unconscious if HP have risen, and are above 0."""
    play = healed.play
    has_risen = max_hp(sheet) - play.damage.get(HP, 0) > max(hp_left(sheet), 0)
    wakes = has_risen and "unconscious" in play.effects
    return _with_condition(healed, "unconscious", on=False) if wakes else healed


def _is_certain_death(sheet: Sheet, hurt: Character) -> bool:
    return max_hp(sheet) - hurt.play.damage.get(HP, 0) <= -CERTAIN_DEATH * max_hp(sheet)


def death_rolls(before: Sheet, after: Sheet) -> int:
    """Count the rolls against death that are due: one for each multiple of −HP reached."""
    return death_rolls_between(hp_left(before), hp_left(after), max_hp(after))


def death_rolls_between(hp_before: int, hp_after: int, most_hp: int) -> int:
    was, now = max(-hp_before // most_hp, 0), max(-hp_after // most_hp, 0)
    return min(max(now - was, 0), CERTAIN_DEATH)


def heal(sheet: Sheet, amount: int) -> Character:
    play = sheet.character.play
    if not play.wounds and not play.damage.get(HP):
        raise Refusal("nothing_to_heal")
    mended = _with_loss(
        sheet, max(play.damage.get(HP, 0) - amount, 0), heal_wounds(play.wounds, amount)
    )
    if play.posture_if_corrected:
        return sync_death_with_hp(sheet, mended)
    return _wake_if_healed(sheet, mended)


def restore(sheet: Sheet, pool: str, amount: int) -> Character:
    """Give back up to `amount` of the HP or FP that are lost."""
    lost = sheet.character.play.damage.get(pool, 0)
    if not lost or not amount:
        return sheet.character
    return heal(sheet, amount) if pool == HP else with_lost(sheet.character, pool, lost - amount)


def drain(sheet: Sheet, pool: str, amount: int) -> Character:
    """Take HP or FP with no wound, as a poison does."""
    lost = sheet.character.play.damage.get(pool, 0)
    now = max(min(lost + amount, most_drained(sheet, pool)), lost)
    return apply_certain_death(sheet, with_lost(sheet.character, pool, now))


def most_drained(sheet: Sheet, pool: str) -> int:
    """Return how much of a pool can be drained: HP to certain death, and FP to −FP."""
    if pool == HP:
        return (CERTAIN_DEATH + 1) * max_hp(sheet)
    return 2 * int(sheet.attributes[pool].value) if pool in sheet.attributes else 0


def with_lost(character: Character, pool: str, lost: int) -> Character:
    """Return the character with that total lost from a pool."""
    losses = {**character.play.damage, pool: min(max(lost, 0), limits.POINTS)}
    return with_play(character, damage={id: amount for id, amount in losses.items() if amount})


def remove_wound(sheet: Sheet, position: int, damage: int) -> Character:
    """Heal one wound whole. Its `damage` says which, in case the list has changed."""
    play = sheet.character.play
    wounds = list(play.wounds)
    if position >= len(wounds) or wounds.pop(position).damage != damage:
        raise Refusal("row_gone")
    return _wake_if_healed(sheet, _with_loss(sheet, play.damage.get(HP, 0) - damage, wounds))


def ignite(sheet: Sheet, place: str, turns: int) -> Character:
    """Start a fire on a hit location, beside any that are there."""
    held = sheet.character.play.effects
    if len(held) + len(CONDITIONS) >= limits.LIST_LENGTH:
        return sheet.character
    burning = {**held, effects.free_key(held): fire(place, turns)}
    return effects.with_effects(sheet.character, burning)


def extinguish(sheet: Sheet) -> Character:
    return effects.without_effects(sheet.character, sheet.character.play.fires)


def set_condition(sheet: Sheet, key: str, on: bool) -> Character:
    if key not in CONDITIONS:
        raise Refusal("row_gone")
    return _with_condition(sheet.character, key, on)


def set_posture(sheet: Sheet, value: str) -> Character:
    return with_play(sheet.character, posture=value)


def without_harm(play: PlayState) -> PlayState:
    """Return a fresh play state that keeps only the items' states and the money."""
    return PlayState(items=play.items, money=play.money)


def _with_condition(character: Character, condition: str, on: bool) -> Character:
    if not on:
        return effects.without_effects(character, [condition])
    held = {condition: ActiveEffect(CONDITIONS[condition]), **character.play.effects}
    return effects.with_effects(character, held)


def _with_loss(sheet: Sheet, lost: int, wounds: list[Wound] | tuple[Wound, ...]) -> Character:
    """Return the character with that total of HP lost, and those wounds."""
    return with_play(with_lost(sheet.character, HP, lost), wounds=tuple(wounds))
