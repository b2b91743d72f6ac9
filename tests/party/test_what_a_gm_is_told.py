"""A GM hears of what a ban, a stale page or an approval leaves open."""

from tests.pages import select, shown, texts
from tests.party.test_bans import press
from tests.party.test_retiring import post


def test_a_card_shows_that_a_ban_has_caught_a_character_in_play(table):
    table.player.add("traits", "greed")
    table.approve()
    table.send("settings/", open_sheets="on")
    press(table, "ban", "greed")
    (link,) = select(table.gm.get(table.url), ".party-card header .bad")
    assert link.attributes["href"] == table.player.url + "review/"
    assert texts(table.player.client.get(table.url), ".party-card header .bad") == ["1 problem"]
    assert not select(table.seat("Inés").client.get(table.url), ".party-card header .bad")


def test_an_award_to_one_who_has_retired_meanwhile_says_so(table):
    post(table, "retire")
    award = {"reason": "Pay", "points": 3, "characters": table.player.record.pk}
    refused = table.gm.post(table.url + "award/", award)
    assert shown(refused, ".refusal") == "One of those has left the party. Check who is ticked."
