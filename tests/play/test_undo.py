"""Undo the action takes back an attack, whole, and nothing else."""

import pytest

from charsheet.characters.models import Character
from tests.factories import CampaignFactory
from tests.pages import HTMX, form_values, shown
from tests.play.fights import EncounterPage, equip, npc
from tests.rules.fights import fighter, weapon


@pytest.fixture(params=["Bandit", "Bandit 1"])
def bandit(request):
    """One alone fights on its own sheet, and a copy on a state that is kept in the fight."""
    return request.param


@pytest.fixture
def fight(table, bandit):
    equip(table.player, fighter(weapon(entry={"integrity": 5})))
    return EncounterPage(
        table, table.player, npc(table, fighter(weapon())), copies=len(bandit.split())
    )


def set_pool(fight, name, pool, value):
    url = f"{fight.url}combatants/{fight.key(name)}/pools/{pool}/level/"
    return fight.gm.post(url, {"value": value}, headers=HTMX)


def left(fight, name, pool):
    return fight.scene.sheets[fight.key(name)].attributes[pool].current.value


def test_a_change_in_the_middle_of_an_attack_outlasts_its_undo(fight, bandit):
    at_first = fight.state()
    fight.act(dice="10", target_0=fight.key(bandit))
    set_pool(fight, bandit, "fp", 7)
    fight.answer(defense="")
    set_pool(fight, bandit, "hp", 9)
    fight.answer(dice="4")
    assert fight.hp(bandit) == 5

    page = fight.undo()
    assert (fight.hp(bandit), left(fight, bandit, "fp")) == (9, 7)
    assert "Bruna's turn" in shown(page, "#whose-turn")
    assert not fight.scene.fight.steps
    assert shown(page, "#undo") == "Undo the change"

    fight.undo()
    fight.undo()
    assert fight.state() == at_first


def test_a_roll_that_a_change_called_for_is_no_part_of_the_attack(table, fight, bandit):
    other = table.seat("Inés")
    fight.act(dice="10", target_0=fight.key(bandit))
    fight.gm.post(fight.url + "add/", {f"count_{other.record.pk}": "on"})
    set_pool(fight, "Inés", "hp", -10)
    assert shown(fight.page(), "#waiting") == "Inés must roll to stay alive"
    fight.answer(dice="17")
    fight.answer(defense="")
    fight.answer(dice="4")

    page = fight.undo()
    assert (fight.hp(bandit), fight.hp("Inés")) == (10, -10)
    assert "dead" in other.sheet.character.play.conditions
    assert "Bruna's turn" in shown(page, "#whose-turn")
    assert not fight.scene.fight.steps

    fight.undo()
    assert (fight.hp("Inés"), other.sheet.character.play.conditions) == (10, ())


def test_an_undo_is_refused_whole_if_the_change_built_on_the_attack(fight, bandit):
    sword = form_values(fight.page(), "#act-form")[f"{fight.state_token}-weapon"]
    fight.act(maneuver="all_out_attack", option="double", second=sword, dice="10")
    fight.answer(defense="")
    fight.answer(dice="3")
    set_pool(fight, bandit, "hp", 8)
    fight.answer(dice="17")
    before = fight.state()
    assert "changed again later" in shown(fight.undo(), ".refusal")
    assert fight.state() == before


def test_a_skipped_roll_goes_with_its_attack(fight, bandit):
    at_first = fight.state()
    fight.act(dice="10")
    fight.press("skip/")
    fight.undo()
    assert fight.state() == at_first


def test_the_log_says_what_a_change_by_hand_was(table, fight, bandit):
    set_pool(fight, "Bruna", "fp", 7)
    set_pool(fight, bandit, "fp", 6)
    assert "Current FP 10 → 6" in fight.log()[0]
    assert "Current FP 10 → 7" in fight.log(table.player.client)[0]


def test_a_sheet_opened_from_a_fight_still_takes_changes_once_it_has_ended(fight, bandit):
    fight.hit(4, target_0=fight.key(bandit))
    fight.gm.post(fight.url + "end/")
    url = f"{fight.url}combatants/{fight.key(bandit)}/heal/"
    assert fight.gm.post(url, {"amount": 3}, headers=HTMX).status_code == 200
    assert fight.hp(bandit) == 9
    assert "has ended" in shown(fight.press("end-turn/"), ".refusal")


def test_a_corrected_figure_calls_for_no_roll_to_stay_alive(table):
    fight = EncounterPage(table, table.player, table.seat("Kit"))
    table.player.post("play/pools/hp/level/", value="-16")
    assert [step.kind for step in fight.scene.fight.steps][:1] == ["survive"]
    table.player.post("play/pools/hp/level/", value="6")
    assert "survive" not in [step.kind for step in fight.scene.fight.steps]


def test_a_fight_is_not_undone_on_a_character_in_another_campaign(table):
    fight = EncounterPage(table, table.seat("Kit"), table.player)
    fight.hit(4, target_0=fight.key("Bruna"))
    hurt = table.player.sheet.character.play
    Character.objects.filter(pk=table.player.record.pk).update_with_revision(
        campaign=CampaignFactory()
    )
    assert fight.undo().status_code == 200
    assert hurt.damage
    assert table.player.sheet.character.play == hurt
