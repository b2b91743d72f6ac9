"""The few states that a sheet passes through in sampled fights, and the odds between two of them.

Each is computed by the real rules, once, when a sampled fight first comes to it.
"""

from collections.abc import Callable
from functools import cached_property
from itertools import accumulate
from typing import Any, NamedTuple

from rules.character import Character, with_play
from rules.combat.odds import maneuver_odds, tactics
from rules.combat.odds.tactics import Plan, Supplies
from rules.combat.rolls import checks
from rules.combat.state.scene import Scene
from rules.combat.steps import defenses
from rules.combat.turns.orders import TORSO
from rules.edits import attributes
from rules.sheet import Sheet
from rules.sheet.items import UNTOUCHED, ItemLine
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
    dodge: int
    other_defenses: list[DefenseOdds]
    # The injuries of a hit that lands, and their chances added up.
    injuries: list[int]
    running_chances: list[float]
    # The turns of the fire that it starts.
    burns: int


class State:
    """A sheet with certain things in hand, broken or in effect."""

    def __init__(self, sheet: Sheet, known: "dict[object, State] | None" = None) -> None:
        """`known` holds the states of the same character so far, by `_identity`."""
        self.sheet, self.is_stunned = sheet, "stunned" in sheet.character.play.conditions
        self._known = {} if known is None else known
        self._known[_identity(sheet.character)] = self
        self._next: dict[tuple[Any, ...], State] = {}
        self._levels: dict[str, int] = {}
        self._matchups: dict[State, Matchup] = {}
        # By all that a plan depends on in a target, which many states have in common.
        self._plans: dict[tuple[object, ...], list[Plan]] = {}

    def after(self, edit: Callable[..., Character], *arguments: Any) -> "State":
        """Return the state that an edit leads to."""
        key = edit, *arguments
        if key not in self._next:
            edited = edit(self.sheet, *arguments)
            known = self._known.get(_identity(edited))
            self._next[key] = known or State(self.sheet.after(edited), self._known)
        return self._next[key]

    def against(self, foe: "State") -> "Matchup":
        if foe not in self._matchups:
            scene = maneuver_odds.duel(self.sheet, foe.sheet)
            if foe.protection not in self._plans:
                self._plans[foe.protection] = tactics.plans_against(scene, "attacker", "target")
            self._matchups[foe] = Matchup(scene, self._plans[foe.protection])
        return self._matchups[foe]

    @cached_property
    def protection(self) -> tuple[object, ...]:
        """Its size, and its DR wherever an attack at the torso could land."""
        places = self.sheet.places
        lines = [places[TORSO]] if TORSO in places else places.values()
        return self.sheet.size.value, *((x.place, x.dr.value, *x.extras.items()) for x in lines)

    @cached_property
    def armor(self) -> list[ItemLine]:
        """What it wears over the torso that can wear out."""
        worn = armor_at(self.sheet.places, self.sheet.items, TORSO)
        return [line for line in worn if line.integrity]

    def level(self, attribute: str) -> int:
        if attribute not in self._levels:
            self._levels[attribute] = checks.attribute_or_10(self.sheet, attribute).level.value
        return self._levels[attribute]


class Matchup:
    """What one state would do to another."""

    def __init__(self, duel: Scene, plans: list[Plan]) -> None:
        self._scene, self._plans = duel, plans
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
        scene = self._scene
        strike = maneuver_odds.plain_strike(scene, "attacker", plan.weapon, "target", rounds)
        injuries = maneuver_odds.injuries_on_hit(scene, strike)
        offered = [
            DefenseOdds(each.check.level.value, each.means, each.repeat_penalty)
            for each in defenses.available(scene, strike).values()
            if each.kind != "dodge"
        ]
        return AttackOdds(
            strike.check.level.value,
            checks.defense_check(scene.sheets["target"], "dodge").level.value,
            offered,
            list(injuries),
            [float(each) for each in accumulate(injuries.values())],
            burns=int(strike.attack.number("incendiary")),
        )


def _identity(character: Character) -> object:
    """Return what tells one state of a character from another, however each was come to."""
    play, gear = character.play, []
    for key, row in character.build.items.items():
        state = play.items.get(key, UNTOUCHED)
        gear.append((state.whereabouts or row.entry.first_whereabouts, state.integrity))
    return *gear, *play.effects, play.held_spell, frozenset(play.damage.items())


def round_pool(sheet: Sheet, pool: str, left: int) -> Character:
    """Set a pool to the most that halves just what `left` of it does, such as Dodge."""
    line = sheet.attributes.get(pool)
    if line is None or line.current is None:
        return sheet.character
    marks = {at: each.halves for each, at in line.thresholds if left <= at < line.value}
    marks[int(line.value)] = ()
    alike = (at for at, halves in marks.items() if halves == marks[min(marks)])
    return attributes.set_current(sheet, pool, max(alike))


def hold_spell(sheet: Sheet, spell: str) -> Character:
    """Return the character with a spell cast, and its attack still to be made."""
    return with_play(sheet.character, held_spell=HeldSpell(spell))


def unhurt(sheet: Sheet) -> Character:
    """Take off what a `Fighter` keeps for itself: posture, a knockdown's stun, fires and injury."""
    play = sheet.character.play
    effects = {k: x for k, x in play.effects.items() if k != "stunned" and not x.is_fire}
    return with_play(sheet.character, posture="standing", effects=effects, wounds=(), damage={})
