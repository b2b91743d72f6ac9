"""The optional rules, the GM's multiplier, and defenses at range. Everyone has 10 HP and HT 10."""

from dataclasses import replace
from decimal import Decimal

import pytest

from rules.character import Ruleset
from rules.character.terms import CampaignRules
from rules.combat import moves
from rules.combat.rolls import lone_rolls, optional_rules
from rules.combat.rolls.lone_rolls import Attempt
from rules.combat.turns import turn_order
from rules.core.refusals import Refusal
from rules.core.text import Text
from rules.dice.rolls import Check
from rules.edits import attributes, health
from tests.rules.fights import FAILED, MISS, Combat, armor, dice, fighter, gun, shield, weapon

RANGE, SHOCK = CampaignRules(range_rule=True), CampaignRules(shock_rule=True)
KNOCKDOWN = CampaignRules(knockdown_rule=True)
REPEATED = CampaignRules(repeated_defense_rule=True)


def duel(rules=None, foe=None, **bought):
    return Combat(rules, ana=fighter(weapon("3d10")), bo=foe or fighter(weapon(), **bought))


@pytest.mark.parametrize(
    ("metres", "penalty"),
    [(0, 0), (2, 0), ("2.1", -1), (3, -1), (10, -4), (11, -5), (150, -11), (151, -12), (1000, -16)],
)
def test_range_is_one_worse_past_each_step(metres, penalty):
    assert optional_rules.range_penalty(Decimal(metres)) == penalty


@pytest.mark.parametrize(("rules", "level"), [(None, 12), (RANGE, 12 - 4 + 2)])
def test_a_shot_takes_its_range_and_its_targets_size(rules, level):
    giant = fighter()
    giant = replace(giant, build=replace(giant.build, ruleset=Ruleset(size=2)))
    assert Combat(rules, ana=fighter(gun()), bo=giant).attack(distance=Decimal(10)).level == level


@pytest.mark.parametrize(
    ("rules", "metres", "hp"), [(RANGE, 4, 3), (RANGE, 5, 7), (RANGE, None, 3), (None, 5, 3)]
)
def test_damage_is_halved_from_the_first_range_on(rules, metres, hp):
    fight = Combat(rules, ana=fighter(gun(half_range=Decimal(5))), bo=fighter())
    assert fight.hit(7, roll=5, distance=metres and Decimal(metres)).hp("bo") == hp


@pytest.mark.parametrize(
    ("rules", "more_hp", "damage", "level"),
    [(None, 0, 3, 12), (SHOCK, 0, 3, 9), (SHOCK, 0, 5, 8), (SHOCK, 9, 3, 9), (SHOCK, 10, 5, 10)],
)
def test_shock_lasts_for_the_next_turn(rules, more_hp, damage, level):
    fight = duel(rules, hp=more_hp).hit(damage)
    assert fight.attack(MISS).level == level
    assert fight.wait_a_turn().attack(MISS).level == 12


def test_shock_spares_defenses_and_goes_with_a_corrected_figure():
    fight = duel(SHOCK).edit("bo", attributes.set_current, "hp", 6).attack()
    assert fight.defense_levels() == {"dodge": 8, "parry": 9}
    fight.edit("bo", attributes.set_current, "hp", 9).defend("dodge", 5)
    assert fight.attack(MISS).level == 11


@pytest.mark.parametrize(
    ("roll", "conditions", "posture"),
    [
        (10, (), "standing"),
        (11, ("stunned",), "prone"),
        (14, ("stunned",), "prone"),
        (15, ("unconscious",), "prone"),
    ],
)
def test_more_than_half_of_full_hp_knocks_down(roll, conditions, posture):
    play = duel(KNOCKDOWN).hit(6).roll(roll).play("bo")
    assert (play.conditions, play.posture) == (conditions, posture)


def test_a_critical_failure_knocks_out_and_half_of_full_hp_calls_for_nothing():
    assert duel(KNOCKDOWN).hit(5).waiting == duel().hit(6).waiting == (None, None)
    assert duel(KNOCKDOWN).hit(6).roll(17, modifier=4).play("bo").conditions == ("unconscious",)


def test_the_stunned_roll_to_recover_after_each_do_nothing():
    fight = duel(KNOCKDOWN).hit(6).roll(11)
    assert fight.wait_a_turn().roll(11).play("bo").conditions == ("stunned",)
    assert fight.wait_a_turn().do(turn_order.end_turn).waiting == ("recover", "bo")
    assert (fight.roll(10).play("bo").conditions, fight.turn) == ((), "ana")


