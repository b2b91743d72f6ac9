import random
import re

import pytest

from charsheet.characters.models import Character
from charsheet.play.forms import dice
from charsheet.play.models import Encounter
from charsheet.play.services import fights
from rules.core.refusals import Refusal
from tests.pages import HTMX, form_values, select, shown, texts
from tests.play.fights import EncounterPage, equip, npc, send
from tests.rules.fights import armor, fighter, gun, shield, weapon


@pytest.fixture
def duel(table):
    """Bruna, with a sword, and then a bandit with 37 HP and DR 3."""
    equip(table.player, fighter(weapon(entry={"integrity": 5})))
    return EncounterPage(table, table.player, npc(table, fighter(weapon(), armor(3), hp=27)))


def test_players_see_an_encounter_once_it_begins(table):
    fight = EncounterPage(table, table.player, npc(table, fighter()), begin=False)
    player = table.player.client
    assert fight.page(player).status_code == 404
    assert "Ambush" not in player.get(table.url + "table/").text
    fight.press("begin/")
    assert shown(fight.page(player), "#whose-turn") == "Round 1 Bruna's turn"
    assert select(table.player.get("play/"), f"a[href='{fight.url}']")


def test_the_usual_attack_is_two_taps_and_lands_on_the_sheet(table, duel, monkeypatch):
    monkeypatch.setattr(dice, "randbelow", lambda sides: 3)
    player = table.player.client
    assert "Bandit defends" in shown(duel.act(player), "#waiting")
    duel.answer(defense="dodge")
    duel.answer(player)
    assert "1d8 → 4, DR 3: 1 damage" in duel.log()[0]
    assert Character.objects.get(npc=True).play["damage"] == {"hp": 1}


def test_each_step_shows_its_arithmetic(table):
    equip(table.player, fighter(gun(burst=3, crushing=1)))
    fight = EncounterPage(table, table.player, npc(table, fighter(armor(13))))
    page = fight.hit(6, rounds_0="3")
    assert texts(page, "#log .sums")[0] == "1d8 → 6, +2 burst, DR 13 → 7 by Crushing 1: 1 damage"


def test_players_receive_none_of_an_npcs_figures(table, duel):
    player = table.player.client
    duel.act(player, dice="10")
    pages = [duel.page(player)]
    duel.answer(defense="dodge", dice="6 6 4")
    pages += [duel.page(player), duel.answer(player, dice="8")]
    duel.act(maneuver="wait", option="attack", note="the torch drops")
    for page in (*pages, duel.page(player), player.get(table.url + "table/")):
        # An author's name, or the time, may hold any digits.
        words = re.sub(r"player\d+|\d+:\d+", "", " ".join(texts(page, "main, #encounter")))
        assert not any(secret in words for secret in ("37", "32", "DR 3", "against 8", "torch"))
    assert "Bandit defends: Dodge Failure" in duel.log(player)
    assert "Bruna hits Bandit: Torso 8 1d8 → 8" in duel.log(player)
    assert player.get(f"{duel.url}combatants/{duel.key('Bandit')}/").status_code == 404


def test_only_its_player_or_a_gm_answers_for_a_combatant(table, duel):
    player, fellow = table.player.client, table.seat("Inés").client
    assert not select(duel.page(fellow), "#panel form")
    assert duel.press("act/", fellow).status_code == 404
    duel.act(player, dice="10")
    assert not select(duel.page(player), "#panel form")
    assert duel.press("answer/", player).status_code == 404
    assert duel.press("end-turn/", player).status_code == 422
    assert duel.scene.fight.steps[0].kind == "defense"


def test_a_players_override_is_ignored(table, duel):
    duel.act(table.player.client, dice="13", level="18")
    assert "Failure 13 against 12" in duel.log()[0]


def test_the_gm_overrides_the_level_the_dr_and_the_injury(duel):
    duel.act(dice="15", level="15")
    duel.answer(defense="")
    duel.answer(dice="8", dr="1", injury="9")
    assert "1d8 → 8, DR 1, +2 the GM's ruling: 9 damage" in duel.log()[0]
    assert duel.hp("Bandit") == 28


def test_a_double_tap_or_a_stale_page_applies_nothing_twice(table, duel):
    player = table.player.client
    declaring = duel.page(player)
    send(player, declaring, "#act-form", dice="10")
    duel.answer(defense="")
    hitting = duel.page(player)
    send(player, hitting, "#answer-form", dice="8")
    duel.press("end-turn/")
    before = duel.state()
    repeat = send(player, hitting, "#answer-form", dice="8")
    assert (repeat.status_code, duel.state(), texts(repeat, ".refusal")) == (303, before, [])
    for page, form in ((declaring, "#act-form"), (hitting, "#answer-form")):
        response = send(player, page, form, dice="7")
        assert (response.status_code, duel.state()) == (422, before)
        assert "had moved on" in shown(response, ".refusal")


