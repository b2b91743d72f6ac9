"""Attacks from the roll to the wound, with each weapon property."""

from dataclasses import replace
from decimal import Decimal

import pytest

from rules.character.terms import CampaignRules
from rules.combat import moves
from rules.combat.npcs.quick_npcs import QuickNpc, build_character
from rules.combat.rolls import weapons
from rules.combat.state.events import for_players
from rules.combat.steps import answers
from rules.combat.steps.answers import Answer
from rules.combat.turns import turn_order
from rules.core.refusals import Refusal
from rules.core.text import Text
from rules.edits import health
from rules.sheet import compute
from rules.weapons.properties import Property, PropertyDefinition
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


def against(held, *gear, **state):
    return Combat(ana=fighter(held, state=state), bea=fighter(*gear, hp=20))


def crowd(held, size, **state):
    return Combat(ana=fighter(held, state=state), **{f"foe{n}": fighter() for n in range(size)})


def test_an_attack_runs_from_the_roll_through_the_defense_to_the_wound():
    combat = against(weapon(), armor(2)).attack()
    assert combat.waiting == ("defense", "bea")
    assert combat.defend("dodge", FAILED).waiting == ("damage", "ana")
    combat.roll(6)
    assert (combat.hp("bea"), combat.turn) == (26, "bea")
    assert [(w.place, w.damage, w.severity) for w in combat.play("bea").wounds] == [
        ("torso", 4, "light")
    ]


def test_a_miss_and_a_defended_blow_cost_no_integrity():
    sword = weapon(entry={"integrity": 8})
    for combat in (against(sword).attack(MISS), against(sword).attack().defend("dodge", DODGED)):
        assert (combat.hp("bea"), combat.gear("ana").integrity, combat.turn) == (30, 8, "bea")


def test_a_critical_hit_allows_no_defense():
    assert against(weapon()).attack(4).waiting == ("damage", "ana")


@pytest.mark.parametrize(
    ("properties", "dr"),
    [
        ({"crushing": 1}, 7),
        ({"crushing": 2}, 0),
        ({"piercing": 3}, 10),
        ({"crushing": 1, "piercing": 3}, 4),
    ],
)
def test_dr_13(properties, dr):
    assert against(weapon("2d10", **properties), armor(13)).hit(14).hp("bea") == 30 - 14 + dr


def test_a_roll_of_5_against_dr_5_does_nothing_and_wears_the_weapon():
    combat = against(weapon(entry={"integrity": 8}), armor(5, integrity=10)).hit(5)
    assert (combat.hp("bea"), combat.gear("ana").integrity, combat.gear("bea").integrity) == (
        30,
        7,
        10,
    )


def test_damage_that_gets_through_wears_the_armor_which_gives_no_dr_at_0():
    combat = against(weapon(entry={"integrity": 8}), armor(5, integrity=1)).hit(6)
    assert (combat.hp("bea"), combat.gear("ana").integrity, combat.gear("bea").integrity) == (
        29,
        8,
        0,
    )
    assert combat.wait_a_turn().hit(6).hp("bea") == 23


def test_at_integrity_0_a_weapon_does_at_most_1_and_has_no_properties():
    combat = against(weapon(incendiary=2, entry={"integrity": 8}), integrity=0).hit(8)
    assert (combat.hp("bea"), combat.play("bea").fires) == (29, [])


def test_a_kick_is_at_minus_2_and_bounces_off_armor_at_no_cost():
    combat = Combat(ana=fighter(), bea=fighter(armor(6)))
    held = weapons.in_hand(combat.scene.sheets["ana"]).values()
    kick = next(at for at, each in enumerate(held) if each.line.attack.usage.en == "Foot")
    combat.hit(6, using=kick, roll=7)
    assert (combat.level, combat.hp("bea"), combat.hp("ana")) == (8, 10, 10)


def test_gurps_damage_has_its_wounding_multiplier():
    combat = against(weapon("2d", damage_type=Text("cut")), armor(2)).hit(7)
    assert combat.hp("bea") == 30 - 7


