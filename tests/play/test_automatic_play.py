import re

import pytest
from django.db import connection

from charsheet.characters.models import Character
from charsheet.play.services import automatic_play
from tests.pages import HTMX, select, shown, texts
from tests.play.fights import EncounterPage, equip, npc
from tests.rules.fights import armor, fighter, weapon


@pytest.fixture(autouse=True)
def threes(monkeypatch):
    """Every automatic die shows 3: a 9 hits at level 12, and fails a Dodge of 8."""
    monkeypatch.setattr(automatic_play, "randbelow", lambda sides: min(2, sides - 1))


@pytest.fixture
def fight(table):
    """Three bandits with 1d8, and then Bruna, who has 50 HP and nothing to parry with."""
    equip(table.player, fighter(hp=40))
    bandit = npc(table, fighter(weapon()))
    return EncounterPage(table, bandit, table.player, copies=3, automatic=True)


@pytest.fixture
def rolled_for(table, fight):
    fight.switch("auto-rolls/defense/", client=table.player.client)
    return fight


def whose_turn(fight):
    return fight.scene.name(fight.scene.fight.acting.combatant)


def test_an_npcs_defense_rolls_itself_and_the_player_sees_both_rolls(table):
    equip(table.player, fighter(weapon()))
    fight = EncounterPage(table, table.player, npc(table, fighter()), automatic=True)
    page = fight.act(table.player.client, dice="10")
    assert shown(page, "#waiting") == "Bruna rolls damage against Bandit"
    assert texts(page, "#latest .tag") == ["Success", "Failure"]

    fight.undo("#undo-roll")
    assert "Bandit defends" in shown(fight.page(), "#waiting")
    fight.answer(defense="dodge", dice="5")
    assert whose_turn(fight) == "Bandit"


def test_one_press_plays_on_past_each_defense_up_to_a_players_turn(table, fight):
    player = table.player.client
    assert whose_turn(fight) == "Bandit 1"
    assert not select(fight.page(player), "#play-npcs")
    fight.press("play/")
    for number in (1, 2, 3):
        assert f"Bruna defends against Bandit {number}" in shown(fight.page(player), "#waiting")
        fight.answer(player, defense="")
    assert (whose_turn(fight), fight.hp("Bruna")) == ("Bruna", 50 - 3 * 3)
    fight.press("end-turn/", player)
    assert (whose_turn(fight), fight.scene.fight.steps) == ("Bandit 1", ())


def test_the_switch_keeps_playing_and_outlasts_an_undo(table, rolled_for):
    fight = rolled_for
    fight.switch("keep-playing/")
    fight.press("end-turn/", table.player.client)
    assert (fight.scene.fight.round, whose_turn(fight), fight.hp("Bruna")) == (2, "Bruna", 32)

    fight.switch("keep-playing/", on=False)
    page = fight.undo()
    assert (whose_turn(fight), fight.hp("Bruna")) == ("Bandit 1", 41)
    assert select(page, "#keep-playing[aria-checked=false]")


def test_a_run_is_one_short_account_that_opens_to_each_roll(rolled_for):
    page = rolled_for.press("play/")
    assert texts(page, "#log .account p") == [
        "The NPCs make 3 attacks",
        "Bruna takes 3 hits from Bandit 1, Bandit 2, Bandit 3: 9 damage",
    ]
    assert len(select(page, "#log .each-roll :is(.attacks, .defends, .hits)")) == 9


def test_an_account_counts_the_misses_and_names_the_attack_that_it_stopped_at(fight, monkeypatch):
    faces = iter([5] * 6 + [3] * 3)
    monkeypatch.setattr(automatic_play, "randbelow", lambda sides: next(faces) - 1)
    assert texts(fight.press("play/"), "#log .account p") == [
        "The NPCs make 3 attacks",
        "Missed: 2",
        "Bandit 3 attacks Bruna with Sword",
    ]


def test_an_account_counts_the_defenses_that_worked(rolled_for, monkeypatch):
    monkeypatch.setattr(automatic_play, "randbelow", lambda sides: 1)
    assert texts(rolled_for.press("play/"), "#log .account p")[1:] == ["Defended: 3"]


