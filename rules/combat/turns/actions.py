"""A turn's two attack actions and its move action, and what they are spent on."""

from dataclasses import replace

from rules.character.postures import POSTURES
from rules.combat.state.fight import Stance, Turn
from rules.combat.state.scene import Scene
from rules.combat.turns import maneuvers
from rules.combat.turns.maneuvers import MANEUVERS, Maneuver
from rules.core.refusals import Refusal
from rules.edits import health, items
from rules.edits.rows import find
from rules.sheet import Sheet
from rules.sheet.attack_lines import AttackLine
from rules.weapons import ammunition
from rules.weapons.ammunition import ACTIONS_IN_A_TURN


def current_turn(scene: Scene) -> Turn:
    """Return the turn in progress. Refuse if there is none, or a step is waiting."""
    turn = scene.fight.acting
    if turn is None:
        raise Refusal("not_begun")
    if scene.fight.steps or not turn.combatant:
        raise Refusal("fight_moved_on")
    return turn


def take_maneuver(scene: Scene, key: str, maneuver: str, option: str = "", note: str = "") -> Scene:
    """Set a combatant's maneuver for this turn, in place of the last and what that built up.

    A Wait keeps an Aim and an Evaluate.
    """
    old = scene.stance(key)
    streak = old.streak + 1 if old.maneuver == maneuver else 1
    stance = Stance(maneuver, option, note, streak, retreated=old.retreated)
    if maneuver == "wait":
        stance = replace(stance, aim=old.aim, evaluation=old.evaluation)
    scene = scene.with_combatant(key, stance=stance)
    return scene.with_turn(declared=True, actions=MANEUVERS[maneuver].actions)


def obstacle(scene: Scene, maneuver: Maneuver) -> Refusal | None:
    """Return why the acting combatant can't take a maneuver, or None if they can."""
    turn = current_turn(scene)
    stance, play = scene.stance(turn.combatant), scene.play(turn.combatant)
    if health.is_out(play):
        return Refusal("out_of_the_fight", name=scene.name(turn.combatant))
    if "stunned" in play.conditions and maneuver.id != "do_nothing":
        return Refusal("stunned")
    if scene.fight.interruption and maneuver.id != stance.option:
        return Refusal("waited_for_another", name=MANEUVERS[stance.option].name)
    if stance.off_balance and maneuver.attacks:
        return Refusal("off_balance")
    if turn.spent > maneuver.actions and maneuver.id != "do_nothing":
        return Refusal("actions_spent", name=maneuver.name, spent=turn.spent)
    return None


def metres_allowed(
    scene: Scene, maneuver: Maneuver, option: str, actions: int | None = None
) -> int:
    """Return how far the acting combatant may move with a maneuver.

    `actions` are those left by a maneuver that sweeps.
    """
    turn = scene.fight.acting
    assert turn is not None
    stance, kind = scene.stance(turn.combatant), maneuvers.movement(maneuver, option)
    # The move action is the last to be spent, and takes the Step with it.
    if kind == "step" and 0 < (maneuver.actions if actions is None else actions) <= turn.spent:
        return 0
    sprinting = maneuver.id == stance.maneuver == "move" and stance.streak > turn.declared
    posture = POSTURES[scene.play(turn.combatant).posture]
    move = scene.sheets[turn.combatant].physique.move.value
    return maneuvers.metres(kind, move, posture, sprinting)


def actions_left(scene: Scene) -> int:
    """Return how many actions the acting combatant has left.

    Before the maneuver is declared, it is the most that any maneuver still open would leave.
    """
    turn = current_turn(scene)
    if turn.declared:
        return max(turn.actions - turn.spent, 0)
    open_ones = (each.actions for each in MANEUVERS.values() if not obstacle(scene, each))
    return max([*open_ones, turn.spent]) - turn.spent


def reloadable(sheet: Sheet) -> dict[str, AttackLine]:
    """Return the weapons in hand that have room for rounds and some to load, by row key."""
    return {
        line.item.key: line
        for line in reversed(list(sheet.attacks.values()))
        if line.item and line.ready and line.rounds and line.rounds.magazine
        if line.rounds.spare and line.rounds.loaded < line.rounds.magazine
    }


def reload(scene: Scene, item: str) -> Scene:
    """Spend the acting combatant's actions on a reload, which may take several turns."""
    turn = current_turn(scene)
    key, sheet = turn.combatant, scene.sheets[turn.combatant]
    reloaded = items.reload(sheet, item)
    if item not in reloadable(sheet):
        raise Refusal("not_in_hand", name=find(sheet.items, item).name)
    line = reloadable(sheet)[item]
    needed, turns = ammunition.reload_actions(line.attack), ammunition.turns_to_reload(line.attack)
    if needed >= ACTIONS_IN_A_TURN == actions_left(scene):
        earlier = scene.stance(key)
        if not turn.declared:
            scene = take_maneuver(scene, key, "ready")
        done = earlier.streak + 1 if earlier.reloading == item else 1
        scene = scene.with_turn(spent=ACTIONS_IN_A_TURN)
        if done < turns:
            scene = scene.with_stance(key, reloading=item, streak=done)
            return scene.log("keeps_reloading", key, what=line.name, amount=turns - done)
    else:
        ammunition.actions_after_reload(line.attack, actions_left(scene))
        scene = scene.with_turn(spent=turn.spent + needed)
    return scene.with_character(key, reloaded).log("reloads", key, what=line.name)


def put_out_fire(scene: Scene) -> Scene:
    turn = current_turn(scene)
    key = turn.combatant
    if not scene.play(key).fires:
        raise Refusal("fight_moved_on")
    if not actions_left(scene):
        raise Refusal("no_action_left")
    scene = scene.with_character(key, health.extinguish(scene.sheets[key]))
    return scene.with_turn(spent=turn.spent + 1).log("puts_out", key)


def has_urgent_action(scene: Scene) -> bool:
    """Return whether a spare action could put out a fire or fill an empty magazine."""
    is_burning = bool(scene.play(current_turn(scene).combatant).fires)
    return bool(urgent_reloads(scene) or (is_burning and actions_left(scene)))


def urgent_reloads(scene: Scene) -> list[str]:
    """Return the keys of the empty weapons in hand that the spare actions could fill."""
    held, spare = reloadable(scene.sheets[current_turn(scene).combatant]), actions_left(scene)
    empty = {key: line for key, line in held.items() if line.rounds and not line.rounds.loaded}
    return [key for key, line in empty.items() if ammunition.reload_actions(line.attack) <= spare]
