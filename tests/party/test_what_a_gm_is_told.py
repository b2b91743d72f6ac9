"""A GM hears of what a ban, a stale page or an approval leaves open."""

from tests.factories import MembershipFactory
from tests.pages import select, shown, texts
from tests.party.test_bans import press
from tests.party.test_retiring import post
from tests.table import logged_in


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


def test_a_stale_approval_does_not_wipe_another_gms_comments(table):
    table.player.post("submit/")
    stale = table.review()
    other = logged_in(MembershipFactory(campaign=table.campaign, is_gm=True).user)
    box = select(stale, "#verdict input")[0].attributes["name"]
    other.post(table.player.url + "review/", {"return": "", box: "Too rich"})
    refused = table.decide(stale, approve="next")
    assert (refused.status_code, "Too rich" in shown(refused, "#earlier")) == (422, True)
    assert table.decide(refused, approve="next").status_code == 302


def test_an_approval_says_that_proposals_still_wait(table):
    table.approve()
    assert "still has proposals" not in table.gm.get(table.url).text
    table.player.edit("define/traits/", name="Wings", cost="5")
    table.approve()
    assert "Bruna still has proposals for you" in table.gm.get(table.url).text
