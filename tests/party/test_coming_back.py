"""A character that leaves its campaign and comes back brings nothing past the GM."""

import pytest

from charsheet.supplements.models import Entry, Supplement
from tests.pages import select, shown
from tests.party import test_proposals
from tests.party.test_proposals import decide, purse, state

player = test_proposals.player


def leave(table, builder):
    builder.client.post(f"{table.url}characters/{builder.record.pk}/withdraw/")


def come_back(table, builder):
    builder.client.post(table.url + "characters/add/", {"character": builder.record.pk})


def test_what_a_character_became_while_away_is_a_proposal(table, player):
    key = player.add("traits", "test-luck")
    leave(table, player)
    player.edit(f"traits/{key}/edit/", cost="0")
    player.add("items", "broadsword")
    come_back(table, player)
    assert (purse(player), player.sheet.items) == ((85, 500), {})
    decide(table, "accept")
    assert (purse(player), len(player.sheet.items)) == ((100, 500), 1)


def test_what_it_could_have_done_here_comes_back_with_it(table, player):
    leave(table, player)
    player.post("attributes/st/step/", steps=1)
    come_back(table, player)
    assert (purse(player), player.record.proposals.count()) == ((90, 500), 0)


def test_leaving_does_not_end_a_creation_that_the_gm_reopened(table, player):
    table.as_gm.post("state/")
    player.edit("define/traits/", name="Wings", cost="0")
    leave(table, player)
    come_back(table, player)
    assert not player.sheet.character.in_play


def test_a_purse_in_creation_follows_the_starting_money_even_from_outside(table):
    table.keep_accounts(500)
    table.player.add("items", "dagger")
    table.send("award/", reason="An heirloom", money="7")
    leave(table, table.player)
    table.keep_accounts(200)
    come_back(table, table.player)
    assert purse(table.player) == (100, 200 - 20 + 7)


@pytest.mark.parametrize("goes_away", [False, True])
def test_what_was_given_refunds_nothing(table, goes_away):
    table.keep_accounts(500)
    dagger = Entry.objects.get(key="dagger").pk
    table.send("award/", reason="A gift", item="dagger", entry=dagger, quantity=2)
    (key,) = table.player.sheet.items
    if goes_away:
        leave(table, table.player)
        come_back(table, table.player)
    paid = []
    for count in (3, 1, 2):
        table.player.post(f"items/{key}/level/", value=count)
        paid.append(500 - purse(table.player)[1])
    table.player.post(f"items/{key}/remove/")
    assert (paid, purse(table.player)) == ([20, 0, 20], (100, 500))


@pytest.mark.parametrize("how", ["button", "typed", "award"])
def test_a_gm_refuses_money_from_elsewhere(table, player, how):
    leave(table, player)
    player.post("money/", value="22580")
    come_back(table, player)
    if how == "button":
        assert shown(table.review(), "[name=refuse_money]") == "Refuse the $22,080"
        table.decide(refuse_money="")
    elif how == "typed":
        table.as_gm.post("money/", value="500")
    else:
        table.send("award/", reason="No", money="-22080")
    assert (purse(player), player.sheet.spendable_money, state(player)) == (
        (100, 500),
        500,
        "approved",
    )


def test_comments_and_proposals_wait_for_a_character_that_leaves(table, player):
    player.edit("define/traits/", name="Wings", cost="40")
    table.decide(**{"return": "", "on-": "Needs a weapon"})
    leave(table, player)
    assert not select(player.get(), ".comment, .proposal")
    come_back(table, player)
    assert len(select(player.get(), ".comment, .proposal")) == 2


def test_rounds_loaded_while_away_are_proposed(table, player):
    table.campaign.supplements.add(Supplement.objects.get(slug="modern"))
    key = player.add("items", "pocket-pistol")
    attack = next(key for key, x in player.sheet.attacks.items() if x.rounds)
    player.post(f"attacks/{attack}/fire/", rounds=1)
    loaded = player.sheet.items[key].loaded
    leave(table, player)
    player.post(f"items/{key}/spare/", value=1)
    player.post(f"items/{key}/reload/")
    come_back(table, player)
    assert (player.sheet.items[key].loaded, player.record.proposals.count()) == (loaded, 1)


@pytest.mark.parametrize(("button", "money"), [("accept", 480), ("decline", 500)])
def test_money_spent_while_away_goes_with_what_it_bought(table, player, button, money):
    leave(table, player)
    player.add("items", "dagger")
    player.post("money/", value=480)
    come_back(table, player)
    assert "It would cost $20." in shown(player.get(), ".proposal")
    decide(table, button)
    assert purse(player)[1] == money
