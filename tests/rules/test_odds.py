from collections import Counter
from fractions import Fraction
from itertools import product

import pytest

from rules.odds import injury


def throws(count, sides=6):
    return list(product(range(1, sides + 1), repeat=count))


def counted(level, dice, defense=None, dr=0, misfortune=0, times=1):
    """Every throw of the attack, the defense and the damage, by the words of the rules."""
    count, sides, adds = dice
    attacks = Counter(sum(sorted(faces)[-3:]) for faces in throws(3 + misfortune))
    defenses, damages = Counter(map(sum, throws(3))), Counter(map(sum, throws(count, sides)))
    ways = Counter()
    for attack, parry, damage in product(attacks, defenses, damages):
        hits = attack <= 4 or attack <= min(level, 16)
        critical = attack <= 4 or (attack == 5 and level >= 15) or (attack == 6 and level >= 16)
        stopped = defense is not None and (parry <= 4 or parry <= min(defense, 16))
        lands = hits and (critical or not stopped)
        amount = int(max(damage + adds - dr, 0) * times) * lands
        ways[amount] += attacks[attack] * defenses[parry] * damages[damage]
    return {amount: Fraction(count, ways.total()) for amount, count in ways.items()}


@pytest.mark.parametrize("level", [2, 12, 15, 16, 20])
@pytest.mark.parametrize("defense", [None, 0, 9, 18])
@pytest.mark.parametrize("misfortune", [0, 2])
def test_injury_agrees_with_a_count_of_every_throw(level, defense, misfortune):
    options = {"defense": defense, "dr": 5, "misfortune": misfortune}
    assert injury(level, "2d10+1", **options) == counted(level, (2, 10, 1), **options)


@pytest.mark.parametrize(
    ("crushing", "piercing", "left"), [(1, 0, 7), (2, 0, 0), (0, 3, 10), (1, 3, 4)]
)
def test_crushing_and_piercing_lower_a_dr_of_13(crushing, piercing, left):
    odds = injury(12, "2d8", dr=13, crushing=crushing, piercing=piercing)
    assert odds == counted(12, (2, 8, 0), dr=left)


@pytest.mark.parametrize(
    ("written", "dice", "dr", "times"),
    [
        (" 2D6 − 3 ", (2, 6, -3), 4, 1),
        ("2d+1 cut", (2, 6, 1), 4, 1.5),
        ("2d(2) pi++", (2, 6, 0), 2, 2),
        ("2d6 cut", (2, 6, 0), 4, 1),
    ],
)
def test_damage_is_read_as_people_write_it(written, dice, dr, times):
    assert injury(12, written, dr=4) == counted(12, dice, dr=dr, times=times)


def test_armor_that_stops_everything_leaves_only_zero():
    assert injury(18, "1d4", dr=4) == {0: 1}


@pytest.mark.parametrize(
    "given", [{"damage": "lots"}, {"damage": "sw+2"}, {"dr": -1}, {"misfortune": -1}]
)
def test_bad_arguments_are_refused(given):
    with pytest.raises(ValueError, match=r"bad_damage|negative"):
        injury(12, **{"damage": "1d6", **given})