def test_a_place_is_picked_at_its_penalty_or_rolled_for():
    aimed = against(weapon(), armor(5)).hit(4, place="leg")
    assert (aimed.level, aimed.play("bea").wounds[0].place, aimed.hp("bea")) == (10, "leg", 26)
    rolled = against(weapon()).attack(place="").roll().roll(3).roll(4)
    assert (rolled.level, rolled.play("bea").wounds[0].place, rolled.hp("bea")) == (12, "skull", 28)


def test_the_arithmetic_of_a_hit():
    hit = against(gun(burst=3, crushing=1), armor(13)).hit(6, rounds=3).last("hits").damage
    assert (hit.dice, hit.total, hit.extras[0][:2]) == ("1d8", 6, ("burst", 2))
    assert (hit.dr, hit.dr_faced, hit.by.es, hit.injury) == (13, 7, "Aplastante 1", 1)


@pytest.mark.parametrize(("loaded", "bonus", "left"), [(12, 3, 7), (2, 1, 0)])
def test_five_rounds_at_one_target(loaded, bonus, left):
    combat = against(gun(burst=6), loaded=loaded).hit(4, rounds=5)
    assert (combat.hp("bea"), combat.rounds("ana")[0]) == (30 - 4 - bonus, left)


def test_no_more_rounds_than_the_burst():
    with pytest.raises(Refusal, match="over_burst"):
        crowd(gun(burst=6), 2).attack(at={"foe0": 4, "foe1": 3})


def test_a_sweep_of_3_2_and_1_rounds():
    combat = crowd(gun(burst=6), 3).attack(at={"foe0": 3, "foe1": 2, "foe2": 1})
    misfortunes = [combat.roll().roll(4).misfortune]
    misfortunes += [combat.roll(HIT).roll().roll(4).misfortune for _ in range(2)]
    assert misfortunes == [0, 1, 2]
    assert [combat.hp(f"foe{n}") for n in range(3)] == [4, 5, 6]
    assert combat.rounds("ana") == (6, 0)


def test_a_sweep_of_five_targets():
    combat = crowd(gun(burst=6), 5).attack(MISS, at={f"foe{n}": 1 for n in range(5)})
    assert [combat.misfortune, *(combat.roll(MISS).misfortune for _ in range(4))] == [0, 1, 2, 3, 3]


def test_a_reload_takes_what_spare_rounds_there_are_and_leaves_the_attack():
    combat = against(gun(), loaded=4, spare=5).do(moves.reload, "i0")
    assert combat.rounds("ana") == (9, 0)
    assert (combat.metres("attack"), combat.attack(MISS).rounds("ana")) == (1, (8, 0))


def test_a_bow_shoots_from_its_arrows_and_needs_no_reload():
    combat = against(gun(magazine=None), spare=3).attack(MISS)
    assert (combat.rounds("ana")[1], combat.turn) == (2, "bea")


def test_an_empty_magazine_must_be_reloaded_and_holds_the_turn_open_for_that():
    with pytest.raises(Refusal, match="magazine_empty"):
        against(gun(), loaded=0, spare=5).attack()
    combat = against(gun(), loaded=1, spare=5).attack(MISS)
    assert combat.turn == "ana"
    assert (combat.do(moves.reload, "i0").rounds("ana"), combat.turn) == ((5, 0), "bea")


def test_reload_3_after_attacking_is_refused_but_fits_in_a_ready():
    combat = against(gun(reload=3), loaded=1, spare=20).attack(MISS, hold_open=True)
    with pytest.raises(Refusal, match="no_time_to_reload"):
        combat.do(moves.reload, "i0")
    combat.do(turn_order.end_turn).wait_a_turn()
    assert combat.metres("ready") == 1
    assert (combat.act("ready", "reload:i0").rounds("ana"), combat.turn) == ((12, 8), "bea")


@pytest.mark.parametrize(
    ("maneuver", "targets", "longest"),
    [("attack", 1, 2), ("attack", 2, 1), ("move", 1, 2), ("evaluate", 1, 0), ("ready", 1, 3)],
)
def test_the_actions_that_a_maneuver_leaves_for_reloading(maneuver, targets, longest):
    def can_reload(actions):
        combat = crowd(gun(burst=3, reload=actions), 2, loaded=5, spare=5)
        combat.act(maneuver, at={f"foe{n}": 1 for n in range(targets)}, hold_open=True)
        while combat.waiting[0]:
            combat.roll(MISS)
        try:
            return combat.do(moves.reload, "i0").rounds("ana")[1] == 0
        except Refusal:
            return False

    assert [n for n in (1, 2, 3) if can_reload(n)] == list(range(1, longest + 1))


