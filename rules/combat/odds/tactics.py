"""The one set of tactics that automatic NPCs play by, and that a forecast assumes of everyone.

Each spreads out over the foes, and makes plain Attacks with whatever does most harm a turn.
"""

import re
from collections.abc import Callable, Iterator, Mapping, Sequence
from dataclasses import dataclass, replace
from functools import cached_property
from math import ceil
from typing import Literal, TypeVar

from rules.combat.odds import maneuver_odds
from rules.combat.rolls import checks, weapons
from rules.combat.rolls.weapons import Weapon
from rules.combat.state.scene import Scene
from rules.edits import spells
from rules.sheet import Sheet
from rules.sheet.attack_lines import AttackLine
from rules.skills.spells import Casting, SpellStats
from rules.weapons import ammunition

Foe = TypeVar("Foe")
Task = Literal["wield", "cast", "reload", "attack"]

# The turns that go on drawing or reloading a weapon must pay within so many attacks.
ATTACKS_AHEAD = 4
_LOWEST_OF_A_RANGE = re.compile(r"^\s*([0-9]+)\s*(?:[-–/]|to |a )\s*\w+")


@dataclass
class Supplies:
    """What a combatant has left to attack with."""

    # By `Plan.supply`: the rounds that are ready, and the spare ones. What is thrown is ready.
    rounds: dict[str, tuple[int, int]]
    fp: int
    # The key of the spell that is being cast.
    casting: str = ""


@dataclass(frozen=True, eq=False)
class Plan:
    """One way to attack a foe, with a weapon that may have to be drawn or a spell to be cast."""

    weapon: Weapon
    # The mean of one attack, before any defense.
    injury: float
    # The rounds of each attack, and the whole turns that drawing it and a reload cost.
    rounds: int = 1
    draw_turns: int = 0
    reload_turns: int = 0
    # The key of what it uses up, if anything, and how many of those are held back.
    supply: str = ""
    reserve: int = 0
    # For a spell that is yet to be cast, with its level and the FP that it takes.
    casting: Casting | None = None
    casting_level: int = 0
    cost: int = 0

    @cached_property
    def is_ready(self) -> bool:
        return self.weapon.line.ready

    def next_task(self, supplies: Supplies) -> Task:
        if self.casting:
            return "cast"
        if not self.is_ready:
            return "wield"
        return "reload" if self.supply and not supplies.rounds[self.supply][0] else "attack"

    def injury_a_turn(self, supplies: Supplies) -> float | None:
        """Return the mean injury of its next turns, or None if its supplies have run out."""
        if self.casting:
            return self.injury / (self.casting.seconds + 1) if self.cost <= supplies.fp else None
        attacks, wait = ATTACKS_AHEAD, self.draw_turns
        if self.supply:
            ready, spare = supplies.rounds[self.supply]
            left = ready + spare - self.reserve
            if left <= 0:
                return None
            counted = self.weapon.line.rounds
            if self.reload_turns and counted and counted.magazine:
                left = ready or min(counted.magazine, spare)
                wait += 0 if ready else self.reload_turns
            attacks = min(ceil(left / self.rounds), attacks)
        return self.injury * attacks / (attacks + wait)


def choose_target(
    last: Foe | None, foes: Sequence[Foe], attackers: Mapping[Foe, int], pick: Callable[[int], int]
) -> Foe:
    """Return the standing foe whom the fewest friends are attacking: `last`, if it is one.

    `attackers` counts the friends of the chooser by their target. `pick(n)` is at random below n.
    """
    fewest = min(attackers[foe] for foe in foes)
    free = [foe for foe in foes if attackers[foe] == fewest]
    if last is not None and last in free:
        return last
    return free[pick(len(free)) if len(free) > 1 else 0]


def choose_plan(plans: Sequence[Plan], supplies: Supplies) -> Plan | None:
    """Return the plan that does most harm a turn, if any can be used. A spell begun comes first."""
    rates = {plan: rate for plan in plans if (rate := plan.injury_a_turn(supplies)) is not None}

    def rank(plan: Plan) -> tuple[bool, float]:
        line = plan.weapon.line
        return bool(line.spell) and (line.ready or line.spell == supplies.casting), rates[plan]

    return max(rates, key=rank, default=None)