def test_a_fight_that_moves_on_before_the_lock_is_taken_refuses_the_move(duel):
    seen = duel.opened
    duel.press("end-turn/")
    before = duel.state()
    with pytest.raises(Refusal, match="fight_moved_on"):
        fights.end_turn(seen)
    assert (duel.state(), duel.state_token != seen.state_token) == (before, True)


def test_a_change_by_hand_doesnt_spoil_a_players_choices(table, duel):
    page = duel.page(table.player.client)
    duel.gm.post(f"{duel.url}combatants/{duel.key('Bandit')}/pools/hp/level/", {"value": "30"})
    assert send(table.player.client, page, "#act-form", dice="10").status_code == 200


def test_forbidden_defenses_are_not_offered_and_the_page_says_why(table):
    equip(table.player, fighter(weapon(), shield()))
    fight = EncounterPage(table, table.player, npc(table, fighter(weapon())))
    fight.act(maneuver="move_and_attack", option="charge", dice="17")
    fight.act(dice="10")
    page = fight.page(table.player.client)
    assert texts(page, ".defense > span") == ["Block (Shield)", "Dodge"]
    block, dodge = map(int, texts(page, ".defense > b"))
    assert block > dodge, "The best comes first."
    assert shown(page, "#barred") == (
        "Parry: Move and Attack doesn't allow it. Retreat: Move and Attack doesn't allow it."
    )


@pytest.mark.parametrize(
    ("maneuver", "movement"),
    [("move", "Full Move: 5 m."), ("all_out_attack", "forward: 2 m."), ("wait", "No movement.")],
)
def test_a_maneuver_shows_the_movement_that_it_allows(duel, maneuver, movement):
    page = duel.act(maneuver=maneuver, preview="")
    assert movement in shown(page, "#maneuver-facts")
    assert not duel.scene.fight.turn.declared


def test_a_wait_is_triggered_from_the_order(table, duel):
    player = table.player.client
    duel.act(player, maneuver="wait", option="attack", note="he steps out")
    (button,) = select(duel.page(player), ".trigger")
    page = player.post(button.attributes["formaction"], headers=HTMX)
    assert texts(page, "[name$=-maneuver] + b") == ["Attack"]
    assert "Bandit's turn" in shown(duel.act(player, dice="17"), "#whose-turn")


def test_the_gm_lays_out_an_area_and_each_defends(table):
    equip(table.player, fighter(gun(area=3)))
    fight = EncounterPage(table, table.player, npc(table, fighter()), copies=3)
    fight.act(table.player.client)
    assert fight.press("answer/", table.player.client).status_code == 404
    near, far = (f"distance_{fight.key(f'Bandit {n}')}" for n in (2, 3))
    fight.answer(adversity="2", **{near: "3", far: "3,5"})
    assert shown(fight.page(table.player.client), "#go b") == "10"
    page = fight.answer(table.player.client, dice="10")
    assert texts(fight.page(), ".defense > span") == ["Dodge"]
    fight.answer(defense="dodge", dice="5")
    fight.answer(defense="dodge", dice="15")
    page = fight.answer(dice="4")
    assert texts(page, ".pip .unseen") == ["Bandit 1, 10/10", "Bandit 2, 6/10", "Bandit 3, 10/10"]


def test_copies_of_an_npc_keep_their_own_state_off_its_sheet(table):
    equip(table.player, fighter(weapon()))
    record = npc(table, fighter())
    fight = EncounterPage(table, table.player, record, copies=2)
    fight.hit(4, target_0=fight.key("Bandit 2"))
    fight.gm.post(f"{fight.url}combatants/{fight.key('Bandit 1')}/injure/", {"damage": "1"})
    record.refresh_from_db()
    assert (fight.hp("Bandit 1"), fight.hp("Bandit 2"), record.play) == (9, 6, {})


def test_a_quick_npc_slots_in_late(table, duel):
    url = duel.url + "quick-npc/"
    figures = {"name": "Wolf", "hp": "14", "speed": "85", "dodge": "9", "dr": "1", "count": "2"}
    page = duel.gm.post(url, form_values(duel.gm.get(url)) | figures, headers=HTMX)
    assert texts(page, "#order .label") == ["Bruna", "Wolf ×2", "Bandit"]
    duel.switch("take-over/")
    duel.act(dice="10", target_0=duel.key("Wolf 1"))
    assert (texts(duel.page(), ".defense > b")[0], duel.hp("Wolf 1")) == ("9", 14)


def test_a_lethal_wound_alerts_the_gm(table):
    equip(table.player, fighter(weapon("2d6")))
    fight = EncounterPage(table, table.player, npc(table, fighter()))
    assert "Bandit has a lethal wound" in shown(fight.hit(10), ".lethal")
    assert not select(fight.page(table.player.client), ".lethal")


def test_undo_takes_back_a_whole_attack_or_its_last_roll(table, duel):
    at_first = duel.state()
    duel.hit(3)
    assert table.player.sheet.items["i0"].integrity == 4
    assert "rolls damage" in shown(duel.undo("#undo-roll"), "#waiting")
    duel.answer(dice="8")
    page = duel.undo()
    assert (duel.state(), len(select(page, "#log .undone"))) == (at_first, 4)


