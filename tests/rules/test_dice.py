from fractions import Fraction

import pytest
from hypothesis import given
from hypothesis import strategies as st

from rules.dice import success_chance

PRINTED_ODDS = [1.9, 4.6, 9.3, 16.2, 25.9, 37.5, 50.0, 62.5, 74.1, 83.8, 90.7, 95.4, 98.1]


@pytest.mark.parametrize(("level", "percent"), list(enumerate(PRINTED_ODDS, start=4)))
def test_the_odds_are_those_of_the_printed_table(level, percent):
    assert round(float(success_chance(level)) * 100, 1) == percent


@pytest.mark.parametrize("level", [3, 0, -20])
def test_3_and_4_always_succeed(level):
    assert success_chance(level) == Fraction(4, 216)


@pytest.mark.parametrize("level", [16, 17, 18, 40])
def test_17_and_18_always_fail(level):
    assert success_chance(level) == Fraction(212, 216)


def test_a_lock_is_picked_at_skill_9_by_a_roll_of_9_too():
    assert success_chance(9) == Fraction(81, 216)


@pytest.mark.parametrize(
    ("misfortune", "chance"),
    list(enumerate(["20/27", "83/162", "439/1296", "637/2916", "637/2916"])),
)
def test_misfortune_keeps_the_three_highest_dice_and_stops_at_three(misfortune, chance):
    assert success_chance(12, misfortune=misfortune) == Fraction(chance)


def test_misfortune_cannot_be_negative():
    with pytest.raises(ValueError, match="negative"):
        success_chance(12, misfortune=-1)


@given(st.integers(-5, 25), st.integers(0, 3))
def test_skill_never_hurts_and_misfortune_never_helps(level, misfortune):
    chance = success_chance(level, misfortune)
    assert 0 < success_chance(level, misfortune + 1) <= chance
    assert chance <= success_chance(level + 1, misfortune) < 1
