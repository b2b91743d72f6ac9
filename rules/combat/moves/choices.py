"""What makes sense to offer for each maneuver, and what is the usual choice."""

from collections.abc import Mapping

from rules.combat.rolls import weapons
from rules.combat.rolls.weapons import Weapon
from rules.combat.state.fight import MOST_COMBATANTS
from rules.combat.state.scene import Scene
from rules.combat.steps import casting
from rules.combat.steps.strikes import MELEE_ONLY
from rules.combat.turns import actions, sides
from rules.combat.turns.maneuvers import MANEUVERS, Maneuver
from rules.core.text import Text
from rules.edits import health
from rules.entries.uses import Use
from rules.sheet import Sheet
from rules.weapons.ammunition import SUPPRESSING_BURST, max_burst

# Offered beside the maneuvers: a Concentrate that is for a spell.
CAST = "cast"


def open_maneuvers(scene: Scene) -> list[Maneuver]:
    """Return the maneuvers that the acting combatant may still declare."""
    if actions.current_turn(scene).declared:
        return []
    return [each for each in MANEUVERS.values() if not actions.obstacle(scene, each)]


def default_maneuver(scene: Scene, key: str) -> str:
    """Return the maneuver to preselect: Attack, unless a spell is being cast."""
    return CAST if casting.in_progress(scene.stance(key)) else "attack"


def options(scene: Scene, key: str, maneuver: Maneuver) -> Mapping[str, Text]:
    """Return a maneuver's options, less the posture that the combatant is already in."""
    current = scene.play(key).posture if maneuver.id == "change_posture" else None
    return {option: name for option, name in maneuver.options.items() if option != current}


def weapons_for(sheet: Sheet, maneuver: Maneuver, option: str) -> dict[str, Weapon]:
    """Return the weapons in hand that suit a maneuver and its option.

    If none will do, all are offered, so that the refusal can say why.
    """
    if not maneuver.attacks and maneuver.id not in ("aim", "feint"):
        return {}

    def fits(weapon: Weapon) -> bool:
        if maneuver.id == "feint" or option in MELEE_ONLY:
            return not weapon.ranged
        if option == "suppression":
            return max_burst(weapon.attack) >= SUPPRESSING_BURST
        return weapon.ranged or maneuver.id != "aim"

    held = weapons.in_hand(sheet)
    return {key: weapon for key, weapon in held.items() if fits(weapon)} or held


def default_weapon(scene: Scene, key: str, offered: Mapping[str, Weapon]) -> str:
    """Return the key of the weapon to preselect, which is normally the last one used.

    That gives way to a held spell, and a fist to a weapon drawn since.
    """
    first, last = next(iter(offered.values())), offered.get(scene.combatant(key).weapon)
    if first.line.spell:
        return first.key
    return last.key if last and (first.line.unarmed or not last.line.unarmed) else first.key


def targets(scene: Scene, key: str) -> list[str]:
    """Return the keys of the other combatants: standing foes, then friends, then the fallen."""
    side = scene.combatant(key).npc

    def rank(other: str) -> tuple[bool, bool]:
        return health.is_out(scene.play(other)), scene.combatants[other].npc == side

    return sorted((other for other in scene.combatants if other != key), key=rank)


def default_target(scene: Scene, key: str) -> str:
    """Return the foe to preselect: the last one, or the first who stands. Empty if none does."""
    last, foes = scene.combatant(key).target, sides.standing_foes(scene, key)
    return last if last in foes else next(iter(foes), "")


def recipients(scene: Scene, key: str, use: Use) -> list[str]:
    """Return whom a use may be for, the likeliest first: foes if it harms, or else the user."""
    others = [each for each in targets(scene, key) if "dead" not in scene.play(each).conditions]
    if use.is_harmful:
        return [*others, key]
    side = scene.combatant(key).npc
    return [key, *sorted(others, key=lambda other: scene.combatants[other].npc != side)]


def max_targets(maneuver: Maneuver, option: str, weapon: Weapon | None) -> int:
    if weapon is None or not maneuver.attacks:
        return int(maneuver.id in ("aim", "evaluate", "feint"))
    if option == "suppression":
        return MOST_COMBATANTS
    return 2 if option == "double" else max_burst(weapon.attack) if weapon.ranged else 1


def asks_rounds(maneuver: Maneuver, option: str, weapon: Weapon | None) -> bool:
    """Return whether the attacker chooses how many rounds to fire at each target."""
    return option not in ("suppression", "double") and max_targets(maneuver, option, weapon) > 1


def asks_distance(maneuver: Maneuver, weapon: Weapon | None) -> bool:
    if weapon is None or not maneuver.attacks:
        return False
    return weapon.ranged or weapon.attack.has("minimum_range")


def asks_dice(maneuver: Maneuver, option: str, weapon: Weapon | None) -> bool:
    """Return whether dice are rolled as a maneuver is declared.

    An Area attack waits for the GM to lay it out.
    """
    if maneuver.id == "feint" or (maneuver.attacks and option == "feint"):
        return True
    return maneuver.attacks and not (weapon and weapon.attack.has("area"))
