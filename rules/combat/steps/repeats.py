"""The injury or healing of an effect that repeats, such as a fire or a poison, in a fight."""

from dataclasses import replace

from rules.combat.rolls import checks
from rules.combat.state.events import DamageRoll
from rules.combat.state.fight import BurnStep, RepeatStep
from rules.combat.state.scene import Scene
from rules.combat.steps import harm
from rules.combat.turns import rounds
from rules.core.figures import Part
from rules.dice import Dice
from rules.dice.rolls import Check, Roll, Roller, roll_dice
from rules.edits import effects, health
from rules.entries.effects import Repeat


def dice_for(scene: Scene, step: BurnStep | RepeatStep) -> Dice:
    """Return the dice of a step. The fires on one place are rolled together."""
    together = len(rounds.effects_of(scene.play(step.actor), step))
    return _repeat_of(scene, step).dice.times(together)


def check_for(scene: Scene, step: RepeatStep) -> Check:
    repeat = _repeat_of(scene, step)
    check = checks.attribute_or_10(scene.sheets[step.actor], repeat.roll)
    name = scene.play(step.actor).effects[step.effect].name
    return check.plus(Part("bonus", repeat.modifier, name))


def needs_no_dice(scene: Scene, step: RepeatStep) -> bool:
    return step.kind == "repeat" and not dice_for(scene, step).count


def apply_resistance(scene: Scene, step: RepeatStep, check: Check, roll: Roll) -> Scene:
    """Apply the roll against an effect: it is resisted once, or ends, or takes its course."""
    key, name = step.actor, scene.play(step.actor).effects[step.effect].name
    scene = scene.log_roll("resist_effect", key, replace(check, name=name), roll)
    if not roll.success:
        return scene.push(replace(step, kind="repeat"))
    if _repeat_of(scene, step).success == "resists":
        return rounds.count_second(scene, key, [step.effect])
    scene = scene.with_character(key, effects.end(scene.sheets[key], step.effect))
    return scene.log("effect_ends", key, what=name)


def resolve(
    scene: Scene, step: BurnStep | RepeatStep, roller: Roller, amount: int | None = None
) -> Scene:
    """Roll and apply the injury or the healing. `amount` is a GM's override."""
    key, repeat, dice = step.actor, _repeat_of(scene, step), dice_for(scene, step)
    before, running = scene.sheets[key], rounds.effects_of(scene.play(key), step)
    faces, total = roll_dice(dice, roller)
    amount = max(total, 0) if amount is None else amount
    ruled = (Part("gm", amount - total),) if amount not in (total, max(total, 0)) else ()
    shown = DamageRoll(str(dice), total, faces, after_dr=ruled)
    # No DR stands between the dice and the injury, so for an NPC the dice are hidden too.
    hidden = scene.mask_if_npc(key)
    if isinstance(step, BurnStep):
        place, shown = health.place_name(before, step.place), replace(shown, injury=amount)
        scene = scene.log("burns", key, what=place, damage=shown, hidden=hidden)
        scene = rounds.count_second(scene, key, running)
        return harm.inflict_wound(scene, key, amount, step.place, is_burn=True) if amount else scene
    code = f"{'regains' if repeat.heals else 'loses'}_{repeat.pool}"
    name = scene.play(key).effects[step.effect].name
    scene = scene.log(code, key, what=name, damage=shown, hidden=hidden)
    change = health.restore if repeat.heals else health.drain
    scene = scene.with_character(key, change(before, repeat.pool, amount))
    if health.hp_left(scene.sheets[key]) < health.hp_left(before):
        scene = harm.queue_injury_rolls(scene, key, before)
    return rounds.count_second(scene, key, running)


def _repeat_of(scene: Scene, step: BurnStep | RepeatStep) -> Repeat:
    play = scene.play(step.actor)
    repeat = play.effects[rounds.effects_of(play, step)[0]].effect.repeat
    assert repeat is not None
    return repeat
