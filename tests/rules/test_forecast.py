from dataclasses import replace
from random import Random

import pytest

from rules.combat.odds.forecast import MOST_ROUNDS, forecast
from rules.core.refusals import Refusal
from scripts.compare_forecast import HARSH, foreseen, played, scene_of, widest_gap
from tests.rules.fights import armor, fighter, gun, weapon

SWORD = fighter(weapon("2d6", 14), hp=-5)
CROSSBOW = fighter(gun(1, "3d6", reload=4), state={"loaded": 1, "spare": 1}, hp=-3)
PISTOL = fighter(gun(4, burst=3), state={"loaded": 3, "spare": 4}, hp=-4)


def told(scene, seed=1):
    return forecast(scene, Random(seed).random)


@pytest.mark.parametrize(
    "scene",
    [
        scene_of([SWORD], [fighter(weapon("2d8"), armor(2), hp=-4)]),
        scene_of([CROSSBOW, PISTOL], [fighter(weapon("2d8", 15))]),
        scene_of([SWORD, SWORD], [fighter(weapon("2d8", 15), armor(2))], HARSH),
    ],
    ids=["a duel", "reloads", "shock and knockdown"],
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
    fallen = replace(SWORD, play=replace(SWORD.play, conditions=("unconscious",)))
    with pytest.raises(Refusal, match="nobody_to_forecast"):
        told(scene_of([SWORD], [fallen]))