def test_spending_the_move_action_forfeits_the_step():
    assert against(gun(reload=2), loaded=0, spare=5).do(moves.reload, "i0").metres("attack") == 0


def test_only_a_reload_above_3_spans_turns():
    combat = against(gun(1, reload=7), loaded=0, spare=5)
    loaded = [combat.act("ready", "reload:i0").wait_a_turn().rounds("ana")[0] for _ in range(3)]
    assert loaded == [0, 0, 1]


@pytest.mark.parametrize(("number", "block"), [(1, 10), (2, 9), (5, 9)])
def test_shieldbreaker_takes_away_no_more_than_the_shields_bonus(number, block):
    combat = against(weapon(shieldbreaker=number), shield(2)).attack()
    assert combat.defense_levels()["block"] == block


@pytest.mark.parametrize(("distance", "misfortune"), [(4, 1), (5, 0), (50, 0)])
def test_minimum_range(distance, misfortune):
    assert against(gun(minimum_range=5)).attack(distance=distance).misfortune == misfortune


def test_beyond_its_range_a_shot_does_not_arrive():
    with pytest.raises(Refusal, match="out_of_range"):
        against(gun()).attack(distance=51)


def test_a_thrown_weapon_is_gone_until_it_is_recovered():
    combat = against(weapon(thrown=True, max_range=Decimal(10))).attack(MISS, using=1).wait_a_turn()
    assert all(each.line.unarmed for each in weapons.in_hand(combat.scene.sheets["ana"]).values())
    combat.act("ready", "recover:i0")
    assert (combat.gear("ana").count, combat.gear("ana").ready) == (1, True)


def test_versatile_in_two_hands_steps_the_dice_up_and_gives_up_the_shield():
    combat = Combat(ana=fighter(weapon("2d10", versatile=True), shield()), bea=fighter(hp=20))
    combat.act("ready", "wield_in_two:i0").wait_a_turn()
    assert (combat.hit(24).last("hits").damage.dice, combat.gear("ana", "i1").ready) == (
        "2d12",
        False,
    )


@pytest.mark.parametrize(
    ("deflectable", "allowed"), [(False, ["dodge"]), (True, ["dodge", "parry"])]
)
def test_an_area_is_rolled_against_adversity_and_each_target_defends_alone(deflectable, allowed):
    combat = Combat(ana=fighter(gun(area=2)), **{f"foe{n}": fighter(weapon()) for n in range(3)})
    distances = {"foe0": Decimal(0), "foe1": Decimal(2), "foe2": Decimal(3)}
    assert combat.attack().waiting == ("area", "ana")
    combat.roll(adversity=2, distances=distances, deflectable=deflectable).roll(HIT)
    assert (combat.level, list(combat.defense_levels())) == (10, allowed)
    combat.defend("dodge", DODGED).defend("dodge", FAILED).roll(4)
    assert [combat.hp(f"foe{n}") for n in range(3)] == [10, 6, 10]


def test_two_flamethrower_hits_burn_for_2d4_as_one_wound_past_any_dr():
    combat = against(gun(incendiary=3), armor(3)).hit(4).roll(1).do(turn_order.end_turn)
    combat.hit(4)
    burned = []
    for _ in range(3):
        burned.append(str(answers.dice_for(combat.scene)))
        combat.roll(2).do(turn_order.end_turn).wait_a_turn()
    assert (burned, combat.waiting[0]) == (["2d4", "2d4", "1d4"], None)
    assert [(w.damage, w.burn) for w in combat.play("bea").wounds] == [
        (1, False),
        (7, True),
        (1, False),
    ]


