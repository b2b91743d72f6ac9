"""NPCs that play themselves. Everyone has 10 HP, attacks at 12, dodges at 8 and parries at 9."""

from collections import Counter
from dataclasses import replace
from decimal import Decimal
from itertools import islice
from random import Random

import pytest

from rules.combat.moves import choices
from rules.combat.npcs import automatic, control
from rules.combat.turns import sides, turn_order
from rules.core.refusals import Refusal
from rules.edits import attributes, health
from rules.sheet import compute
from scripts.compare_forecast import HARSH, scene_of
from tests.rules.fights import (
    ARCHER,
    KNIFE_THROWER,
    WIZARD,
    Combat,
    armor,
    bolt,
    fighter,
    gun,
    shield,
    weapon,
)

SWORD = fighter(weapon())


def always(face):
    """With 3 an attack hits, a Dodge fails and a Parry works. With 5 all of them fail."""
    return lambda count, sides: [min(face, sides)] * count


def run(fight, face=3, take_turns=True):
    """Play whatever is automatic, and return the codes of its events."""
    codes = []
    for scene in list(automatic.play(fight.scene, always(face), take_turns)):
        fight.scene = scene
        codes += [each.code for each in scene.events]
    return codes


def turns_of(npc, count, face=5):
    """Return the codes of an NPC's first turns, against someone who neither defends nor falls."""
    fight, turns = Combat(npcs=["orc"], orc=npc, ana=fighter(hp=200)), []
    fight.do(control.set_auto_rolls, "ana", control.AUTO_ROLLS)
    for _ in range(count):
        turns.append([code for code in run(fight, face) if code != "round"])
        fight.do(turn_order.end_turn)
    return turns


def band(party, bandits):
    """The bandits are copies, and go first."""
    fight = Combat(first=SWORD)
    slow = fighter(weapon(), basic_speed=-1)
    fight.scene = turn_order.begin(scene_of([slow] * party, [SWORD] * bandits))
    return fight


def test_an_npcs_defense_rolls_itself_and_a_players_damage_waits():
    fight = Combat(npcs=["orc"], ana=SWORD, orc=fighter(weapon(), shield())).attack()
    assert run(fight, 5, take_turns=False) == ["defends"]
    assert (fight.last("defends").roll.level, fight.waiting) == (11, ("damage", "ana"))


def test_npcs_take_no_turn_until_they_are_asked_to_or_set_to():
    fight = Combat(npcs=["orc"], orc=SWORD, ana=SWORD)
    assert run(fight, take_turns=False) == []
    assert run(fight.do(control.keep_playing, True), take_turns=False) == ["attacks"]
    assert fight.waiting == ("defense", "ana")


def test_a_player_can_ask_for_their_defense_and_their_damage_to_be_rolled():
    fight = Combat(npcs=["orc"], orc=SWORD, ana=SWORD)
    fight.do(control.set_auto_rolls, "ana", ["defense", "damage"])
    assert run(fight) == ["attacks", "defends"]
    run(fight.attack(), 5, take_turns=False)
    assert (fight.hp("orc"), fight.waiting) == (5, (None, None))


def test_a_roll_to_live_waits_for_a_player_who_did_not_ask_for_that():
    fight = Combat(npcs=["orc"], orc=fighter(weapon("7d6")), ana=fighter(dx=-4))
    run(fight.do(control.set_auto_rolls, "ana", ["defense", "damage"]), 4)
    assert fight.waiting == ("survive", "ana")


def test_an_npc_that_is_taken_over_waits_for_the_gm():
    fight = Combat(npcs=["orc"], orc=SWORD, ana=SWORD).do(control.take_over, "orc", True)
    assert run(fight) == run(fight.wait_a_turn().attack()) == []
    assert run(fight.do(control.take_over, "orc", False), take_turns=False)[0] == "defends"


def test_a_players_character_takes_no_command():
    with pytest.raises(Refusal):
        Combat(ana=SWORD, bo=SWORD).do(control.give_command, "ana", "flee")


def test_a_side_spreads_its_attacks_over_the_foes_who_stand():
    fight = band(party=5, bandits=8).edit("0", health.set_condition, "unconscious", True)
    run(fight, 5)
    targets = Counter(each.target for each in fight.scene.fight.combatants if each.npc)
    assert targets == dict.fromkeys("1234", 2)


def test_a_command_names_the_target_until_that_one_is_down():
    fight = band(party=2, bandits=2)
    for key in "23":
        fight.do(control.give_command, key, "attack", "1")
    run(fight, 5)
    assert [fight.scene.combatant(key).target for key in "23"] == ["1", "1"]
    run(fight.edit("1", health.set_condition, "unconscious", True).wait_a_turn(), 5)
    assert [fight.scene.combatant(key).target for key in "23"] == ["0", "0"]


def test_one_that_holds_only_defends():
    fight = Combat(npcs=["orc"], orc=SWORD, ana=SWORD).do(control.give_command, "orc", "hold")
    assert (run(fight), fight.scene.stance("orc").maneuver) == (["takes"], "all_out_defense")


