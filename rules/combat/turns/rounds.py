"""Time in a fight: each round is a second off the combatants' effects and kept-up spells."""

from collections import defaultdict
from collections.abc import Collection
from dataclasses import replace

from rules.character import PlayState, with_play
from rules.character.effects import ActiveEffect, repeats_that_count, spell_key
from rules.combat.state.fight import BurnStep, RepeatStep
from rules.combat.state.scene import Scene
from rules.edits import effects, health, spells


def end_round(scene: Scene) -> Scene:
    """Let a second pass for everybody, and queue what repeats at the end of it.

    An effect that injures or heals in that second counts it only when its step is answered.
    """
    for key in scene.combatants:
        scene = _count_upkeep(scene, key)
    for key in scene.combatants:
        play = scene.play(key)
        if "dead" in play.conditions:
            continue
        due = _due_repeats(play)
        running = (each for each in play.effects if health.time_runs_for(scene.sheets[key], each))
        scene = count_second(scene, key, set(running) - due.keys())
        scene = scene.push(*(_step(play, key, each) for each, every in due.items() if every > 1))
        if (rest := play.rest.broken_for(1)) != play.rest:
            scene = scene.with_character(key, with_play(scene.sheets[key].character, rest=rest))
    return scene


def steps_of_turn(scene: Scene, key: str) -> list[BurnStep | RepeatStep]:
    """Return the steps for what repeats each second, which comes as its bearer's turn starts."""
    play = scene.play(key)
    steps = (_step(play, key, each) for each, every in _due_repeats(play).items() if every == 1)
    return list(dict.fromkeys(steps))


def effects_of(play: PlayState, step: BurnStep | RepeatStep) -> list[str]:
    """Return the keys of the effects that a step is for. The fires on one place share theirs."""
    return [key for key in _due_repeats(play) if _is_for(play, key, step)]


def count_second(scene: Scene, key: str, running: Collection[str]) -> Scene:
    """Take a second off some of a combatant's effects, and end those that have run out."""
    character, later = scene.sheets[key].character, dict(scene.play(key).effects)
    for each, active in sorted(later.items()):
        if each not in running:
            continue
        later[each] = active.after(1)
        if active.seconds_left == 1 and not _is_kept_up(scene, active):
            del later[each]
            scene = scene if active.is_fire else scene.log("effect_ends", key, what=active.name)
    if later == character.play.effects:
        return scene
    return scene.with_character(key, effects.with_effects(character, later))


def end_lapsed_effects(scene: Scene) -> Scene:
    """End the effects of the spells that their casters no longer keep up."""
    for key in scene.combatants:
        before = scene.play(key).effects
        if any(each.spell for each in before.values()):
            left = effects.end_with_spells(scene.sheets[key].character, _kept_up(scene))
            scene = scene.with_character(key, left)
            for each in sorted(before.keys() - left.play.effects.keys()):
                scene = scene.log("effect_ends", key, what=before[each].name)
    return scene


def end_stuns(scene: Scene) -> Scene:
    """End Stunned for everybody, as the fight is over."""
    for key in scene.combatants:
        scene = scene.with_character(key, health.set_condition(scene.sheets[key], "stunned", False))
    return scene


def _count_upkeep(scene: Scene, key: str) -> Scene:
    """Take a second off a caster's spells. Upkeep that falls due is paid in FP, or they end."""
    for each, spell in spells.kept_up(scene.sheets[key]).items():
        if not spell.seconds:
            continue
        character = scene.sheets[key].character
        kept = {**character.play.kept_up, each: replace(spell, elapsed=spell.elapsed + 1)}
        scene = scene.with_character(key, with_play(character, kept_up=kept))
        if spell.seconds_left != 1:
            continue
        sheet, hidden = scene.sheets[key], scene.hide_if_npc(key)
        name = sheet.skills[spell.spell].name
        if spells.payment(sheet, spell.upkeep).hp:
            scene = scene.with_character(key, spells.end(sheet, each))
            scene = scene.log("ends_spell", key, what=name, hidden=hidden)
        else:
            scene = scene.with_character(key, spells.pay_upkeep(sheet, each))
            scene = scene.log("pays_upkeep", key, what=name, amount=spell.upkeep, hidden=hidden)
    return scene


def _due_repeats(play: PlayState) -> dict[str, int]:
    """Return the interval of each effect that injures or heals in its next second, by key."""
    repeats = repeats_that_count(play.effects).items()
    return {key: each.every for key, each in repeats if play.effects[key].seconds_to_repeat == 1}


def _step(play: PlayState, actor: str, key: str) -> BurnStep | RepeatStep:
    active = play.effects[key]
    if active.place:
        return BurnStep("burn", actor, active.place)
    is_resisted = active.effect.repeat and active.effect.repeat.roll
    return RepeatStep("resist_effect" if is_resisted else "repeat", actor, key)


def _is_for(play: PlayState, key: str, step: BurnStep | RepeatStep) -> bool:
    if isinstance(step, RepeatStep):
        return key == step.effect
    return bool(step.place) and play.effects[key].place == step.place


def _is_kept_up(scene: Scene, active: ActiveEffect) -> bool:
    return active.giver is not None and active.spell in _kept_up(scene).get(active.giver, ())


def _kept_up(scene: Scene) -> dict[int, set[str]]:
    """Return the keys of the spells being kept up, by the id of each character in the fight."""
    kept: dict[int, set[str]] = defaultdict(set)
    for key, each in scene.combatants.items():
        own = spells.kept_up(scene.sheets[key])
        kept[each.character].update(spell_key(spell, each.copy) for spell in own)
    return dict(kept)
