from dataclasses import replace
from random import Random

import pytest

from rules.character.terms import CampaignRules
from rules.combat.odds.forecast import forecast, numbers_for
from rules.combat.odds.sampling import MOST_ROUNDS
from rules.core.refusals import Refusal
from rules.edits import health
from rules.sheet import compute
from scripts.compare_forecast import HARSH, foreseen, played, scene_of, under, widest_gap
from tests.rules.effects import buff, poison
from tests.rules.fights import ARCHER, KNIFE_THROWER, WIZARD, armor, fighter, gun, shield, weapon

SWORD = fighter(weapon("2d6", 14), hp=-5)
CROSSBOW = fighter(gun(1, "3d6", reload=4), state={"loaded": 1, "spare": 1}, hp=-3)
PISTOL = fighter(gun(4, burst=3), state={"loaded": 3, "spare": 4}, hp=-4)
MOOK = fighter(weapon("2d6"), hp=-4)
VENOM, DAZE = poison("1d4", every=2, roll="ht").effect, buff(seconds=1, condition="stunned").effect
REPEATED = CampaignRules(repeated_defense_rule=True)


def told(scene, seed=1):
    return forecast(scene, Random(seed).random)


@pytest.mark.parametrize(
    "scene",
    [
        scene_of([SWORD], [fighter(weapon("2d8"), armor(2), hp=-4)]),
        scene_of([CROSSBOW, PISTOL], [fighter(weapon("2d8", 15))]),
        scene_of([SWORD, SWORD], [fighter(weapon("2d8", 15), armor(2))], HARSH),
        scene_of([WIZARD, ARCHER], [MOOK] * 3),
        scene_of([KNIFE_THROWER], [fighter(weapon("1d8", incendiary=2), hp=-4)]),
        scene_of([fighter(weapon("2d8", 16), shield(), hp=-4)], [MOOK] * 3, REPEATED),
        scene_of([under(SWORD, VENOM, buff(seconds=2, dodge=5).effect)], [under(MOOK, DAZE)]),
    ],
    ids=["a duel", "reloads", "knockdown", "caster and archer", "fire", "parries", "effects"],
)
@pytest.mark.slow
def test_it_is_within_five_points_of_the_fights_that_the_engine_plays(scene):
    assert widest_gap(foreseen(scene), played(scene, 400)) <= 5


def test_the_same_seed_gives_the_same_forecast():
    scene = scene_of([SWORD], [SWORD])
    assert told(scene) == told(scene) != told(scene, seed=2)


def test_a_foe_that_cannot_hurt_never_wins():
    result = told(scene_of([fighter(weapon("2d6"), armor(6))], [fighter()]))
    assert (result.party_wins, result.goes_down) == (1, {"0": 0})


def test_two_who_cannot_hurt_each_other_stay_undecided():
    result = told(scene_of([fighter(armor(6))], [fighter(armor(6))]))
    assert (result.party_wins, result.undecided, result.rounds) == (0, 1, MOST_ROUNDS)


def test_it_takes_two_sides_that_are_standing():
    fallen = health.set_condition(compute(SWORD), "unconscious", True)
    with pytest.raises(Refusal, match="nobody_to_forecast"):
        told(scene_of([SWORD], [fallen]))


@pytest.mark.slow
@pytest.mark.parametrize("unready", [WIZARD, ARCHER], ids=["a wizard", "an archer"])
def test_spells_and_carried_weapons_count(unready):
    """Neither has anything in hand that gets through DR 6."""
    foe = fighter(armor(6), hp=-8)
    assert told(scene_of([unready], [foe])).party_wins > 0
    assert told(scene_of([fighter()], [foe])).party_wins == 0


def test_mooks_are_easier_than_the_same_foes_one_by_one():
    alone = [replace(MOOK), replace(MOOK)]
    assert (
        told(scene_of([SWORD], [MOOK] * 2)).party_wins > told(scene_of([SWORD], alone)).party_wins
    )


@pytest.mark.parametrize(
    ("party", "npc", "word"),
    [
        (fighter(weapon("2d6"), armor(6)), fighter(), "easy"),
        (fighter(), fighter(weapon("2d6"), armor(6)), "deadly"),
        (MOOK, MOOK, "even"),
        (fighter(armor(6)), fighter(armor(6)), "even"),
    ],
)
def test_it_says_in_a_word_how_hard_a_fight_is(party, npc, word):
    assert told(scene_of([party], [npc])).difficulty == word


@pytest.mark.slow
def test_each_number_that_is_offered_makes_the_fight_what_it_says():
    party = [fighter(weapon("2d6", 14), armor(2))] * 3
    numbers = numbers_for(scene_of(party, [MOOK]), "3", Random(1).random)
    assert numbers["easy"] < numbers["even"] < numbers["deadly"]
    for word, count in numbers.items():
        assert told(scene_of(party, [MOOK] * count)).difficulty == word


def test_no_number_is_offered_that_would_not_do():
    dragon = fighter(weapon("9d6", 18), armor(30))
    assert numbers_for(scene_of([SWORD], [dragon]), "1", Random(1).random) == {"deadly": 1}


@pytest.mark.parametrize(("seconds", "wins", "rounds"), [(60, 1, 6), (5, 0, MOST_ROUNDS)])
def test_a_poison_drops_a_mook_that_nothing_else_could_hurt_if_it_lasts(seconds, wins, rounds):
    """2 HP every other second take 6 HP in six rounds."""
    mook = under(fighter(armor(6), hp=-4), poison("2", every=2, seconds=seconds).effect)
    scene = scene_of([fighter(armor(6))], [mook]).with_combatant("1", mook=True)
    result = told(scene)
    assert (result.party_wins, result.rounds) == (wins, rounds)


def test_one_who_is_put_to_sleep_for_a_while_joins_in_afterwards():
    wall, asleep = fighter(armor(6)), buff(seconds=2, condition="unconscious").effect
    sleeper = under(fighter(weapon("9d6", 16), armor(6)), asleep)
    assert told(scene_of([wall, sleeper], [replace(wall)])).party_wins == 1
