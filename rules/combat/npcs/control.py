"""Who plays each combatant: what a GM or a player hands over to automatic play, or takes back."""

from collections.abc import Collection
from typing import get_args

from rules.combat.state.fight import AutoRoll, Combatant, Command
from rules.combat.state.scene import Scene
from rules.combat.steps import harm
from rules.combat.turns import turn_order
from rules.core.refusals import Refusal
from rules.edits import health

AUTO_ROLLS: tuple[AutoRoll, ...] = get_args(AutoRoll)


def keep_playing(scene: Scene, on: bool) -> Scene:
    """Set whether the NPCs take their turns without being asked to."""
    return scene.with_fight(keep_playing=on)


def take_over(scene: Scene, key: str, on: bool) -> Scene:
    """Leave all of an NPC's turns and rolls to the GM, or hand them back."""
    return scene.with_combatant(_npc(scene, key).key, taken_over=on)


def give_command(scene: Scene, key: str, command: Command, target: str = "") -> Scene:
    """Tell an NPC to attack `target`, to hold or to flee. An empty command lifts the last."""
    target = target if command == "attack" else ""
    if command == "attack" and (target == key or target not in scene.combatants):
        raise Refusal("target_missing")
    return scene.with_combatant(_npc(scene, key).key, command=command, commanded_target=target)


def set_mook(scene: Scene, key: str, on: bool) -> Scene:
    """Make an NPC a mook, or not. One that has no HP left drops at once."""
    scene = scene.with_combatant(_npc(scene, key).key, mook=on)
    if on and health.hp_left(scene.sheets[key]) <= 0:
        return turn_order.advance(harm.drop_mook(scene, key))
    return scene


def set_auto_rolls(scene: Scene, key: str, rolls: Collection[str]) -> Scene:
    """Set which of a player's rolls are made for them."""
    chosen = tuple(each for each in AUTO_ROLLS if each in rolls)
    return scene.with_combatant(scene.combatant(key).key, auto_rolls=chosen)


def _npc(scene: Scene, key: str) -> Combatant:
    if not scene.combatant(key).npc:
        raise Refusal("not_in_the_fight")
    return scene.combatant(key)
