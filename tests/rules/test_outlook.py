from fractions import Fraction

import pytest

from rules.combat.odds import maneuver_odds
from rules.combat.steps.answers import Answer
from tests.rules.fights import Combat, armor, fighter, gun, weapon

# Of 216 throws: at or under 8, 9, 12 and 16.
UP_TO = {8: 56, 9: 81, 12: 160, 16: 212}


def compared(fight, knows=True, **order):
    found = maneuver_odds.compare(fight.scene, fight.order("attack", **order), Answer(), knows)
    return {each.option: each for each in found}


def lands(level, defense, critical=4):
    ordinary = Fraction(UP_TO[level] - critical, 216)
    return Fraction(critical, 216) + ordinary * (1 - Fraction(UP_TO[defense], 216))


@pytest.fixture
def duel():
    """The orc parries at 9, and 1d8 gets 1 to 5 through its DR 3."""
    return Combat(Ana=fighter(weapon()), Orc=fighter(weapon(), armor(3)))


def test_each_maneuver_gives_its_chance_to_wound_and_its_mean_injury(duel):
    found, plain = compared(duel), lands(12, 9)
    figures = {option: (each.chance, each.injury) for option, each in found.items()}
    determined, once = lands(16, 9, critical=20), plain * Fraction(5, 8)
    assert figures[""] == (once, plain * Fraction(15, 8))
    assert figures["determined"] == (determined * Fraction(5, 8), determined * Fraction(15, 8))
    assert figures["strong"] == (plain * Fraction(7, 8), plain * Fraction(28, 8))
    assert figures["double"] == (1 - (1 - once) ** 2, plain * Fraction(30, 8))
    assert figures["running"][0] == lands(8, 9) * Fraction(5, 8)
    assert once < figures["feint"][0] < Fraction(UP_TO[12], 216) * Fraction(5, 8)


def test_each_says_which_defenses_it_gives_up(duel):
    given_up = {option: each.given_up for option, each in compared(duel).items()}
    assert (given_up[""], given_up["running"]) == ((), ("parry",))
    assert given_up["strong"] == ("dodge", "parry", "block")


def test_a_hidden_target_leaves_no_trace_in_the_figures(duel):
    other = Combat(Ana=fighter(weapon()), Orc=fighter(armor(9)))
    hidden = compared(duel, knows=False)
    assert hidden == compared(other, knows=False)
    assert (hidden[""].chance, hidden[""].injury) == (Fraction(160, 216), Fraction(720, 216))


def test_a_gun_has_only_the_maneuvers_that_it_can_make_and_meets_a_dodge():
    found = compared(Combat(Ana=fighter(gun(), state={"loaded": 5}), Orc=fighter(weapon())))
    assert (list(found), found[""].chance) == (["", "determined", "running"], lands(12, 8))


def test_rolling_for_the_place_may_miss_the_armor(duel):
    assert compared(duel)[""].injury < compared(duel, place="")[""].injury
