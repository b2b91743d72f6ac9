"""Compares forecasts with seeded fights that `rules.combat` plays by the same tactics."""

import sys
from collections import Counter
from collections.abc import Mapping, Sequence
from dataclasses import replace
from decimal import Decimal
from fractions import Fraction
from random import Random
from statistics import median_high
from typing import NamedTuple

from rules.character import Character
from rules.character.terms import CampaignRules, Terms
from rules.combat import moves
from rules.combat.npcs.quick_npcs import QuickNpc, build_character
from rules.combat.odds.forecast import MOST_ROUNDS, forecast
from rules.combat.odds.tactics import Tactics
from rules.combat.state.fight import DefenseStep, Fight
from rules.combat.state.scene import Scene
from rules.combat.steps import answers, defenses
from rules.combat.steps.answers import Answer
from rules.combat.turns import actions, turn_order
from rules.combat.turns.orders import Order, Target
from rules.edits import health
from rules.sheet import compute

FIGHTS = 1_000
USUAL, HARSH = CampaignRules(), CampaignRules(shock_rule=True, knockdown_rule=True)


class Results(NamedTuple):
    party_wins: Fraction
    rounds: int
    goes_down: Mapping[str, Fraction]


class Table:
    """Plays one fight."""

    def __init__(self, scene: Scene, tactics: Tactics, dice: Random) -> None:
        self.scene, self.tactics, self.dice = turn_order.begin(scene), tactics, dice
        self.foes: dict[str, str] = {}
        self.round = 1

    def play(self) -> None:
        while self.standing(False) and self.standing(True):
            if self.scene.fight.round > MOST_ROUNDS:
                break
            self.round = self.scene.fight.round
            self.scene = replace(
                self._step() if self.scene.fight.steps else self._turn(), events=()
            )

    def standing(self, npc: bool) -> list[str]:
        side = (key for key, each in self.scene.combatants.items() if each.npc == npc)
        return [key for key in side if not health.is_out(self.scene.play(key))]

    def _roll(self, count: int, sides: int) -> list[int]:
        return [self.dice.randint(1, sides) for _ in range(count)]

    def _step(self) -> Scene:
        step, best = answers.waiting_step(self.scene), ""
        if isinstance(step, DefenseStep):
            offered = defenses.available(self.scene, step.strike)
            best = max(offered, key=lambda key: offered[key].check.level.value, default="")
        return moves.answer(self.scene, Answer(defense=best), self._roll)

    def _turn(self) -> Scene:
        scene, turn = self.scene, actions.current_turn(self.scene)
        key, play = turn.combatant, scene.play(turn.combatant)
        if turn.declared or "stunned" in play.conditions:
            return turn_order.end_turn(scene)
        if play.posture != "standing":
            return moves.act(scene, Order("change_posture", "standing"), Answer(), self._roll)
        foes = self.standing(not scene.combatant(key).npc)
        if self.foes.get(key) not in foes:
            self.foes[key] = self.dice.choice(foes)
        for plan in self.tactics.plans(key, self.foes[key]):
            line = scene.sheets[key].attacks[plan.weapon.key]
            if line.rounds is None or line.rounds.ready:
                order = Order("attack", "", line.key, (Target(self.foes[key], plan.rounds),))
                return moves.act(scene, order, Answer(), self._roll)
            if line.item and line.rounds.spare:
                return moves.reload(scene, line.item.key)
        return turn_order.end_turn(scene)


def scene_of(
    party: Sequence[Character], npcs: Sequence[Character], rules: CampaignRules = USUAL
) -> Scene:
    scene, terms = Scene(Fight(), {}), Terms(rules)
    for at, character in enumerate([*party, *npcs]):
        sheet, npc = compute(character, terms), at >= len(party)
        scene = turn_order.join(scene, str(at), at, sheet, npc=npc, copy=False, draw=-at)
    return scene


def played(scene: Scene, fights: int) -> Results:
    tactics, dice, wins, rounds = Tactics(scene), Random(1), 0, []
    party = [key for key, each in scene.combatants.items() if not each.npc]
    down: Counter[str] = Counter()
    for _ in range(fights):
        table = Table(scene, tactics, dice)
        table.play()
        wins += not table.standing(True)
        rounds.append(table.round)
        down.update(set(party) - set(table.standing(False)))
    shares = {key: Fraction(down[key], fights) for key in party}
    return Results(Fraction(wins, fights), median_high(rounds), shares)


def foreseen(scene: Scene) -> Results:
    told = forecast(scene, Random(1).random)
    return Results(told.party_wins, told.rounds, told.goes_down)


def widest_gap(one: Results, other: Results) -> float:
    """In points, of the chance to win and of each member's chance to go down."""
    gaps = [one.goes_down[key] - other.goes_down[key] for key in one.goes_down]
    return float(100 * max(map(abs, [one.party_wins - other.party_wins, *gaps])))


def _fighter(skill: int, damage: str, hp: int = 10, dr: int = 0, speed: int = 5) -> Character:
    return build_character(
        QuickNpc(
            name="",
            weapon="",
            hp=hp,
            speed=Decimal(speed),
            dr=dr,
            skill=skill,
            damage=damage,
            dodge=8,
        )
    )


def encounters() -> dict[str, Scene]:
    knight, squire = _fighter(14, "1d10", hp=13, dr=3), _fighter(12, "1d8", dr=1, speed=6)
    bandit, ogre = _fighter(11, "1d8", dr=1), _fighter(12, "2d+1", hp=25, dr=2, speed=4)
    return {
        "A duel": scene_of([squire], [bandit]),
        "One against two": scene_of([knight], [bandit] * 2),
        "Two against an ogre": scene_of([knight, squire], [ogre]),
        "Two against three": scene_of([knight, squire], [bandit] * 3),
        "The same, with shock and knockdown": scene_of([knight, squire], [bandit] * 3, HARSH),
    }


def main() -> int:
    print("| Encounter | Party wins: forecast | Played | Rounds: forecast | Played | Widest gap |")
    gaps = []
    for name, scene in encounters().items():
        told, seen = foreseen(scene), played(scene, FIGHTS)
        gaps.append(widest_gap(told, seen))
        wins = " | ".join(f"{float(each.party_wins):.1%}" for each in (told, seen))
        print(f"| {name} | {wins} | {told.rounds} | {seen.rounds} | {gaps[-1]:.1f} |", flush=True)
    return int(max(gaps) > 5)


if __name__ == "__main__":
    sys.exit(main())