def test_a_fright_check_is_at_most_13_and_its_failure_is_for_the_gm():
    check = optional_rules.cap_fright_check(Check.against(Text("Fright Check"), 16))
    roll, lookup = lone_rolls.roll_fright_check(Attempt("Bo", 1, False, check, dice(15)), dice(9))
    assert (roll.roll.level, lookup.amount, lookup.hidden) == (13, 11, "all")
    assert len(lone_rolls.roll_fright_check(Attempt("Bo", 1, False, check, dice(13)), dice(9))) == 1


@pytest.mark.parametrize(("multiplier", "hp"), [("2", 4), ("0.5", 9), ("0.2", 9), ("0", 10)])
def test_the_gms_multiplier_comes_after_dr(multiplier, hp):
    fight = duel(foe=fighter(armor(4))).attack().roll()
    assert fight.do(moves.multiply_injury, Decimal(multiplier)).roll(7).hp("bo") == hp


@pytest.mark.parametrize(
    ("attacking", "using", "held", "open_to_it"),
    [
        (gun(), 0, (), {"dodge"}),
        (gun(), 0, (weapon(), shield()), {"dodge", "block"}),
        (gun(), 0, (weapon(block=0),), {"dodge"}),
        (weapon(thrown=True), 1, (weapon(), shield()), {"dodge", "parry", "block"}),
    ],
)
def test_at_range_one_dodges_blocks_with_a_shield_or_parries_what_is_thrown(
    attacking, using, held, open_to_it
):
    fight = Combat(ana=fighter(attacking), bo=fighter(*held)).attack(using=using)
    assert set(fight.defense_levels()) == open_to_it


def test_the_gm_may_allow_a_parry_at_range_and_a_retreat_lying_down_for_one_roll():
    fight = Combat(ana=fighter(gun()), bo=fighter(weapon())).edit("bo", health.set_posture, "prone")
    with pytest.raises(Refusal, match="lying_down"):
        fight.attack().defenses(retreat=True)
    assert fight.do(moves.allow_any_defense).defense_levels(retreat=True) == {
        "dodge": 8,
        "parry": 7,
    }
    fight.defend("parry", FAILED).roll(1).wait_a_turn().attack()
    assert set(fight.defense_levels()) == {"dodge"}


def test_a_triggered_wait_can_be_taken_back_and_triggered_again():
    fight = duel().act("wait", "attack", note="A move").do(turn_order.trigger_wait, "ana")
    assert fight.do(turn_order.keep_waiting).turn == "bo"
    assert fight.do(turn_order.trigger_wait, "ana").attack(MISS).turn == "bo"
    with pytest.raises(Refusal, match="fight_moved_on"):
        fight.do(turn_order.keep_waiting)


def test_one_can_do_nothing_after_a_reload():
    fight = Combat(ana=fighter(gun(), state={"loaded": 0, "spare": 9}), bo=fighter())
    assert fight.do(moves.reload, "i0").wait_a_turn().turn == "bo"


def beset(*gear, rules=REPEATED):
    """Three attack in turn, and then the knight, whose Parry is 9 and whose Block is 11."""
    foes = {name: fighter(weapon()) for name in ("ana", "bo", "cy")}
    return Combat(rules, **foes, knight=fighter(*gear))


@pytest.mark.parametrize(
    ("rules", "balance", "levels"),
    [
        (REPEATED, "balanced", [9, 5, 1]),
        (REPEATED, "fencing", [9, 7, 5]),
        (None, "balanced", [9] * 3),
    ],
)
def test_each_parry_with_one_weapon_is_worse_than_the_last(rules, balance, levels):
    fight = beset(weapon(balance=balance), rules=rules)
    for level in levels:
        assert fight.attack(at="knight").defense_levels() == {"dodge": 8, "parry": level}
        fight.defend("parry", 3)
    assert fight.wait_a_turn().attack(at="knight").defense_levels()["parry"] == 9


def test_another_weapon_parries_afresh():
    fight = beset(weapon(), weapon(name="Axe")).attack(at="knight").defend("parry", 3)
    parries = (x for x in fight.attack(at="knight").defenses().values() if x.kind == "parry")
    assert [each.check.level.value for each in parries] == [5, 9]


@pytest.mark.parametrize(("rules", "again"), [(REPEATED, False), (None, True)])
def test_there_is_one_block_between_ones_own_turns(rules, again):
    fight = beset(shield(), rules=rules).attack(at="knight").defend("block", 3)
    assert ("block" in fight.attack(at="knight").defense_levels()) == again
    fight.defend("dodge", 3).wait_a_turn().wait_a_turn()
    assert fight.attack(at="knight").defense_levels()["block"] == 11
