import pytest

from tests.pages import HTMX, select, shown, texts
from tests.play.fights import EncounterPage, equip, npc
from tests.play.test_rolls import log_of, roll
from tests.rules.fights import fighter, gun, weapon


@pytest.fixture
def duel(table):
    equip(table.player, fighter(gun(), state={"loaded": 1, "spare": 12}))
    return EncounterPage(table, table.player, npc(table, fighter(weapon())))


def test_a_distance_counts_once_the_rule_is_on(table):
    equip(table.player, fighter(gun(), state={"loaded": 1}))
    asked = {"roll-distance": "11", "roll-size": "1"}
    assert shown(table.player.get("play/roll/attacks/i0-0/", **asked), ".odds b") == "12"
    table.send("settings/", range_rule="on")
    assert shown(table.player.get("play/roll/attacks/i0-0/", **asked), ".odds b") == "8"


def test_only_the_gm_reads_what_a_failed_fright_check_comes_to(table):
    table.send("settings/", fright_rule="on")
    result = roll(table.player, "attributes/fright_check", modifier="6", dice="14")
    assert "14 against 13" in shown(result, "#result")
    assert "Look up" in log_of(table, table.gm)[-1]
    assert "Look up" not in " ".join(log_of(table, table.player.client))


def test_the_gm_allows_a_parry_against_a_bullet(table, duel):
    duel.act(dice="10")
    assert [each.split()[0] for each in texts(duel.page(), ".defense")] == ["Dodge"]
    assert duel.press("allow-defense/", table.player.client).status_code == 404
    duel.press("allow-defense/")
    assert [each.split()[0] for each in texts(duel.page(), ".defense")] == ["Parry", "Dodge"]


def test_the_gm_multiplies_an_injury(table, duel):
    duel.act(dice="10")
    duel.answer(defense="")
    assert not select(duel.page(table.player.client), "#multiplier")
    duel.gm.post(f"{duel.url}{duel.state_token}/multiply/", {"multiplier": "2"}, headers=HTMX)
    duel.answer(table.player.client, dice="4")
    assert duel.hp("Bandit") == 2


def test_a_player_ends_a_turn_after_reloading(table, duel):
    player = table.player.client
    assert select(duel.press("reload/i0/", player), "#end-turn")
    assert "Bandit's turn" in shown(duel.press("end-turn/", player), "#whose-turn")


def test_a_player_takes_back_a_triggered_wait(table, duel):
    player = table.player.client
    duel.act(player, maneuver="wait", option="attack", note="he moves")
    key = duel.scene.fight.combatants[0].key
    duel.press(f"trigger/{key}/", player)
    page = duel.press("keep-waiting/", player)
    assert "Bandit's turn" in shown(page, "#whose-turn")
    assert select(page, ".trigger")