def test_a_hit_that_does_not_hurt_sets_no_fire_and_one_action_puts_it_all_out():
    assert against(gun(incendiary=3), armor(3)).hit(3).play("bea").fires == []
    combat = against(gun(incendiary=3)).hit(1).roll(1).do(turn_order.end_turn).hit(1, place="leg")
    assert combat.roll(1).roll(1).do(moves.put_out_fire).play("bea").fires == []


@pytest.mark.parametrize(("held", "misfortune"), [(gun(), 1), (gun(compact=True), 0)])
def test_a_tight_space_hampers_what_is_not_compact(held, misfortune):
    assert against(held).attack(cramped=True).misfortune == misfortune


def test_silent_and_a_supplements_own_properties_are_reminders():
    assert against(gun(silent=True)).attack().last("reminder").what.es.startswith("Silenciosa: ")
    row = gun()
    own = Property("spread", own=PropertyDefinition("spread", Text("Spread"), Text("Wide.")))
    way = replace(row.entry.attacks[0], properties=(own,))
    shotgun = replace(row, entry=replace(row.entry, attacks=(way,)))
    assert against(shotgun).attack().last("reminder").what.en == "Spread: Wide."


@pytest.mark.parametrize("first", ["bruna", "bandit"])
@pytest.mark.parametrize(
    ("rule", "spear", "dagger"), [(True, [0, 1], [1, 0]), (False, [0, 0], [0, 0])]
)
def test_the_long_spear_against_the_dagger(first, rule, spear, dagger):
    fighters = {
        "bruna": fighter(weapon(minimum_range=1, entry={"length": "2.5"})),
        "bandit": fighter(weapon(entry={"length": "0.3"})),
    }
    combat = Combat(CampaignRules(reach_rule=rule), **{first: fighters[first], **fighters})
    misfortunes = {"bruna": [], "bandit": []}
    for _ in range(4):
        misfortunes[combat.turn].append(combat.attack(MISS).misfortune)
    assert misfortunes == {"bruna": spear, "bandit": dagger}


def test_a_gm_can_override_the_level_the_dr_and_the_injury():
    combat = against(weapon(), armor(5))
    combat.do(moves.act, combat.order("attack"), Answer(level=15), lambda *_: [14]).roll()
    assert (combat.level, combat.roll(6, dr=1).hp("bea")) == (15, 25)
    assert combat.wait_a_turn().attack().roll().roll(6, injury=9).hp("bea") == 16


def test_players_are_not_told_an_npcs_level_dr_injury_or_integrity():
    sword = weapon(entry={"integrity": 8})
    combat = Combat(npcs=["bea"], ana=fighter(weapon(), armor(8)), bea=fighter(sword, armor(3)))
    combat.attack().defend("dodge", FAILED).roll(6).hit(2)
    told = for_players(list(combat.scene.events))
    hit = next(event.damage for event in told if event.code == "hits")
    assert (hit.total, hit.dr, hit.injury) == (6, None, None)
    assert [event.who for event in told if event.roll] == ["ana"]
    assert "wears" not in [event.code for event in told]


def test_a_quick_npc_has_the_figures_that_were_typed():
    typed = QuickNpc("Bandit", 7, Decimal("5.5"), 10, 2, "Knife", 11, "1d6")
    own = compute(build_character(typed))
    knife = next(iter(own.attacks.values()))
    assert [own.attributes[id].value for id in ("hp", "basic_speed")] == [7, Decimal("5.5")]
    assert (own.physique.dodge.value, own.places["leg"].dr.value, own.problems) == (10, 2, ())
    assert (knife.level.value, str(knife.damage), knife.parry.value) == (11, "1d6", 8)


def test_a_thrown_area_weapon_leaves_nothing_to_pick_up():
    combat = against(weapon(thrown=True, area=2)).attack(using=1)
    assert (combat.gear("ana").count, combat.gear("ana").state.thrown) == (0, 0)


def test_a_sweep_stops_when_its_attacker_falls():
    combat = Combat(ana=fighter(gun(burst=3)), bea=fighter(), cleo=fighter())
    combat.attack(roll=MISS, at={"bea": 1, "cleo": 1})
    assert combat.waiting == ("strike", "ana")
    combat.edit("ana", health.set_condition, "unconscious", True)
    assert (combat.waiting, combat.turn) == ((None, None), "bea")
