"""A turn that is taken by the tactics, or by a GM's command, and by the same rules as any other."""

from collections import Counter

from rules.combat import moves
from rules.combat.moves.readying import Task
from rules.combat.odds import tactics
from rules.combat.state.scene import Scene
from rules.combat.steps import casting
from rules.combat.steps.answers import Answer
from rules.combat.turns import actions, sides, turn_order
from rules.combat.turns.orders import Order, Target
from rules.core.refusals import Refusal
from rules.dice.rolls import Roller, throw
from rules.edits import health

HOLD = Order("all_out_defense", "double")


def take_turn(scene: Scene, roller: Roller) -> Scene:
    """Make the acting combatant's next move: their maneuver, or a use for a spare action."""
    try:
        return _next_move(scene, roller)
    except Refusal:
        # Such as after a GM has spent its actions by hand. The fight must not stick.
        return turn_order.end_turn(scene)


def _next_move(scene: Scene, roller: Roller) -> Scene:
    turn = actions.current_turn(scene)
    key = turn.combatant
    own, play = scene.combatant(key), scene.play(key)
    if turn.declared:
        return _spend_spare_action(scene, key)
    if "stunned" in play.conditions:
        return turn_order.end_turn(scene)
    if play.posture != "standing":
        return moves.act(scene, Order("change_posture", "standing"), Answer(), roller)
    # Its foes have the round after its Move to stop it.
    if own.command == "flee" and own.stance.maneuver == "move":
        return turn_order.get_away(scene, key)
    if own.command == "flee":
        return moves.act(scene, Order("move"), Answer(), roller)
    if own.command == "hold" or own.stance.off_balance or not sides.standing_foes(scene, key):
        return moves.act(scene, HOLD, Answer(), roller)
    foe = _choose_target(scene, key, roller)
    return _fight(scene.with_combatant(key, target=foe), key, foe, roller)


def _spend_spare_action(scene: Scene, key: str) -> Scene:
    """Put out a fire or fill an empty magazine, or else end the turn."""
    if scene.play(key).fires and actions.actions_left(scene):
        return moves.put_out_fire(scene)
    item = next(iter(actions.urgent_reloads(scene)), None)
    return moves.reload(scene, item) if item else turn_order.end_turn(scene)


def _choose_target(scene: Scene, key: str, roller: Roller) -> str:
    """Return the foe that a GM named while they stand, or else the one that the tactics do."""
    own = scene.combatant(key)
    named = own.commanded_target
    if named in scene.combatants and not health.is_out(scene.play(named)):
        return named
    friends = (scene.combatants[each] for each in sides.standing(scene, own.npc) if each != key)
    attackers = Counter(each.target for each in friends if each.command in ("", "attack"))
    foes = sides.standing_foes(scene, key)
    return tactics.choose_target(
        own.target, foes, attackers, lambda n: throw(roller, 1, n, 1)[1] - 1
    )


def _fight(scene: Scene, key: str, foe: str, roller: Roller) -> Scene:
    """Attack a foe in the best way, or do what that needs first."""
    supplies = tactics.supplies_of(scene.sheets[key])
    if begun := casting.in_progress(scene.stance(key)):
        supplies.casting = begun.spell
    plan = tactics.choose_plan(tactics.plans_against(scene, key, foe), supplies)
    if plan is None:
        return moves.act(scene, HOLD, Answer(), roller)
    line = plan.weapon.line
    item = line.item.key if line.item else ""
    match plan.next_task(supplies):
        case "reload":
            return moves.reload(scene, item)
        case "wield":
            order = Order("ready", Task("wield", item, line.name).key)
        case "cast":
            order = Order(
                "concentrate",
                casting=begun if begun and begun.spell == line.spell else plan.casting,
            )
        case "attack":
            order = Order("attack", "", plan.weapon.key, (Target(foe, plan.rounds),))
    return moves.act(scene, order, Answer(), roller)
