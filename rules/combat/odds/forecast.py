"""How a fight is likely to go, sampled from the exact odds of each attack.

The fight engine is too slow to repeat, so this keeps only HP, rounds and who is down.
"""

from bisect import bisect
from collections import Counter
from collections.abc import Callable, Mapping
from dataclasses import dataclass
from fractions import Fraction

from rules.character.postures import POSTURES
from rules.combat.odds import tactics
from rules.combat.odds.tactics import Plan, Tactics
from rules.combat.rolls import checks, optional_rules
from rules.combat.state.scene import Scene
from rules.combat.steps import answers
from rules.core.refusals import Refusal
from rules.dice.rolls import KEPT_DICE, Roll
from rules.edits import health
from rules.sheet import Sheet

FIGHTS = 2_000
MOST_ROUNDS = 60
# A large or a long fight is repeated less often.
MOST_TURNS = 160_000

# Gives a number from 0 up to 1, as `random.Random(seed).random` does.
Chance = Callable[[], float]


@dataclass(frozen=True)
class Forecast:
    """The results of many sampled fights."""

    fights: int
    party_wins: Fraction
    # With both sides still standing after MOST_ROUNDS.
    undecided: Fraction
    # The median, and the bounds that eight fights in ten fall within.
    rounds: int
    few_rounds: int
    many_rounds: int
    # By the key of each of the party.
    goes_down: Mapping[str, Fraction]


class _Fighter:
    """What a sampled fight keeps of a combatant."""

    def __init__(self, key: str, npc: bool, sheet: Sheet) -> None:
        self.key, self.npc, self.sheet = key, npc, sheet
        self.most_hp, self.first_hp = health.max_hp(sheet), health.hp_left(sheet)
        self.ht = checks.attribute_or_10(sheet, *answers.HT).level.value
        self.reels_at = tactics.reeling_hp(sheet)
        self.reset()

    def reset(self) -> None:
        """Reset to the state in which the fight begins."""
        self.hp, self.hp_lost = self.first_hp, 0
        self.down = health.is_out(self.sheet.character.play)
        self.stunned = self.prone = False
        self.foe: _Fighter | None = None
        # By weapon: the rounds that are ready, and the spare ones.
        self.rounds: dict[str, tuple[int, int]] = {}
        self.reloading = 0

    def defense_against(self, plan: Plan) -> int:
        level = plan.defenses[self.reels_at is not None and self.hp <= self.reels_at]
        return level + self.stunned * checks.STUNNED + self.prone * POSTURES["prone"].defense


class _Sampler:
    """A simulator that plays one scene's fight over and over."""

    def __init__(self, scene: Scene, chance: Chance) -> None:
        self.tactics, self.chance, self.turns = Tactics(scene), chance, 0
        sheets = self.tactics.scene.sheets
        self.fighters = [_Fighter(key, c.npc, sheets[key]) for key, c in scene.combatants.items()]
        self.standing: dict[bool, list[_Fighter]] = {}

    def play_fight(self) -> int:
        """Play one fight, and return the round in which it ended."""
        for each in self.fighters:
            each.reset()
        self.standing = {
            npc: [each for each in self.fighters if each.npc == npc and not each.down]
            for npc in (False, True)
        }
        party, npcs = self.standing.values()
        if not (party and npcs):
            raise Refusal("nobody_to_forecast")
        for round in range(1, MOST_ROUNDS + 1):
            for each in self.fighters:
                if not each.down:
                    self._play_turn(each)
                    if not (party and npcs):
                        return round
        return MOST_ROUNDS

    def _play_turn(self, own: _Fighter) -> None:
        self.turns += 1
        shock = optional_rules.shock_penalty(own.sheet, own.hp_lost) if own.hp_lost else 0
        own.hp_lost = 0
        if own.hp <= 0 and not self._roll_ht(own).success:
            self._take_out(own)
        elif own.stunned:
            own.stunned = not self._roll_ht(own).success
        elif own.prone:
            own.prone = False
        elif own.reloading:
            own.reloading -= 1
        else:
            self._attack(own, shock)

    def _attack(self, own: _Fighter, shock: int) -> None:
        if own.foe is None or own.foe.down:
            foes = self.standing[not own.npc]
            own.foe = foes[int(self.chance() * len(foes))]
        foe = own.foe
        plans = self.tactics.plans(own.key, foe.key)
        plan = next((each for each in plans if _spend_rounds(own, each)), None)
        if plan is None:
            return
        if own.reloading:
            own.reloading -= 1
        elif self.chance() < tactics.hit_chance(plan.level + shock, foe.defense_against(plan)):
            self._injure(foe, plan.injuries[bisect(plan.running_chances, self.chance())])

    def _injure(self, own: _Fighter, injury: int) -> None:
        was = max(-own.hp // own.most_hp, 0)
        own.hp, own.hp_lost = own.hp - injury, own.hp_lost + injury
        now = max(-own.hp // own.most_hp, 0)
        death_rolls = (self._roll_ht(own) for _ in range(now - was))
        if now >= health.CERTAIN_DEATH or not all(roll.success for roll in death_rolls):
            self._take_out(own)
        elif optional_rules.calls_for_knockdown(own.sheet, injury):
            roll = self._roll_ht(own)
            if not roll.success:
                own.stunned = own.prone = True
                if optional_rules.knocks_out(roll):
                    self._take_out(own)

    def _take_out(self, own: _Fighter) -> None:
        own.down = True
        self.standing[own.npc].remove(own)

    def _roll_ht(self, own: _Fighter) -> Roll:
        return Roll(own.ht, sum(int(self.chance() * 6) + 1 for _ in range(KEPT_DICE)))


def forecast(scene: Scene, chance: Chance, fights: int = FIGHTS) -> Forecast:
    """Sample fights of the party against the NPCs, each as hurt as now, using `tactics`."""
    sampler, wins, undecided = _Sampler(scene, chance), 0, 0
    party = [each for each in sampler.fighters if not each.npc]
    lengths: list[int] = []
    down: Counter[str] = Counter()
    while len(lengths) < fights and sampler.turns < MOST_TURNS:
        lengths.append(sampler.play_fight())
        wins += not sampler.standing[True]
        undecided += all(sampler.standing.values())
        down.update(each.key for each in party if each.down)
    count = len(lengths)
    lengths.sort()
    return Forecast(
        count,
        Fraction(wins, count),
        Fraction(undecided, count),
        rounds=lengths[count // 2],
        few_rounds=lengths[count // 10],
        many_rounds=lengths[count * 9 // 10],
        goes_down={each.key: Fraction(down[each.key], count) for each in party},
    )


def _spend_rounds(own: _Fighter, plan: Plan) -> bool:
    """Spend a plan's rounds, or begin a slow reload. Return False if none are left."""
    counted, key = plan.weapon.line.rounds, plan.weapon.key
    if counted is None:
        return True
    ready, spare = own.rounds.get(key) or (counted.ready, counted.spare if counted.magazine else 0)
    if not ready and spare and counted.magazine:
        ready = min(counted.magazine, spare)
        spare -= ready
        own.reloading = plan.reload_turns
    own.rounds[key] = ready if own.reloading else max(ready - plan.rounds, 0), spare
    return bool(ready)
