"""Declaring a maneuver, and what each one does at once."""

from dataclasses import replace

from rules.combat.moves import readying
from rules.combat.rolls import optional_rules, weapons
from rules.combat.state.fight import Focus, HealthStep, Stance
from rules.combat.state.scene import Scene
from rules.combat.steps import casting, strikes, uses
from rules.combat.turns import actions
from rules.combat.turns.maneuvers import MANEUVERS, MOST_AIM_BONUS, MOST_EVALUATE_BONUS, Maneuver
from rules.combat.turns.orders import Order
from rules.core.refusals import Refusal
from rules.core.text import NO_TEXT, Text
from rules.edits import health


def declare(scene: Scene, order: Order) -> Scene:
    """Take the acting combatant's maneuver, and queue its rolls as steps. No dice are rolled."""
    turn = actions.current_turn(scene)
    if turn.declared:
        raise Refusal("fight_moved_on")
    key, maneuver = turn.combatant, MANEUVERS[order.maneuver]
    if refusal := actions.obstacle(scene, maneuver):
        raise refusal
    if maneuver.options and order.option not in maneuver.options:
        order = replace(order, option=next(iter(maneuver.options)))
    if maneuver.id == "wait" and not order.note:
        raise Refusal("trigger_missing")
    before = scene.stance(key)
    scene = _log_maneuver(scene, key, maneuver, order)
    # A reload that takes the whole turn is a Ready of its own, and counts its turns.
    if maneuver.id == "ready" and order.option and not readying.item_to_use(order.option):
        scene = readying.do_task(scene, key, order.option)
    if not actions.current_turn(scene).declared:
        option = order.option if maneuver.options else ""
        scene = actions.take_maneuver(scene, key, maneuver.id, option, order.note)
    return _apply_maneuver(scene.with_turn(held_open=order.hold_open), key, order, before)


def _log_maneuver(scene: Scene, key: str, maneuver: Maneuver, order: Order) -> Scene:
    """Log a maneuver, unless its effect has an event of its own."""
    if maneuver.id in ("attack", "aim", "evaluate", "feint", "change_posture"):
        return scene
    # Casting logs its own events, but an NPC's is hidden until it is rolled.
    if order.casting and maneuver.id == "concentrate" and not scene.combatant(key).npc:
        return scene
    short = maneuver.option_name(order.option)
    # What an NPC lies in wait for is the GM's business.
    told = Text.joined(": ", [each for each in (short, Text(order.note)) if each])
    private = scene.combatant(key).npc and maneuver.id in ("wait", "concentrate")
    return scene.log("takes", key, what=maneuver.name.qualified(NO_TEXT if private else told))


def _apply_maneuver(scene: Scene, key: str, order: Order, before: Stance) -> Scene:
    match order.maneuver:
        case "attack" | "all_out_attack" | "move_and_attack":
            return strikes.declare_attack(scene, key, order, before)
        case "feint":
            return strikes.declare_feint(scene, key, order, before)
        case "aim":
            return _aim(scene, key, order, before)
        case "evaluate":
            foe = strikes.targets_of(scene, key, order)[0].key
            focus = _build_up_focus(before.evaluation, Focus(foe, 1), MOST_EVALUATE_BONUS)
            scene = scene.with_stance(key, evaluation=focus).with_combatant(key, target=foe)
            return scene.log("evaluates", key, foe, amount=focus.amount)
        case "change_posture":
            return _change_posture(scene, key, order)
        case "do_nothing" if optional_rules.rolls_to_recover(scene.sheets[key]):
            return scene.push(HealthStep("recover", key))
        case "ready" if item := readying.item_to_use(order.option):
            return uses.use_item(scene, key, item, order.targets[0].key if order.targets else key)
        case "move":
            return _disengage(scene, key)
        case "concentrate":
            return _concentrate(scene, key, order, before)
    return scene


def _change_posture(scene: Scene, key: str, order: Order) -> Scene:
    if order.option == scene.play(key).posture:
        raise Refusal("same_posture")
    scene = scene.with_character(key, health.set_posture(scene.sheets[key], order.option))
    return scene.log("changes_posture", key, what=MANEUVERS[order.maneuver].options[order.option])


def _concentrate(scene: Scene, key: str, order: Order, before: Stance) -> Scene:
    if order.casting:
        return casting.concentrate(scene, key, order.casting, before)
    is_new = order.note != before.note or before.casting
    return scene.with_stance(key, streak=1) if is_new else scene


def _aim(scene: Scene, key: str, order: Order, before: Stance) -> Scene:
    weapon = weapons.find_in_hand(scene.sheets[key], order.weapon)
    if not weapon.ranged:
        raise Refusal("ranged_only")
    foe = strikes.targets_of(scene, key, order)[0].key
    focus = _build_up_focus(before.aim, Focus(foe, 1, weapon.key), MOST_AIM_BONUS + 1)
    scene = scene.with_stance(key, aim=focus).with_combatant(key, weapon=weapon.key, target=foe)
    return scene.log("aims", key, foe, what=weapon.name)


def _build_up_focus(earlier: Focus | None, first: Focus, most: int) -> Focus:
    """Add a turn to an Aim or Evaluate, up to `most`. A new foe or weapon starts it over."""
    if earlier is None or replace(earlier, amount=1) != first:
        return first
    return replace(earlier, amount=min(earlier.amount + 1, most))


def _disengage(scene: Scene, key: str) -> Scene:
    """End every melee that a combatant is in, so that the reach rule starts over."""
    for foe in scene.combatants.values():
        met = {other: turn for other, turn in foe.met.items() if key not in (other, foe.key)}
        scene = scene.with_combatant(foe.key, met=met) if met != foe.met else scene
    return scene
