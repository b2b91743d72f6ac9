"""Turn order: joining and leaving a fight, and passing from one turn to the next."""

from dataclasses import replace
from decimal import Decimal
from itertools import groupby

from rules.combat.rolls import optional_rules
from rules.combat.state.fight import MOST_COMBATANTS, Combatant, Fight, HealthStep, Turn
from rules.combat.state.scene import Scene, combatant_sheet
from rules.combat.turns import actions, rounds
from rules.combat.turns.obsolete_steps import involved_in, is_obsolete
from rules.core.refusals import Refusal
from rules.edits import health
from rules.sheet import Sheet


def join(
    scene: Scene, key: str, character: int, sheet: Sheet, *, npc: bool, copy: bool, draw: int
) -> Scene:
    """Add a character to the fight, or a numbered, unhurt copy of an NPC.

    `draw` is a random number, which settles ties for the whole fight. A copy takes its place
    after those that are there, and numbered copies are mooks.
    """
    present = scene.fight.combatants
    if len(present) >= MOST_COMBATANTS:
        raise Refusal("too_many_combatants", limit=MOST_COMBATANTS)
    same = [each for each in present if each.character == character]
    if same and not npc:
        raise Refusal("already_in_the_fight", name=sheet.character.profile.name)
    speed, dx = (
        Decimal(sheet.attributes[id].value if id in sheet.attributes else 0)
        for id in ("basic_speed", "dx")
    )
    joining = Combatant(key, character, speed, dx, draw, npc)
    if copy or same:
        number = max([len(same), *(each.copy for each in same)]) + 1
        joining = replace(joining, copy=number, play=health.without_harm(sheet.character.play))
    if same:
        last = same[-1]
        joining = replace(joining, speed=last.speed, dx=last.dx, draw=last.draw, mook=True)
        if len(same) == last.copy == 1:
            present = scene.with_combatant(last.key, mook=True).fight.combatants
    scene = replace(scene, sheets={**scene.sheets, key: combatant_sheet(joining, sheet)})
    scene = scene.with_fight(combatants=_in_turn_order((*present, joining)))
    return scene.log("joins", key) if scene.fight.round else scene


def set_speed(scene: Scene, key: str, speed: Decimal) -> Scene:
    """Move a combatant and its copies in the turn order, by overriding their speed."""
    character, present = scene.combatant(key).character, scene.fight.combatants
    moved = (replace(c, speed=speed) if c.character == character else c for c in present)
    return scene.with_fight(combatants=_in_turn_order(tuple(moved)))


def groups(fight: Fight) -> list[list[Combatant]]:
    """Return the turn order with the copies of each NPC together, and anyone else alone."""
    return [list(same) for _, same in groupby(fight.combatants, lambda each: each.character)]


def coming_up(scene: Scene) -> list[list[Combatant]]:
    """Return those who can act between this turn and its owner's next, with copies together."""
    everyone, turn = scene.fight.combatants, scene.fight.turn
    if turn is None or not turn.combatant:
        return []
    at = list(scene.combatants).index(turn.combatant)
    # A triggered Wait hands back the turn that it interrupted.
    later = (*everyone[at + (scene.fight.interruption is None) :], *everyone[:at])
    able = tuple(each for each in later if not health.is_out(scene.play(each.key)))
    return groups(Fight(able))


def remove_combatants(fight: Fight, gone: set[str]) -> Fight:
    """Remove combatants from a fight, with the steps that involve them.

    If it was their turn, it falls to the one before, who has already acted.
    """
    staying = tuple(each for each in fight.combatants if each.key not in gone)
    turn = fight.turn
    if turn and turn.combatant in gone:
        keys = [each.key for each in fight.combatants]
        earlier = [key for key in keys[: keys.index(turn.combatant)] if key not in gone]
        turn = Turn(earlier[-1] if earlier else "", declared=True)
    interrupter = fight.interruption and fight.interruption.combatant
    interruption = None if interrupter in gone else fight.interruption
    steps = tuple(step for step in fight.steps if not gone & involved_in(step))
    return replace(fight, combatants=staying, turn=turn, interruption=interruption, steps=steps)


def leave(scene: Scene, key: str) -> Scene:
    scene = scene.log("leaves", scene.combatant(key).key) if scene.fight.round else scene
    return advance(replace(scene, fight=remove_combatants(scene.fight, {key})))


def get_away(scene: Scene, key: str) -> Scene:
    """Take an NPC who has fled out of the fight."""
    scene = scene.log("flees", key).with_fight(fled=scene.fight.fled + 1)
    return advance(replace(scene, fight=remove_combatants(scene.fight, {key})))


def begin(scene: Scene) -> Scene:
    if scene.fight.round:
        raise Refusal("fight_moved_on")
    if not scene.fight.combatants:
        raise Refusal("nobody_to_fight")
    start = scene.with_fight(round=1, turn=Turn("", declared=True))
    return advance(start.log("round", amount=1))


