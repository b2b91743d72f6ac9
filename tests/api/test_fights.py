import pytest

from charsheet.play.services import automatic_play
from tests.play.fights import EncounterPage, equip, npc
from tests.rules.fights import fighter, weapon


@pytest.fixture
def fight(table, monkeypatch):
    """Three bandits have hit Bruna for 3 each, as one run: every automatic die shows 3."""
    monkeypatch.setattr(automatic_play, "randbelow", lambda sides: min(2, sides - 1))
    equip(table.player, fighter(hp=40))
    bandit = npc(table, fighter(weapon()))
    fight = EncounterPage(table, bandit, table.player, copies=3, automatic=True)
    fight.switch("auto-rolls/defense/", client=table.player.client)
    fight.press("play/")
    return fight


def test_a_run_of_npcs_turns_gives_their_figures_only_to_a_gm(fight, gm, player, campaign):
    def attacks(bot):
        entries = bot.get(f"{campaign}/log").json()["entries"]
        lines = (line for each in entries for line in each["lines"] if line["code"] == "attacks")
        return [(x["outcome"], x["level"], x["dice"], bool(x["arithmetic"])) for x in lines]

    assert attacks(gm) == [("success", 12, [3, 3, 3], True)] * 3
    assert attacks(player) == [("success", None, [], False)] * 3


def test_a_change_of_hp_is_a_move_of_the_fight_and_counts_once(table, fight, player, bruna):
    logged = table.campaign.log.count()
    answers = [player.post(f"{bruna}/pools", "k", change=-2).json() for _ in range(2)]
    assert [each["current"] for each in answers] == [39, 39]
    assert (fight.hp("Bruna"), table.campaign.log.count()) == (39, logged + 1)
