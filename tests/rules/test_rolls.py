from fractions import Fraction

import pytest

from rules.combat.rolls import checks, lone_rolls
from rules.combat.rolls.lone_rolls import Attempt
from rules.combat.state.events import for_players
from rules.core.refusals import Refusal
from rules.core.text import Text
from rules.dice.rolls import Check, Roll, compare_rolls, feint_penalty
from rules.sheet import compute
from tests.rules.fights import dice, fighter, weapon
from tests.rules.sheets import sheet, skill, trait


def at(level, misfortune=0):
    return Check.against(Text("Lockpicking"), level).adjusted(misfortune=misfortune)


@pytest.mark.parametrize(
    ("level", "total", "outcome"),
    [
        (9, 9, "success"),
        (9, 10, "failure"),
        (1, 3, "critical_success"),
        (1, 4, "critical_success"),
        (14, 5, "success"),
        (15, 5, "critical_success"),
        (15, 6, "success"),
        (16, 6, "critical_success"),
        (25, 7, "success"),
        (25, 17, "failure"),
        (16, 17, "failure"),
        (15, 17, "critical_failure"),
        (25, 18, "critical_failure"),
        (6, 15, "failure"),
        (6, 16, "critical_failure"),
    ],
)
def test_successes_failures_and_criticals(level, total, outcome):
    assert Roll(level, total).outcome == outcome


def test_the_margin_is_the_level_less_the_roll():
    assert at(14).roll(dice(3, 3, 4)).margin == 4


def test_with_misfortune_the_three_highest_dice_count():
    roll = at(12, misfortune=2).roll(dice(1, 6, 2, 5, 3))
    assert (roll.total, roll.dropped) == (14, (2, 1))


def test_misfortune_adds_up_to_at_most_three_dice():
    chances = [at(12, count).chance for count in range(5)]
    fractions = ["20/27", "83/162", "439/1296", "637/2916", "637/2916"]
    assert chances == [Fraction(each) for each in fractions]


@pytest.mark.parametrize("faces", [(1, 2), (1, 2, 7), (0, 1, 2), (2,), (19,), (1, 2, 3, 4)])
def test_dice_that_three_six_sided_dice_cannot_show_are_refused(faces):
    with pytest.raises(Refusal, match="bad_dice"):
        at(10).roll(dice(*faces))


@pytest.mark.parametrize(
    ("first", "second", "verdict"),
    [
        ((10, 10), (16, 17), 1),
        ((14, 10), (12, 9), 1),
        ((10, 12), (10, 15), 1),
        ((14, 10), (12, 8), 0),
        ((10, 12), (12, 14), 0),
        # 17 fails whatever the margin, and 4 succeeds.
        ((20, 17), (2, 4), -1),
    ],
)
def test_quick_contests(first, second, verdict):
    assert compare_rolls(Roll(*first), Roll(*second)) == verdict
    assert compare_rolls(Roll(*second), Roll(*first)) == -verdict


@pytest.mark.parametrize(("foes_roll", "penalty"), [(15, 4), (11, 3), (8, 0), (5, 0)])
def test_a_feint_counts_the_foes_margin_only_if_the_foe_succeeded(foes_roll, penalty):
    assert feint_penalty(4, Roll(12, foes_roll)) == penalty


def test_attributes_skills_defenses_attacks_and_control_numbers_can_be_rolled():
    curious = trait("Curious", control="self_control", control_number=9)
    own = sheet(skills=[skill(points=12)], traits=[curious], dx=2)
    wanted = [("attributes", "dx"), ("skills", "s0"), ("traits", "t0"), ("dodge", "")]
    wanted += [("attacks", "unarmed-0")]
    assert [checks.check_for(own, *each).level.value for each in wanted] == [12, 13, 9, 8, 12]


def test_a_broken_weapon_rolls_at_most_1_damage():
    own = compute(fighter(weapon(entry={"integrity": 3}), state={"integrity": 0}))
    key = next(iter(own.attacks))
    assert lone_rolls.roll_damage("Ana", own, key, 2, dice(7)).damage.injury == 1


def test_players_learn_how_an_npc_did_but_not_its_level():
    contest = lone_rolls.roll_quick_contest(
        Attempt("Ana", 1, False, at(12), dice(10)), Attempt("Guard", 2, True, at(15), dice(9))
    )
    ana, guard, verdict = for_players(contest)
    assert (ana.roll.margin, guard.roll, guard.outcome) == (2, None, "success")
    assert (verdict.code, verdict.who) == ("wins", "Guard")