def test_a_run_is_undone_whole(rolled_for):
    before = rolled_for.state()
    rolled_for.press("play/")
    assert shown(rolled_for.page(), "#undo") == "Undo the NPCs' turns"
    rolled_for.undo()
    assert rolled_for.state() == before


def test_a_run_is_undone_a_roll_at_a_time_and_then_whole(rolled_for):
    fight, before = rolled_for, rolled_for.state()
    fight.press("play/")
    (button,) = select(fight.page(), "#undo-roll")
    page = fight.undo("#undo-roll")
    assert (shown(page, "#waiting"), fight.hp("Bruna")) == (
        "Bandit 3 rolls damage against Bruna",
        44,
    )
    assert "takes 2 hits" in shown(page, "#log .account")
    assert "Bandit 3 hits Bruna" in shown(page, "#log .undone")

    again = fight.gm.post(button.attributes["formaction"], {"one_roll": "1"}, headers=HTMX)
    assert again.status_code == 422
    assert "Bruna defends" in shown(fight.undo("#undo-roll"), "#waiting")
    fight.undo()
    assert fight.state() == before


@pytest.mark.parametrize("rolls_undone", [1, 3])
def test_a_players_switch_does_not_play_again_what_a_gm_undid(table, rolled_for, rolls_undone):
    fight = rolled_for
    fight.press("play/")
    for _ in range(rolls_undone):
        fight.undo("#undo-roll")
    before = fight.state_token
    fight.switch("auto-rolls/damage/", client=table.player.client)
    assert fight.state_token == before
    fight.switch("keep-playing/")
    assert (whose_turn(fight), fight.hp("Bruna")) == ("Bruna", 50 - 3 * 3)


def test_a_change_made_in_the_middle_of_a_run_outlasts_its_undo(table, fight):
    fight.press("play/")
    table.player.post("pools/fp/level/", value="4")
    fight.answer(table.player.client, defense="")
    while fight.scene.fight.steps or whose_turn(fight) != "Bandit 1":
        fight.undo()
    assert (fight.hp("Bruna"), table.player.sheet.attributes["fp"].current.value) == (50, 4)


def test_npcs_with_nobody_to_fight_take_no_turns(table):
    fight = EncounterPage(table, npc(table, fighter(weapon())), copies=2, automatic=True)
    page = fight.switch("keep-playing/")
    assert (fight.scene.fight.round, whose_turn(fight)) == (1, "Bandit 1")
    assert select(page, "#go")


def test_a_character_in_two_fights_is_hurt_in_both_and_each_undoes_its_own(table, rolled_for):
    wolf = npc(table, fighter(weapon()), name="Wolf")
    other = EncounterPage(table, wolf, table.player, automatic=True)
    other.switch("auto-rolls/defense/")
    rolled_for.press("play/")
    other.press("play/")
    assert (rolled_for.hp("Bruna"), other.hp("Bruna")) == (38, 38)
    other.undo()
    rolled_for.undo()
    assert rolled_for.hp("Bruna") == 50


def test_one_that_is_taken_over_waits_for_the_gms_real_dice(rolled_for):
    fight = rolled_for
    fight.switch(f"take-over/{fight.key('Bandit 2')}/")
    fight.press("play/")
    assert not select(fight.page(), "#play-npcs")
    fight.act(dice="3 3 4")
    fight.answer(dice="7")
    assert (whose_turn(fight), fight.hp("Bruna")) == ("Bandit 3", 50 - 3 - 7)


def test_orders_for_one_copy_and_for_all(table, rolled_for):
    fight, orders = rolled_for, f"{rolled_for.url}orders/{rolled_for.key('Bandit 1')}/"
    assert texts(fight.gm.get(orders), ".targets button") == ["Bruna"]
    fight.gm.post(orders + "?copies", {"command": "hold"})
    fight.gm.post(orders, {"target": fight.key("Bruna")})
    assert "Told to attack Bruna" in shown(fight.page(), "#order")
    assert "Told" not in fight.page(table.player.client).text
    fight.press("play/")
    maneuvers = [each.stance.maneuver for each in fight.scene.fight.combatants]
    assert maneuvers == ["attack", "all_out_defense", "all_out_defense", ""]


