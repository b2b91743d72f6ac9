"""Turn order, and each row of the maneuver table."""

from decimal import Decimal

import pytest

from rules.combat import moves
from rules.combat.steps import answers, defenses
from rules.combat.turns import maneuvers, turn_order
from rules.combat.turns.maneuvers import MANEUVERS
from rules.core.refusals import Refusal
from rules.edits import health
from tests.rules.fights import (
    DODGED,
    FAILED,
    HIT,
    MISS,
    Combat,
    armor,
    fighter,
    gun,
    shield,
    weapon,
)

ALL = {"dodge", "parry", "block"}


def duel(*gear, **options):
    """Ana goes first. Both have Move 5 and Dodge 8."""
    return Combat(ana=fighter(*gear or [weapon()], **options), bea=fighter(weapon(), shield()))


def test_the_order_goes_by_basic_speed_then_dx_then_the_draw():
    combat = Combat(
        plain=fighter(),
        unlucky=fighter(),
        deft=fighter(dx=1, ht=-1),
        quick=fighter(basic_speed="0.25"),
    )
    assert list(combat.scene.combatants) == ["quick", "deft", "plain", "unlucky"]


def test_the_order_holds_for_the_fight_and_latecomers_slot_in():
    combat = Combat(ana=fighter(dx=4), bea=fighter()).wait_a_turn()
    combat.join("cid", fighter(dx=2))
    combat.edit("ana", health.injure, 9, "torso")
    order = [combat.turn, *(combat.wait_a_turn().turn for _ in range(3))]
    assert (order, combat.scene.fight.round) == (["bea", "ana", "cid", "bea"], 2)


def test_when_the_one_whose_turn_it_is_leaves_the_next_one_goes():
    combat = Combat(ana=fighter(), bea=fighter(), cid=fighter())
    assert combat.do(turn_order.leave, "ana").turn == "bea"
    assert combat.wait_a_turn().do(turn_order.leave, "cid").turn == "bea"


TABLE = [
    ("do_nothing", "", 0, ALL),
    ("move", "", 12, ALL),
    ("change_posture", "kneeling", 0, ALL),
    ("aim", "free", 2, ALL),
    ("aim", "braced", 0, ALL),
    ("evaluate", "", 2, ALL),
    ("attack", "", 2, ALL),
    ("feint", "", 2, ALL),
    ("all_out_attack", "determined", 6, set()),
    ("move_and_attack", "running", 12, {"dodge", "block"}),
    ("all_out_defense", "dodge", 6, ALL),
    ("all_out_defense", "parry", 2, ALL),
    ("all_out_defense", "double", 2, ALL),
    ("concentrate", "", 2, ALL),
    ("ready", "", 2, ALL),
    ("wait", "attack", 0, ALL),
]


def test_the_table_has_thirteen_maneuvers():
    assert {row[0] for row in TABLE} == set(MANEUVERS)
    assert len(MANEUVERS) == 13


@pytest.mark.parametrize(("maneuver", "option", "metres", "allowed"), TABLE)
def test_the_movement_and_the_defenses_of_each_maneuver(maneuver, option, metres, allowed):
    combat = duel(weapon(thrown=True, max_range=Decimal(9)), shield(), basic_move=7)
    assert combat.metres(maneuver, option) == metres
    combat.act(maneuver, option, using=int(maneuver == "aim"), note="if she moves").attack()
    assert (set(combat.defense_levels()) if combat.waiting[0] == "defense" else set()) == allowed


@pytest.mark.parametrize(("move", "step"), [(1, 1), (10, 1), (11, 2), (21, 3)])
def test_a_step_is_a_tenth_of_move_rounded_up(move, step):
    assert maneuvers.step_length(move) == step


@pytest.mark.parametrize(("move", "sprint"), [(4, 5), (5, 6), (9, 10), (10, 12)])
def test_the_second_move_in_a_row_is_a_sprint(move, sprint):
    combat = duel(basic_move=move - 5)
    assert combat.metres("move") == move
    assert combat.act("move").wait_a_turn().metres("move") == sprint
    assert combat.wait_a_turn().wait_a_turn().metres("move") == move


def test_stunned_is_minus_4_to_defend_and_allows_only_do_nothing():
    combat = duel().edit("ana", health.set_condition, "stunned", True)
    with pytest.raises(Refusal, match="stunned"):
        combat.attack()
    assert combat.wait_a_turn().attack().defense_levels() == {"dodge": 4, "parry": 5}


@pytest.mark.parametrize(
    ("posture", "attack", "defense", "metres"),
    [
        ("kneeling", -2, -2, 2),
        ("sitting", -2, -2, 0),
        ("crawling", -4, -3, 2),
        ("prone", -4, -3, 1),
        ("supine", -4, -3, 1),
    ],
)
def test_postures(posture, attack, defense, metres):
    combat = duel(basic_move=1).act("change_posture", posture).attack()
    assert combat.defense_levels()["dodge"] == 8 + defense
    assert combat.defend("dodge", 4).metres("move") == metres
    assert combat.attack().level == 12 + attack