def end_turn(scene: Scene) -> Scene:
    """End the turn in progress. One with no maneuver counts as Do Nothing."""
    turn = scene.fight.acting
    if turn is None:
        raise Refusal("not_begun")
    if not turn.declared:
        scene = actions.take_maneuver(scene, turn.combatant, "do_nothing")
        scene = scene.log("passes", turn.combatant)
        if optional_rules.rolls_to_recover(scene.sheets[turn.combatant]):
            return advance(_skip_steps(scene).push(HealthStep("recover", turn.combatant)))
    return advance(_pass_turn(_skip_steps(scene)))


def give_turn(scene: Scene, key: str) -> Scene:
    """Start a combatant's turn out of order, as a GM's override."""
    if not scene.fight.round:
        raise Refusal("not_begun")
    cleared = _skip_steps(scene).with_fight(interruption=None)
    return advance(_start_turn(cleared, scene.combatant(key).key).log("given_the_turn", key))


def trigger_wait(scene: Scene, key: str) -> Scene:
    """Interrupt the turn for a combatant whose Wait has been triggered."""
    if not can_trigger_wait(scene, scene.combatant(key).key):
        raise Refusal("fight_moved_on")
    return scene.with_fight(interruption=Turn(key)).log("stops_waiting", key)


def keep_waiting(scene: Scene) -> Scene:
    """Take back a Wait that was triggered, before anything is done with it."""
    if not can_keep_waiting(scene):
        raise Refusal("fight_moved_on")
    key = actions.current_turn(scene).combatant
    return advance(scene.with_fight(interruption=None).log("keeps_waiting", key))


def can_keep_waiting(scene: Scene) -> bool:
    turn = scene.fight.interruption
    return bool(turn and not turn.declared and not turn.spent and not scene.fight.steps)


def can_trigger_wait(scene: Scene, key: str) -> bool:
    fight, play = scene.fight, scene.play(key)
    free = not fight.steps and not fight.interruption
    others_turn = fight.turn is not None and fight.turn.combatant != key
    able = not health.is_out(play) and "stunned" not in play.conditions
    return free and others_turn and able and scene.stance(key).maneuver == "wait"


def advance(scene: Scene) -> Scene:
    """Drop the steps that no longer apply, and pass turns until somebody has to act."""
    scene = rounds.end_lapsed_effects(scene)
    steps = tuple(step for step in scene.fight.steps if not is_obsolete(scene, step))
    scene = scene.with_fight(steps=steps)
    # Twice round at most: everyone may be down.
    for _ in range(2 * len(scene.fight.combatants)):
        turn = scene.fight.acting
        if turn is None or scene.fight.steps or _turn_continues(scene, turn):
            break
        scene = _pass_turn(scene)
    return scene


def _skip_steps(scene: Scene) -> Scene:
    """Drop the waiting steps, except rolls to stay alive, which outlast the turn."""
    kept = tuple(step for step in scene.fight.steps if step.kind == "survive")
    return scene if kept == scene.fight.steps else scene.with_fight(steps=kept).log("skipped")


def _turn_continues(scene: Scene, turn: Turn) -> bool:
    if not turn.combatant:
        return False
    if health.is_out(scene.play(turn.combatant)):
        return all(health.is_out(scene.play(key)) for key in scene.combatants)
    return not turn.declared or turn.held_open or actions.has_urgent_action(scene)


def _pass_turn(scene: Scene) -> Scene:
    """End an interruption, or else start the next combatant's turn and, if due, a new round."""
    fight = scene.fight
    if fight.interruption or fight.turn is None or not fight.combatants:
        return scene.with_fight(interruption=None)
    keys = ["", *scene.combatants]
    following = keys[keys.index(fight.turn.combatant) + 1 :]
    if not following:
        scene = rounds.end_lapsed_effects(rounds.end_round(scene))
        scene = scene.with_fight(round=fight.round + 1).log("round", amount=fight.round + 1)
    return _start_turn(scene, following[0] if following else keys[1])


def _start_turn(scene: Scene, key: str) -> Scene:
    """Start a combatant's turn: set their shock, and queue rolls for effects and consciousness."""
    sheet = scene.sheets[key]
    scene = scene.with_fight(turn=Turn(key)).with_stance(key, retreated=False)
    own = scene.combatant(key)
    shock = optional_rules.shock_penalty(sheet, own.hp_lost)
    scene = scene.with_combatant(key, turns=own.turns + 1, hp_lost=0, shock=shock, defended=())
    # The last is obsolete at once for anyone who has HP left.
    steps = (*rounds.steps_of_turn(scene, key), HealthStep("stay_conscious", key))
    return scene.push(*(step for step in steps if not is_obsolete(scene, step)))


def _in_turn_order(combatants: tuple[Combatant, ...]) -> tuple[Combatant, ...]:
    return tuple(sorted(combatants, key=lambda c: (-c.speed, -c.dx, -c.draw, c.character, c.copy)))
