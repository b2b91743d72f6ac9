"""The few states that a sheet passes through in sampled fights, and the odds between two of them.

Each is computed by the real rules, once, when a sampled fight first comes to it.
"""

from collections.abc import Callable
from dataclasses import replace
from itertools import accumulate
from typing import Any, NamedTuple

from rules.character import Character
from rules.combat.odds import maneuver_odds, tactics
from rules.combat.odds.tactics import Plan, Supplies
from rules.combat.rolls import checks
from rules.combat.steps import defenses
from rules.edits import attributes
from rules.sheet import Sheet
from rules.sheet.items import ItemLine
from rules.sheet.protection import armor_at
from rules.skills.spells import HeldSpell


class DefenseOdds(NamedTuple):
    """A `Defense`, without its arithmetic."""

    level: int
    means: str
    repeat_penalty: int


class AttackOdds(NamedTuple):
    """The odds of one plan's attack."""

    level: int
    defenses: list[DefenseOdds]
    best_defense: int | None
    # The injuries of a hit that lands, and their chances added up.
    injuries: list[int]
    running_chances: list[float]
    # The turns of the fire that it starts, and the armor that it wears down.
    burns: int
    armor: list[ItemLine]


class State:
    """A sheet with certain things in hand, broken or in effect, and its pools between two marks."""

    def __init__(self, sheet: Sheet, known: "dict[str, State] | None" = None) -> None:
        """`known` holds the states of the same character so far, by their play state."""
        self.sheet, self.is_stunned = sheet, "stunned" in sheet.character.play.conditions
        self._known = {} if known is None else known
        self._known[repr(sheet.character.play)] = self
        self._next: dict[tuple[Any, ...], State] = {}
        self._levels: dict[str, int] = {}
        self._matchups: dict[State, Matchup] = {}

    def after(self, edit: Callable[..., Character], *arguments: Any) -> "State":
        """Return the state that an edit leads to."""
        key = edit, *arguments
        if key not in self._next:
            edited = edit(self.sheet, *arguments)
            known = self._known.get(repr(edited.play))
            self._next[key] = known or State(self.sheet.after(edited), self._known)
        return self._next[key]

    def against(self, foe: "State") -> "Matchup":
        if foe not in self._matchups:
            self._matchups[foe] = Matchup(self.sheet, foe.sheet)
        return self._matchups[foe]

    def level(self, attribute: str) -> int:
        if attribute not in self._levels:
            self._levels[attribute] = checks.attribute_or_10(self.sheet, attribute).level.value
        return self._levels[attribute]


class Matchup:
    """What one state would do to another."""

    def __init__(self, attacker: Sheet, target: Sheet) -> None:
        self._scene = maneuver_odds.duel(attacker, target)
        self._plans = tactics.plans_against(self._scene, "attacker", "target")
        self._choices: dict[tuple[object, ...], Plan | None] = {}
        self._odds: dict[tuple[Plan, int], AttackOdds] = {}

    def choose_plan(self, supplies: Supplies) -> Plan | None:
        key = supplies.fp, supplies.casting, *supplies.rounds.values()
        if key not in self._choices:
            self._choices[key] = tactics.choose_plan(self._plans, supplies)
        return self._choices[key]

    def odds(self, plan: Plan, rounds: int) -> AttackOdds:
        """Return the odds of a plan's attack, when it fires so many rounds."""
        if (plan, rounds) not in self._odds:
            self._odds[plan, rounds] = self._work_out(plan, rounds)
        return self._odds[plan, rounds]

    def _work_out(self, plan: Plan, rounds: int) -> AttackOdds:
        scene, target = self._scene, self._scene.sheets["target"]
        strike = maneuver_odds.plain_strike(scene, "attacker", plan.weapon, "target", rounds)
        injuries = maneuver_odds.injuries_on_hit(scene, strike)
        offered = [
            DefenseOdds(each.check.level.value, each.means, each.repeat_penalty)
            for each in defenses.available(scene, strike).values()
        ]
        return AttackOdds(
            strike.check.level.value,
            offered,
            max((each.level for each in offered), default=None),
            list(injuries),
            [float(each) for each in accumulate(injuries.values())],
            burns=int(strike.attack.number("incendiary")),
            armor=[x for x in armor_at(target.places, target.items, strike.place) if x.integrity],
        )


def round_pool(sheet: Sheet, pool: str, left: int) -> Character:
    """Set a pool to the most that halves just what `left` of it does, such as Dodge."""
    line = sheet.attributes.get(pool)
    if line is None or line.current is None:
        return sheet.character
    marks = (at for each, at in line.thresholds if each.halves and left <= at)
    return attributes.set_current(sheet, pool, min([int(line.value), *marks]))


def hold_spell(sheet: Sheet, spell: str) -> Character:
    """Return the character with a spell cast, and its attack still to be made."""
    play = replace(sheet.character.play, held_spell=HeldSpell(spell))
    return replace(sheet.character, play=play)


def on_its_feet(sheet: Sheet) -> Character:
    """Take off what a `Fighter` keeps for itself: posture, a knockdown's stun, fires and wounds."""
    play = sheet.character.play
    effects = {k: x for k, x in play.effects.items() if k != "stunned" and not x.is_fire}
    upright = replace(play, posture="standing", effects=effects, wounds=())
    return replace(sheet.character, play=upright)