def test_a_low_posture_does_not_hamper_a_shot():
    assert duel(gun()).act("change_posture", "prone").wait_a_turn().attack().level == 12


@pytest.mark.parametrize(("turns", "level"), [(0, 12), (1, 15), (2, 16), (3, 17), (4, 17)])
def test_aim_adds_accuracy_and_then_one_a_turn_up_to_two(turns, level):
    combat = duel(gun(accuracy=3))
    for _ in range(turns):
        combat.act("aim").wait_a_turn()
    assert combat.attack(MISS).level == level
    assert combat.wait_a_turn().attack().level == 12


def test_aim_is_for_ranged_weapons_only():
    with pytest.raises(Refusal, match="ranged_only"):
        duel().act("aim")


def test_defending_loses_the_aim():
    combat = duel(gun(accuracy=3)).act("aim").attack().defend("dodge", DODGED)
    assert combat.attack().level == 12


@pytest.mark.parametrize(("will_roll", "level"), [(10, 15), (11, 12)])
def test_injury_loses_the_aim_unless_a_will_roll_succeeds(will_roll, level):
    combat = duel(gun(accuracy=3)).act("aim").hit(2)
    assert combat.waiting == ("keep_aim", "ana")
    assert combat.roll(will_roll).attack().level == level


@pytest.mark.parametrize(("turns", "level"), [(1, 13), (2, 14), (3, 15), (4, 15)])
def test_evaluate_adds_one_a_turn_up_to_three(turns, level):
    combat = duel()
    for _ in range(turns):
        combat.act("evaluate").wait_a_turn()
    assert combat.attack().level == level


def test_evaluate_helps_only_in_melee_and_only_against_that_foe():
    assert duel(gun()).act("evaluate").wait_a_turn().attack().level == 12
    combat = Combat(ana=fighter(weapon()), bea=fighter(), cid=fighter()).act("evaluate", at="bea")
    assert combat.wait_a_turn().wait_a_turn().attack(at="cid").level == 12


def test_a_feint_lowers_the_defense_against_the_next_attack_only():
    combat = duel().act("feint", roll=8)
    assert combat.waiting == ("resist", "bea")
    combat.roll(11).wait_a_turn().attack()
    assert combat.defense_levels() == {"dodge": 5, "parry": 6, "block": 8}
    assert combat.defend("dodge", 4).wait_a_turn().attack().defense_levels()["dodge"] == 8


def test_a_feinter_who_fails_gains_nothing():
    assert duel().act("feint", roll=13).wait_a_turn().attack().defense_levels()["dodge"] == 8


def test_a_feint_may_be_rolled_against_dx():
    assert duel(dx=4).act("feint").last("feint").roll.level == 14


def test_parrying_with_an_unbalanced_weapon_wastes_the_feint_and_the_attack():
    combat = duel(weapon(balance="unbalanced")).act("feint", roll=8).roll(MISS)
    combat.attack().defend("parry", DODGED)
    with pytest.raises(Refusal, match="off_balance"):
        combat.attack()
    assert combat.wait_a_turn().wait_a_turn().attack().defense_levels()["dodge"] == 8


@pytest.mark.parametrize(("held", "level"), [(weapon(), 16), (gun(), 13)])
def test_determined(held, level):
    assert duel(held).act("all_out_attack", "determined").level == level


def test_double_is_two_attacks_with_a_balanced_weapon():
    combat = duel().act("all_out_attack", "double")
    assert (combat.level, combat.waiting) == (12, ("strike", "ana"))
    assert (combat.roll(MISS).level, combat.turn) == (12, "bea")
    with pytest.raises(Refusal, match="not_balanced"):
        duel(weapon(balance="unbalanced")).act("all_out_attack", "double")


def test_double_with_two_weapons_is_minus_4_with_the_off_hand():
    combat = duel(weapon(balance="unbalanced"), weapon(name="Dagger"))
    second = combat.order("attack", using=1).weapon
    assert combat.act("all_out_attack", "double", second_weapon=second).level == 12
    assert combat.roll(MISS).level == 8


def test_all_out_feint_attacks_in_the_same_turn():
    combat = duel().act("all_out_attack", "feint", roll=9).roll(MISS).roll(HIT)
    assert combat.defense_levels()["dodge"] == 5


@pytest.mark.parametrize(("damage", "bonus"), [("1d6", 2), ("2d6", 2), ("3d6", 3)])
def test_strong_is_the_better_of_2_and_1_a_die(damage, bonus):
    combat = duel(weapon(damage)).act("all_out_attack", "strong", roll=HIT).roll().roll(4)
    assert combat.hp("bea") == 10 - 4 - bonus


@pytest.mark.parametrize("option", ["double", "feint", "strong"])
def test_the_melee_options_are_refused_at_range(option):
    with pytest.raises(Refusal, match="melee_only"):
        duel(gun()).act("all_out_attack", option)