def test_a_second_tap_on_undo_goes_no_further(duel):
    duel.hit(8)
    url = select(duel.page(), "#undo")[0].attributes["formaction"]
    assert [duel.gm.post(url, headers=HTMX).status_code for _ in range(2)] == [200, 422]
    assert duel.scene.fight.round == 1


def test_undo_is_refused_whole_if_the_sheet_changed_since(table, duel):
    duel.press("end-turn/")
    duel.hit(4)
    table.player.post("pools/hp/level/", value="2")
    before = duel.state()
    assert "changed again later" in shown(duel.undo(), ".refusal")
    assert duel.state() == before


def test_a_sheets_own_undo_leaves_a_fight_alone(table, duel):
    duel.hit(3)
    assert "nothing of yours" in shown(table.as_gm.post("undo/"), ".refusal")


def test_the_fight_goes_on_without_a_character_that_was_deleted(table, duel):
    duel.act(dice="10")
    table.player.client.post(table.player.url + "delete/")
    assert "Bandit's turn" in shown(duel.page(), "#whose-turn")
    assert duel.act(maneuver="move").status_code == 200


def test_an_ended_fight_takes_no_moves_until_it_is_resumed(duel):
    duel.gm.post(duel.url + "end/")
    assert "has ended" in shown(duel.press("end-turn/"), ".refusal")
    duel.gm.post(duel.url + "resume/")
    assert duel.act(dice="17").status_code == 200
    duel.gm.post(duel.url + "delete/")
    assert not Encounter.objects.exists()


def any_answers(page, form, chance):
    answers = {}
    for menu in select(page, f"{form} select"):
        if chance.random() < 0.4:
            value = chance.choice(menu.css("option")).attributes["value"]
            answers[menu.attributes["name"].rpartition("-")[2]] = value or ""
    if defenses := select(page, "[name=defense]"):
        answers["defense"] = chance.choice(defenses).attributes["value"] or ""
    return {**answers, "note": "a sign", "rounds_0": chance.choice("123")}


@pytest.mark.parametrize("seed", [0, *(pytest.param(x, marks=pytest.mark.slow) for x in (1, 2))])
@pytest.mark.slow
def test_undo_restores_every_state_of_a_random_fight_exactly(table, seed, monkeypatch):
    chance = random.Random(seed)
    monkeypatch.setattr(dice, "randbelow", chance.randrange)
    loaded = gun(magazine=5, burst=5, incendiary=2)
    equip(table.player, fighter(loaded, armor(2, integrity=2), state={"spare": 6}))
    bandit = fighter(weapon(entry={"integrity": 2}, thrown=True), shield(), armor(4))
    fight = EncounterPage(table, table.player, npc(table, bandit), copies=seed + 1)

    states = [fight.state()]
    for _ in range(24):
        page = fight.page()
        if forms := select(page, "#panel form"):
            form = f"#{forms[0].id}"
            assert send(fight.gm, page, form, **any_answers(page, form, chance)).status_code < 500
        else:
            fight.press("end-turn/")
        states += [state] if (state := fight.state()) != states[-1] else []
    assert len(states) > 12

    for expected in reversed(states[:-1]):
        fight.undo("#undo-roll" if select(fight.page(), "#undo-roll") else "#undo")
        assert fight.state() == expected


def test_a_change_on_the_play_view_is_a_move_of_the_fight(table, duel):
    at_first = duel.state()
    table.player.post("play/pools/hp/level/", value="-10")
    assert shown(duel.page(), "#waiting") == "Bruna must roll to stay alive"
    assert shown(duel.press("end-turn/"), "#waiting") == "Bruna must roll to stay alive"
    duel.undo()
    duel.undo()
    assert duel.state() == at_first


def test_hp_typed_down_to_five_times_below_zero_is_death(table, duel):
    table.player.post("pools/hp/level/", value="-50")
    assert "Bandit's turn" in shown(duel.page(), "#whose-turn")
    assert "Dead" in shown(duel.page(), "#order .off")


def test_players_dont_see_what_a_burn_takes_from_an_npc(table):
    equip(table.player, fighter(gun(incendiary=1)))
    fight = EncounterPage(table, table.player, npc(table, fighter()))
    fight.hit(2)
    fight.answer(dice="3")
    assert fight.log(table.player.client)[0] == "Bandit burns: Torso"


def test_a_copy_takes_part_in_a_contest(table):
    fight = EncounterPage(table, table.player, npc(table, fighter()), copies=2)
    page = fight.gm.get(table.url + "contest/", headers=HTMX)
    choices = {"second_who": fight.key("Bandit 2"), "first_dice": "9", "second_dice": "8"}
    assert "Bandit 2 beats Bruna" in shown(send(fight.gm, page, "form.stack", **choices), "#result")
