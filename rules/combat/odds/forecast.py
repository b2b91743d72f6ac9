"""How a fight is likely to go, how hard that makes it, and how many foes would make it so."""

from bisect import bisect_left
from collections import Counter
from collections.abc import Mapping, Sequence
from dataclasses import dataclass
from fractions import Fraction
from functools import cache
from typing import Literal

from rules.combat.odds.fighters import Fighter, Start
from rules.combat.odds.sampling import Chance, SampledFight
from rules.combat.state.fight import MOST_COMBATANTS
from rules.combat.state.scene import Scene
from rules.core.refusals import Refusal

FIGHTS = 2_000
# A large or a long fight is repeated less often.
MOST_TURNS = 120_000
# For each number of foes that is tried.
TRIAL_FIGHTS, TRIAL_TURNS = 500, 20_000

Difficulty = Literal["easy", "fair", "even", "deadly"]
# The party's least prospects in each, in percent. Below them all, it is deadly.
LEAST_PROSPECTS: Mapping[Difficulty, int] = {"easy": 90, "fair": 70, "even": 30}
# The prospects that a number of foes is chosen to come nearest to.
AIMS: Mapping[Difficulty, int] = {"easy": 96, "even": 50, "deadly": 15}
# In points. A number that is nearer than this to another difficulty may turn out to be that one.
TRIAL_ERROR = 4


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

    @property
    def prospects(self) -> Fraction:
        """The party's chance to win in percent, with an undecided fight as half a win."""
        return 100 * (self.party_wins + self.undecided / 2)

    @property
    def difficulty(self) -> Difficulty:
        return _difficulty(self.prospects)


def forecast(scene: Scene, chance: Chance) -> Forecast:
    """Sample fights of the party against the NPCs, each as it is now, using `tactics`."""
    return _sample(_fighters(scene), chance, FIGHTS, MOST_TURNS)


def numbers_for(scene: Scene, key: str, chance: Chance) -> dict[Difficulty, int]:
    """Return how many of one NPC, in its place, would make a fight easy, even or deadly.

    A difficulty that no number gives is left out.
    """
    fighters = _fighters(scene)
    at = list(scene.combatants).index(key)
    one, most = fighters[at], MOST_COMBATANTS - len(fighters) + 1

    @cache
    def told(count: int) -> Forecast:
        copies = [Fighter(key, True, one.mook or count > 1, one.start) for _ in range(count)]
        lineup = [*fighters[:at], *copies, *fighters[at + 1 :]]
        return _sample(lineup, chance, TRIAL_FIGHTS, TRIAL_TURNS)

    def first_below(aim: int) -> int:
        # Doubling first keeps to small fights, which are the quick ones.
        high = 1
        while high < most and told(high).prospects >= aim:
            high = min(2 * high, most)
        return bisect_left(range(high), True, high // 2 + 1, key=lambda n: told(n).prospects < aim)

    numbers = {}
    for word, aim in AIMS.items():
        first = first_below(aim)
        near = {count: told(count).prospects for count in (first - 1, first) if count}
        gaps = {
            count: abs(prospects - aim)
            for count, prospects in near.items()
            if _difficulty(prospects - TRIAL_ERROR) == word == _difficulty(prospects + TRIAL_ERROR)
        }
        if gaps:
            numbers[word] = min(gaps, key=gaps.__getitem__)
    return numbers


def _difficulty(prospects: Fraction) -> Difficulty:
    return next((word for word, least in LEAST_PROSPECTS.items() if prospects >= least), "deadly")


def _fighters(scene: Scene) -> list[Fighter]:
    starts: dict[tuple[int, str], Start] = {}
    fighters = []
    for key, each in scene.combatants.items():
        alike = each.character, repr(each.play)
        starts[alike] = starts.get(alike) or Start(scene, key)
        fighters.append(Fighter(key, each.npc, each.mook, starts[alike]))
    if len({each.npc for each in fighters if not each.down}) < 2:
        raise Refusal("nobody_to_forecast")
    return fighters


def _sample(fighters: Sequence[Fighter], chance: Chance, fights: int, turns: int) -> Forecast:
    fight, wins, undecided = SampledFight(fighters, chance), 0, 0
    party = [each for each in fighters if not each.npc]
    lengths: list[int] = []
    down: Counter[str] = Counter()
    while len(lengths) < fights and fight.turns < turns:
        lengths.append(fight.play())
        wins += not fight.standing[True]
        undecided += all(fight.standing.values())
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