def supplies_of(sheet: Sheet) -> Supplies:
    rounds = {}
    for weapon in _weapons_at_hand(sheet):
        item, counted = weapon.line.item, weapon.line.rounds
        if item and weapon.throws:
            rounds[_supply(weapon)] = ceil(item.count), 0
        elif counted and _supply(weapon):
            rounds[_supply(weapon)] = counted.ready, counted.spare if counted.magazine else 0
    pool = sheet.attributes.get(spells.FP)
    return Supplies(rounds, pool.current.value if pool and pool.current else 0)


def plans_against(scene: Scene, key: str, foe: str) -> list[Plan]:
    """Return a plan for each weapon that a combatant carries, and each spell that attacks.

    Nobody throws away the last of their best melee weapon.
    """
    sheet = scene.sheets[key]
    plans = [_plan(scene, key, weapon, foe) for weapon in _weapons_at_hand(sheet)]
    melee = (plan for plan in plans if plan.weapon.line.item and not plan.weapon.ranged)
    if best := max(melee, key=lambda plan: plan.injury, default=None):
        kept = best.weapon.line.item
        plans = [
            replace(x, reserve=1) if x.weapon.throws and x.weapon.line.item is kept else x
            for x in plans
        ]
    return [*plans, *_spell_plans(scene, key, foe)]


def _weapons_at_hand(sheet: Sheet) -> list[Weapon]:
    """Return the harmful ways to attack with what is in hand, and then with what is carried."""
    carried = (
        weapon
        for line in sheet.attacks.values()
        if line.item and line.item.at_hand and not line.ready and line.item.item.kind != "shield"
        for weapon in weapons.ways_to_use(line)
    )
    return [each for each in (*weapons.in_hand(sheet).values(), *carried) if each.line.damage]


def _supply(weapon: Weapon) -> str:
    item = weapon.line.item
    if item and weapon.throws:
        return f"{item.key}-thrown"
    return item.key if item and weapon.ranged and weapon.line.rounds else ""


def _plan(scene: Scene, key: str, weapon: Weapon, foe: str) -> Plan:
    attack = weapon.attack
    most = ammunition.max_burst(attack) if weapon.ranged and not weapon.throws else 1
    rounds = min(most, ammunition.MAX_BURST_BONUS + 1)
    strike = maneuver_odds.plain_strike(scene, key, weapon, foe, rounds)
    injury = strike.check.chance * maneuver_odds.mean_injury_on_hit(scene, strike)
    # A quicker reload fits beside an Attack.
    is_slow = ammunition.reload_actions(attack) >= ammunition.ACTIONS_IN_A_TURN
    turns = ammunition.turns_to_reload(attack) if is_slow else 0
    # To put one weapon down for another is also to spend a turn on changing back.
    is_armed = any(x.ready and x.item.kind == "weapon" for x in scene.sheets[key].items.values())
    draw_turns = 0 if weapon.line.ready else 1 + is_armed
    return Plan(weapon, float(injury), rounds, draw_turns, turns, _supply(weapon))


def _spell_plans(scene: Scene, key: str, foe: str) -> Iterator[Plan]:
    sheet = scene.sheets[key]
    for line in sheet.attacks.values():
        if not (line.uncast and line.damage and (casting := _cheapest_casting(sheet, line))):
            continue
        for weapon in weapons.ways_to_use(line):
            plan = _plan(scene, key, weapon, foe)
            check = checks.check_for(sheet, "spells", line.spell)
            cost = spells.discounted_cost(sheet.skills[line.spell], casting.cost)
            yield Plan(
                weapon,
                plan.injury * float(check.chance),
                casting=casting,
                casting_level=check.level.value,
                cost=cost,
            )


def _cheapest_casting(sheet: Sheet, line: AttackLine) -> Casting | None:
    """Return a spell's casting at its lowest listed cost and time, if it lists figures."""
    skill = spells.castable(sheet).get(line.spell)
    if skill is None:
        return None
    spell = skill.row.entry
    lowest = tuple((name, _LOWEST_OF_A_RANGE.sub(r"\1", said)) for name, said in spell.facts)
    listed = SpellStats.of(replace(spell, facts=lowest))
    if listed.cost is None or listed.seconds is None:
        return None
    return Casting(line.spell, listed.cost, max(listed.seconds, 1))