def test_suppression_fire_empties_the_magazine_for_one_wild_round_at_each_target():
    others = {name: fighter() for name in ("bea", "cid", "dan")}
    combat = Combat(ana=fighter(gun(30, burst=5), state={"loaded": 2}), **others)
    combat.act("all_out_attack", "suppression", at=dict.fromkeys(others, 1))
    assert (combat.misfortune, combat.roll(MISS).misfortune, combat.turn) == (3, 3, "bea")
    full = duel(gun(30, burst=5)).act("all_out_attack", "suppression")
    assert full.rounds("ana") == (0, 0)


@pytest.mark.parametrize("held", [gun(burst=4), weapon()])
def test_suppression_fire_needs_burst_5(held):
    with pytest.raises(Refusal, match="too_slow_to_suppress"):
        duel(held).act("all_out_attack", "suppression")


@pytest.mark.parametrize(
    ("held", "option", "level"),
    [(weapon(level=20), "running", 16), (weapon(), "charge", 12), (gun(), "running", 10)],
)
def test_move_and_attack(held, option, level):
    assert duel(held).act("move_and_attack", option).level == level


def test_move_and_attack_says_why_there_is_no_parry_and_no_retreat():
    combat = duel().act("move_and_attack").attack()
    strike = answers.waiting_step(combat.scene).strike
    assert defenses.obstacle(combat.scene, strike, "parry").code == "maneuver_forbids"
    with pytest.raises(Refusal, match="maneuver_forbids"):
        combat.defend("dodge", DODGED, retreat=True)


def test_a_retreat_is_3_to_dodge_and_1_to_the_others_once_a_turn():
    combat = duel().act("all_out_attack", "double", roll=HIT)
    assert combat.defense_levels(retreat=True) == {"dodge": 11, "parry": 10, "block": 12}
    combat.defend("dodge", 11, retreat=True).roll(HIT)
    with pytest.raises(Refusal, match="already_retreated"):
        combat.defenses(retreat=True)
    combat.defend("dodge", DODGED).wait_a_turn().attack()
    assert combat.defense_levels(retreat=True)["dodge"] == 11


@pytest.mark.parametrize("kind", sorted(ALL))
def test_increased_defense_adds_2_to_one_defense(kind):
    usual = {"dodge": 8, "parry": 9, "block": 11}
    combat = duel(weapon(), shield()).act("all_out_defense", kind).attack()
    assert combat.defense_levels() == usual | {kind: usual[kind] + 2}


def test_double_defense_allows_a_second_and_different_defense():
    combat = duel().act("all_out_defense", "double").attack().defend("parry", FAILED)
    assert combat.defense_levels() == {"dodge": 8}
    assert combat.defend("dodge", FAILED).waiting == ("damage", "bea")


@pytest.mark.parametrize(("will_roll", "turns_so_far"), [(10, 2), (11, 1)])
def test_defending_may_break_concentration(will_roll, turns_so_far):
    combat = duel().act("concentrate").attack().defend("dodge", DODGED).roll(will_roll)
    assert combat.act("concentrate").scene.stance("ana").streak == turns_so_far


def test_ready_takes_a_weapon_in_hand_and_puts_away_what_is_in_the_way():
    combat = duel(weapon(hands=2), shield(), state={"whereabouts": "carried"})
    combat.act("ready", "wield:i0")
    assert [combat.gear("ana", key).ready for key in ("i0", "i1")] == [True, False]


def test_a_wait_needs_a_trigger_and_then_interrupts_with_the_maneuver_named():
    with pytest.raises(Refusal, match="trigger_missing"):
        duel().act("wait", "attack")
    combat = (
        duel().act("wait", "all_out_attack", note="she draws").do(turn_order.trigger_wait, "ana")
    )
    with pytest.raises(Refusal, match="waited_for_another"):
        combat.act("move")
    assert combat.act("all_out_attack", "determined").level == 16
    assert (combat.turn, turn_order.can_trigger_wait(combat.scene, "ana")) == ("bea", False)


def test_defending_during_a_wait_turns_all_out_attack_into_attack():
    combat = Combat(ana=fighter(weapon()), bea=fighter(weapon()), cid=fighter())
    combat.act("wait", "all_out_attack", note="he runs").attack().defend("dodge", DODGED)
    combat.do(turn_order.trigger_wait, "ana")
    with pytest.raises(Refusal, match="waited_for_another"):
        combat.act("all_out_attack")
    assert combat.attack(MISS).turn == "cid"


def test_a_gm_can_skip_a_roll_end_a_turn_and_give_the_turn():
    combat = duel().attack().do(moves.skip)
    assert (combat.turn, combat.hp("bea")) == ("bea", 10)
    assert combat.do(turn_order.end_turn).do(turn_order.give_turn, "bea").turn == "bea"


def test_a_weapon_that_breaks_on_the_first_blow_of_a_double_is_broken_for_the_second():
    combat = Combat(ana=fighter(weapon(entry={"integrity": 1})), bo=fighter(armor(3)))
    combat.act("all_out_attack", "double", roll=HIT).roll().roll(2)
    combat.roll(HIT).roll().roll(8)
    assert combat.hp("bo") == 10