def test_those_who_flee_end_the_fight_and_come_back_on_an_undo(table, fight):
    fight.gm.post(f"{fight.url}orders/{fight.key('Bandit 1')}/?copies", {"command": "flee"})
    fight.switch("keep-playing/")
    page = fight.press("end-turn/", table.player.client)
    assert shown(page, "#side-down") == "No foe is left standing."
    fight.undo("#undo-roll")
    assert [each.copy for each in fight.scene.fight.combatants] == [3, 0]


def test_a_mook_drops_at_0_hp_unless_the_gm_says_otherwise(fight):
    fight.switch(f"mook/{fight.key('Bandit 3')}/", on=False)
    for name in ("Bandit 2", "Bandit 3"):
        fight.gm.post(f"{fight.url}combatants/{fight.key(name)}/pools/hp/level/", {"value": "0"})
    assert texts(fight.page(), ".out .pip > b") == ["2"]


def test_a_player_asks_for_their_own_character_alone(table):
    ana = table.seat("Ana")
    fight = EncounterPage(table, table.player, ana, npc(table, fighter()))

    def asked():
        return [each.auto_rolls for each in fight.scene.fight.combatants]

    fight.switch("auto-rolls/damage/", client=ana.client)
    assert asked() == [(), ("damage",), ()]
    fight.switch("auto-rolls/defense/")
    assert asked() == [("defense",), ("defense", "damage"), ()]


@pytest.mark.parametrize(("by_gm", "whom"), [(True, "the party"), (False, "me")])
def test_a_players_roll_offers_to_be_made_automatically_from_then_on(table, fight, by_gm, whom):
    client = table.gm if by_gm else table.player.client
    fight.press("play/")
    page = fight.page(client)
    assert shown(page, "#roll-from-now-on") == f"Roll these for {whom} from now on"
    client.post(select(page, "#roll-from-now-on")[0].attributes["formaction"], {"on": "1"})
    assert (whose_turn(fight), fight.hp("Bruna")) == ("Bruna", 50 - 3 * 3)

    assert "Bandit 3 rolls damage" in shown(fight.undo("#undo-roll"), "#waiting")
    assert not select(fight.page(), "#roll-from-now-on")


def test_players_learn_no_figure_of_an_npc_from_a_run(table):
    equip(table.player, fighter(weapon(), hp=40))
    bandit = npc(table, fighter(weapon(), armor(1), hp=27))
    Character.objects.filter(pk=bandit.pk).update_with_revision(portrait="abc")
    fight = EncounterPage(table, bandit, table.player, copies=2, automatic=True)
    for switch in ("auto-rolls/defense/", "auto-rolls/damage/", "keep-playing/"):
        fight.switch(switch)
    page = fight.act(table.player.client, dice="10")
    words = re.sub(r"player\d+|\d+:\d+", "", shown(page, "#encounter"))
    assert "The NPCs make 2 attacks" in words
    assert not any(secret in words for secret in ("37", "DR 1", "9 against 12", "mook"))
    assert not select(page, ".pip progress, img.npc")
    assert select(fight.page(), ".pip progress")
    assert select(fight.page(), "img.npc")


def test_turns_are_played_outside_the_lock_and_again_if_a_sheet_changes(
    table, rolled_for, monkeypatch
):
    depths, outside = [], len(connection.atomic_blocks)

    def roll(sides):
        if not depths:
            depths.append(len(connection.atomic_blocks))
            table.as_gm.post("pools/hp/level/", value="30")
        depths.append(len(connection.atomic_blocks))
        return min(2, sides - 1)

    monkeypatch.setattr(automatic_play, "randbelow", roll)
    rolled_for.press("play/")
    assert set(depths) == {outside}
    assert rolled_for.hp("Bruna") == 30 - 3 * 3


def test_turns_are_dropped_if_the_fight_moves_while_they_are_played(rolled_for, monkeypatch):
    fight, pressed = rolled_for, []

    def roll(sides):
        if not pressed:
            pressed.append(fight.press("end-turn/"))
        return min(2, sides - 1)

    monkeypatch.setattr(automatic_play, "randbelow", roll)
    assert fight.press("play/").status_code == 422
    assert (whose_turn(fight), fight.hp("Bruna")) == ("Bandit 2", 50)