def test_one_that_flees_moves_and_is_gone_on_its_next_turn():
    fight = Combat(npcs=["orc"], orc=SWORD, ana=SWORD).do(control.give_command, "orc", "flee")
    assert (run(fight), sides.side_down(fight.scene)) == (["takes"], "")
    assert run(fight.wait_a_turn()) == ["flees"]
    assert (list(fight.scene.combatants), sides.side_down(fight.scene)) == (["ana"], "npcs")


def test_once_a_side_is_down_nobody_is_preselected_and_no_turn_is_played():
    fight = band(party=2, bandits=2)
    for key in "01":
        fight.edit(key, health.set_condition, "unconscious", True)
    assert (sides.side_down(fight.scene), run(fight)) == ("party", [])
    assert choices.default_target(fight.scene, "2") == ""


def test_a_bout_among_the_party_has_no_side_down():
    assert sides.side_down(Combat(ana=SWORD, bo=SWORD).scene) == ""


def test_numbered_copies_are_mooks_and_drop_at_0_hp_with_no_roll():
    fight = band(party=1, bandits=3).do(control.set_mook, "3", False)
    for key, hp in {"3": 0, "1": 0, "2": -25}.items():
        fight.edit(key, attributes.set_current, "hp", hp)
    assert sides.standing(fight.scene, npc=True) == ["3"]
    assert fight.waiting == ("stay_conscious", "3")
    assert not band(party=1, bandits=1).scene.combatant("1").mook


def test_copies_stand_together_in_numerical_order_and_move_together():
    scene, draws = scene_of([SWORD] * 3, []), Random(1)
    for n in range(12):
        draw = draws.randint(-3, 0)
        scene = turn_order.join(scene, f"c{n}", 9, compute(SWORD), npc=True, copy=True, draw=draw)
    numbers = [[each.copy for each in group] for group in turn_order.groups(scene.fight)]
    assert sorted(numbers) == [[0], [0], [0], list(range(1, 13))]
    first = turn_order.groups(turn_order.set_speed(scene, "c5", Decimal(9)).fight)[0]
    assert len(first) == 12


def test_an_archer_draws_its_bow_and_shoots_until_its_arrows_are_gone():
    shot = ["fires", "attacks"]
    last = ["fires", "runs_dry", "attacks"]
    assert turns_of(ARCHER, 7) == [["takes", "wields"], *[shot] * 4, last, ["attacks"]]


def test_a_quick_reload_follows_the_shot_and_a_slow_one_takes_turns():
    state, shot = {"loaded": 1, "spare": 5}, ["fires", "runs_dry", "attacks"]
    assert turns_of(fighter(gun(1), state=state), 2) == [[*shot, "reloads"]] * 2
    slow = fighter(gun(1, "4d6", reload=4), state=state)
    assert turns_of(slow, 4) == [shot, ["keeps_reloading"], ["reloads"], shot]


def test_a_crossbow_gives_way_to_a_sword_that_does_more_than_reloading_would():
    both = fighter(gun(1, "2d6", reload=6), weapon(), state={"loaded": 1, "spare": 5})
    assert turns_of(both, 3)[1:] == [["attacks"]] * 2


def test_knives_are_thrown_but_for_the_last():
    assert turns_of(KNIFE_THROWER, 3) == [*[["throws", "attacks"]] * 2, ["attacks"]]


def test_a_wizard_casts_and_attacks_while_its_fp_last_and_never_pays_in_hp():
    turns = turns_of(WIZARD, 10, face=4)
    assert [codes[0] for codes in turns[2::3]] == ["attacks"] * 3
    assert ["casts" in codes for codes in turns] == [False, True, False] * 3 + [False]


@pytest.mark.parametrize(("cost", "casts"), [("1-3", True), ("2 to 6", True), ("Varies", False)])
def test_a_spell_is_cast_at_the_lowest_of_a_range(cost, casts):
    strong = bolt(casting_cost=cost, casting_time="1-3 sec")
    assert ("casts" in turns_of(fighter(skills=[strong]), 1)[0]) == casts


def test_one_that_is_down_on_the_ground_stands_up_first():
    prone = replace(SWORD, play=replace(SWORD.play, posture="prone"))
    assert turns_of(prone, 2) == [["changes_posture"], ["attacks"]]


def test_an_area_attack_needs_no_ruling():
    assert turns_of(fighter(gun(area=3)), 1)[0][-2:] == ["area", "attacks"]


@pytest.mark.parametrize("seed", range(3))
def test_no_move_of_the_tactics_is_refused_or_gets_stuck(seed):
    torch = fighter(weapon("1d8", incendiary=2, entry={"integrity": 1}), armor(2, integrity=1))
    bow = fighter(
        gun(1, "2d6", reload=3), state={"whereabouts": "carried", "loaded": 0, "spare": 2}
    )
    scene = scene_of([WIZARD, ARCHER, torch], [KNIFE_THROWER, bow, torch, torch], HARSH)
    scene, dice = turn_order.begin(scene), Random(seed)

    def moves(scene):
        while not sides.side_down(scene):
            before = replace(scene, events=())
            scene = automatic.play_next(before, lambda n, s: [dice.randint(1, s) for _ in range(n)])
            yield before, scene

    played = list(islice(moves(scene), 1000))
    assert sides.side_down(played[-1][1])
    passing = (old for old, new in played if any(each.code == "passes" for each in new.events))
    assert all("stunned" in old.play(old.fight.awaited).conditions for old in passing)
