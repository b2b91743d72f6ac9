"""Damage that is a sum of dice of several sizes."""

from collections import Counter
from itertools import product

import pytest

from charsheet.play.forms.dice import DiceRoller
from rules.core.refusals import Refusal
from rules.dice import ways_to_roll
from rules.dice.rolls import roll_dice
from rules.weapons.damage import parse_damage
from rules.weapons.qualities import step_up_dice

DICE = parse_damage("2d8+1d4+2").dice


def test_every_die_counts():
    throws = product(range(1, 9), range(1, 9), range(1, 5))
    assert ways_to_roll(DICE) == Counter(sum(throw) + 2 for throw in throws)
    assert (str(DICE), DICE.total_count, DICE.mean, DICE.highest) == ("2d8+1d4+2", 3, 13.5, 22)
    assert str(step_up_dice(DICE)) == "2d10+1d6+2"


def test_a_roll_is_random_or_typed_as_faces_or_as_a_total():
    assert roll_dice(DICE, lambda count, sides: [sides] * count) == ((8, 8, 4), 22)
    assert roll_dice(DICE, DiceRoller((7, 1, 3))) == ((7, 1, 3), 13)
    assert roll_dice(DICE, DiceRoller((3,))) == ((), 5)
    with pytest.raises(Refusal, match="bad_dice"):
        roll_dice(DICE, DiceRoller((1, 1, 5)))


@pytest.mark.parametrize("notation", ["60d6+41d4", "1d6+1d101", "1d6+0d4", "1d6+1d1"])
def test_the_limits_hold_for_the_whole_sum(notation):
    with pytest.raises(Refusal):
        parse_damage(notation)
