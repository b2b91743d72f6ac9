"""The plain tactics that a forecast assumes, and the odds of each attack that they call for."""

from dataclasses import dataclass, replace
from fractions import Fraction
from functools import lru_cache
from itertools import accumulate

from rules import odds
from rules.combat.odds import maneuver_odds
from rules.combat.rolls import weapons
from rules.combat.rolls.weapons import Weapon
from rules.combat.state.fight import Fight, Stance
from rules.combat.state.scene import Scene
from rules.edits import attributes, health
from rules.sheet import Sheet
from rules.weapons import ammunition


@dataclass(frozen=True)
class Plan:
    """The odds of attacking one foe with one weapon."""

    weapon: Weapon
    level: int
    # The foe's best defense, before it is reeling and after.
    defenses: tuple[int, int]
    # The injuries of a hit that lands, and their chances added up.
    injuries: list[int]
    running_chances: list[float]
    # The rounds of each attack, and the whole turns that a reload takes.
    rounds: int
    reload_turns: int
    injury_a_turn: Fraction


class Tactics:
    """Each combatant's plans against each foe, worked out on demand and cached."""

    def __init__(self, scene: Scene) -> None:
        combatants = tuple(replace(each, stance=Stance()) for each in scene.fight.combatants)
        fight = Fight(combatants)
        # Copies of an NPC that are in the same state share their sheets and their plans.
        firsts: dict[tuple[int, str], str] = {}
        self._twin = {
            key: firsts.setdefault((each.character, repr(each.play)), key)
            for key, each in scene.combatants.items()
        }
        fresh = {key: _standing_sheet(scene.sheets[key]) for key in firsts.values()}
        reeling = {key: _reeling_sheet(sheet) for key, sheet in fresh.items()}
        self.scene = Scene(fight, {key: fresh[twin] for key, twin in self._twin.items()})
        self._reeling = Scene(fight, {key: reeling[twin] for key, twin in self._twin.items()})
        self._plans: dict[tuple[str, str], list[Plan]] = {}

    def plans(self, key: str, foe: str) -> list[Plan]:
        """Return a plan for each weapon in hand, the most harmful first.

        Nothing is thrown, and no spell is cast.
        """
        pair = self._twin[key], self._twin[foe]
        if pair not in self._plans:
            held = weapons.in_hand(self.scene.sheets[key]).values()
            usable = (w for w in held if w.line.damage and not w.throws and not w.line.spell)
            plans = (self._plan(key, weapon, foe) for weapon in usable)
            self._plans[pair] = sorted(plans, key=lambda plan: -plan.injury_a_turn)
        return self._plans[pair]

    def _plan(self, key: str, weapon: Weapon, foe: str) -> Plan:
        attack, counted = weapon.attack, weapon.line.rounds
        most = ammunition.max_burst(attack) if weapon.ranged else 1
        rounds = min(most, ammunition.MAX_BURST_BONUS + 1)
        strike = maneuver_odds.plain_strike(self.scene, key, weapon, foe, rounds)
        level = strike.check.level.value
        injuries = maneuver_odds.injuries_on_hit(self.scene, strike)
        fresh = max(maneuver_odds.best_defenses(self.scene, strike), default=0)
        reeling = max(maneuver_odds.best_defenses(self._reeling, strike), default=0)
        # A quicker reload fits beside an Attack.
        is_slow = ammunition.reload_actions(attack) >= ammunition.ACTIONS_IN_A_TURN
        turns = ammunition.turns_to_reload(attack) * is_slow
        attacks = -(-counted.magazine // rounds) if counted and counted.magazine else 1
        mean = odds.landing_chance(level, [fresh]) * odds.expected_value(injuries)
        chances = [float(each) for each in accumulate(injuries.values())]
        a_turn = mean * Fraction(attacks, attacks + turns)
        return Plan(weapon, level, (fresh, reeling), list(injuries), chances, rounds, turns, a_turn)


def caster_names(scene: Scene) -> list[str]:
    """Return the names of those whose attack spells these tactics leave unused."""
    sheets = (scene.sheets[key] for key in scene.combatants)
    armed = (each for each in sheets if any(line.spell for line in each.attacks.values()))
    return list(dict.fromkeys(each.character.profile.name for each in armed))


@lru_cache(maxsize=4096)
def hit_chance(level: int, defense: int) -> float:
    """Return the chance that an attack hits and isn't defended, as a float for sampling."""
    return float(odds.landing_chance(level, [defense]))


def reeling_hp(sheet: Sheet) -> int | None:
    """Return the most HP at which Dodge is halved, or None if it never is."""
    thresholds = sheet.attributes[health.HP].thresholds if health.HP in sheet.attributes else ()
    return max((at for each, at in thresholds if "dodge" in each.halves), default=None)


def _standing_sheet(sheet: Sheet) -> Sheet:
    """Return a sheet as it would be standing up, and not stunned."""
    play = sheet.character.play
    conditions = tuple(each for each in play.conditions if each != "stunned")
    upright = replace(play, posture="standing", conditions=conditions)
    return sheet if upright == play else sheet.after(replace(sheet.character, play=upright))


def _reeling_sheet(sheet: Sheet) -> Sheet:
    """Return a sheet with its HP lowered to where Dodge is halved, if they are above that."""
    at = reeling_hp(sheet)
    if at is None or at >= health.hp_left(sheet):
        return sheet
    return sheet.after(attributes.set_current(sheet, health.HP, at))
