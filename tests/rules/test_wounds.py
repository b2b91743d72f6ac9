import pytest

from rules.character.terms import CampaignRules
from rules.character.wounds import Track
from rules.edits import attributes, health
from tests.rules.fights import Combat, fighter, weapon
from tests.rules.sheets import after, sheet


def hurt(*amounts, hp=12, nonlethal=False):
    blows = ((health.injure, amount, "torso", nonlethal) for amount in amounts)
    return after(sheet(hp=hp - 10, budget=500), *blows)


def noted(own):
    return [wound.severity if wound.slotted else "–" for wound in own.character.play.wounds]


@pytest.mark.parametrize(
    ("damage", "severity"),
    [(1, "light"), (6, "light"), (7, "serious"), (11, "serious"), (12, "lethal")],
)
def test_a_wound_is_light_up_to_half_of_hp_and_lethal_from_all_of_it(damage, severity):
    assert noted(hurt(damage)) == [severity]


def test_with_light_full_a_wound_is_noted_as_serious_and_past_that_has_no_slot():
    assert noted(hurt(*[1] * 6)) == ["light"] * 3 + ["serious"] * 2 + ["–"]


def test_the_track_is_a_campaign_setting():
    combat = Combat(CampaignRules(track=Track(light=1)), ana=fighter(weapon()), bea=fighter())
    assert noted(combat.hit(1).wait_a_turn().hit(1).scene.sheets["bea"]) == ["light", "serious"]


def test_healing_reduces_the_oldest_wound_first_and_frees_its_slot_at_0():
    healed = after(hurt(2, 7), (health.heal, 3))
    assert [(w.damage, w.severity) for w in healed.character.play.wounds] == [(6, "serious")]
    assert health.hp_left(healed) == 6


def test_raising_current_hp_heals_the_wounds_too():
    assert noted(after(hurt(2, 7), (attributes.set_current, "hp", 5))) == ["serious"]


def test_nonlethal_fills_light_then_serious_then_knocks_out_and_stops_at_0_hp():
    beaten = hurt(*[12] * 5, nonlethal=True)
    assert noted(beaten) == ["light"] * 3 + ["serious"] * 2
    assert (health.hp_left(beaten), beaten.character.play.conditions) == (0, ())
    assert hurt(*[12] * 6, nonlethal=True).character.play.conditions == ("unconscious",)


@pytest.mark.parametrize(("left", "move", "dodge"), [(4, 5, 8), (3, 3, 4)])
def test_below_a_third_of_hp_move_and_dodge_are_halved(left, move, dodge):
    body = hurt(12 - left).physique
    assert (body.move.value, body.dodge.value) == (move, dodge)


def felled(damage):
    return Combat(ana=fighter(weapon("1d100")), bea=fighter()).hit(damage)


def test_a_lethal_wound_is_announced_and_kills_nobody_by_itself():
    combat = felled(10)
    assert (combat.last("lethal_wound").who, combat.play("bea").conditions) == ("bea", ())


def test_at_0_hp_each_turn_begins_with_an_ht_roll_to_stay_conscious():
    combat = felled(10)
    assert combat.waiting == ("stay_conscious", "bea")
    assert combat.roll(10).wait_a_turn().wait_a_turn().waiting == ("stay_conscious", "bea")
    assert (combat.roll(11).play("bea").conditions, combat.turn) == (("unconscious",), "ana")
    assert combat.wait_a_turn().turn == "ana"


@pytest.mark.parametrize(("damage", "rolls"), [(19, 0), (20, 1), (29, 1), (40, 3)])
def test_each_multiple_of_minus_hp_calls_for_an_ht_roll_to_live(damage, rolls):
    assert [step.kind for step in felled(damage).scene.fight.steps].count("survive") == rolls


def test_failing_that_roll_is_death_and_so_is_minus_5_times_hp():
    assert felled(20).roll(11).play("bea").conditions == ("dead",)
    assert felled(59).play("bea").conditions == ()
    assert (felled(60).play("bea").conditions, felled(60).waiting[0]) == (("dead",), None)


def test_a_death_by_a_mistyped_figure_goes_with_its_correction():
    kneeling = after(sheet(), (health.set_posture, "kneeling"), (health.injure, 4, "arm"))
    slipped = after(kneeling, (attributes.set_current, "hp", -60))
    assert slipped.character.play.conditions == ("dead",)
    assert after(slipped, (attributes.set_current, "hp", 6)).character == kneeling.character


@pytest.mark.parametrize(
    "death", [(health.injure, 70, "torso"), (health.set_condition, "dead", True)]
)
def test_typing_hp_raises_nobody_who_really_died(death):
    typed = after(sheet(), death, *((attributes.set_current, "hp", hp) for hp in (-60, 6)))
    assert typed.character.play.conditions == ("dead",)


def test_a_nonlethal_wound_notes_and_gives_back_only_the_hp_that_it_took():
    hurt = after(sheet(), (health.injure, 7, "arm"), *[(health.injure, 9, "face", True)] * 2)
    assert [wound.damage for wound in hurt.character.play.wounds] == [7, 3, 0]
    assert health.hp_left(after(hurt, (health.remove_wound, 1, 3))) == 3
    assert len(after(hurt, (health.heal, 2)).character.play.wounds) == 3
    assert after(hurt, (health.heal, 10)).character.play.wounds == ()


def test_healing_corrects_a_mistyped_figure_too():
    healed = after(sheet(), (attributes.set_current, "hp", -60), (health.heal, 70))
    assert healed.character.play == sheet().character.play
