"""The two sides of a fight, the party and the NPCs, and who of them is still standing."""

from typing import Literal

from rules.combat.state.scene import Scene
from rules.edits import health


def standing(scene: Scene, npc: bool) -> list[str]:
    """Return the keys of the NPCs, or of the party, who are still in the fight, in turn order."""
    side = (each.key for each in scene.fight.combatants if each.npc == npc)
    return [key for key in side if not health.is_out(scene.play(key))]


def standing_foes(scene: Scene, key: str) -> list[str]:
    return standing(scene, not scene.combatant(key).npc)


def side_down(scene: Scene) -> Literal["", "npcs", "party"]:
    """Return the side that has nobody left standing, if any. One that never fought isn't down."""
    had_npcs = scene.fight.fled or any(each.npc for each in scene.fight.combatants)
    had_party = any(not each.npc for each in scene.fight.combatants)
    if had_npcs and not standing(scene, npc=True):
        return "npcs"
    return "party" if had_party and not standing(scene, npc=False) else ""
