"""Points are the GM's to give, and an action belongs to the campaign where it was done."""

import random

import pytest

from charsheet.characters.models import Action
from tests.factories import MembershipFactory
from tests.pages import select, shown, texts


class Traveller:
    """The table's player, who also runs a campaign of her own."""

    def __init__(self, table):
        self.table, self.builder = table, table.player
        self.own = MembershipFactory(user=self.builder.record.owner, is_gm=True).campaign

    def go_to(self, campaign):
        client, record = self.builder.client, self.builder.record
        record.refresh_from_db()
        if record.campaign:
            client.post(f"{record.campaign.get_absolute_url()}characters/{record.pk}/withdraw/")
        if campaign:
            client.post(f"{campaign.get_absolute_url()}characters/add/", {"character": record.pk})

    def undo(self, action):
        return self.builder.post(f"history/{action.pk}/undo/")

    @property
    def budget(self):
        return self.builder.sheet.points.budget.value


def latest():
    return Action.objects.latest("pk")


@pytest.mark.parametrize("where", ["own campaign", "no campaign"])
def test_an_award_that_was_undone_cannot_be_redone_elsewhere(table, where):
    traveller = Traveller(table)
    table.send("award/", points="80", reason="By mistake")
    table.as_gm.post("undo/")
    undoing = latest()
    traveller.go_to(traveller.own if where == "own campaign" else None)
    assert not select(table.player.get("history/"), f"#undo-{undoing.pk}")
    assert traveller.undo(undoing).status_code == 404
    traveller.go_to(table.campaign)
    assert traveller.budget == 100


def test_a_former_gm_cannot_take_her_own_fine_back_from_outside(table):
    traveller = Traveller(table)
    member = table.campaign.memberships.filter(user=table.player.record.owner)
    member.update(is_gm=True)
    table.player.post("points/award/", points="-20", reason="Cheating")
    fine = latest()
    member.update(is_gm=False)
    for campaign in (traveller.own, None, table.campaign):
        traveller.go_to(campaign)
        assert "only a GM" in shown(traveller.undo(fine), ".refusal")
    assert traveller.budget == 80


def test_a_purchase_made_before_joining_is_still_its_authors_to_undo(table):
    traveller = Traveller(table)
    traveller.go_to(None)
    table.player.post("attributes/st/step/", steps="1")
    traveller.go_to(table.campaign)
    table.player.post("undo/")
    assert table.player.sheet.attributes["st"].value == 10


def test_joining_and_leaving_are_in_the_history_and_are_no_undo(table):
    table.send("settings/", starting_points="150")
    traveller = Traveller(table)
    table.approve()
    traveller.go_to(traveller.own)
    history = table.player.get("history/")
    assert texts(history, ".history p") == [
        "Joined The Salt Road",
        "Reopened creation",
        "Left The Salt Road",
        "Starting points 100 → 150",
        "Started play",
    ]
    assert not select(history, ".history button")
    assert traveller.undo(latest()).status_code == 404


def test_an_undo_that_one_of_the_party_cannot_afford_is_refused_for_all(table):
    other = table.seat("Inés")
    table.approve()
    table.send("award/", points="20", reason="The crypt")
    table.player.post("attributes/dx/level/", value="16")
    refused = table.gm.post(other.url + "undo/")
    assert "Bruna: The budget can't go below" in shown(refused, ".refusal")
    assert [each.sheet.points.budget.value for each in (table.player, other)] == [120, 120]


@pytest.mark.parametrize("seed", range(3))
def test_whatever_a_player_does_the_budget_is_what_that_campaigns_gms_gave(table, seed):
    chance, traveller, player = random.Random(seed), Traveller(table), table.player
    given, undone = [], []

    def gm_awards():
        points = chance.choice((80, 5, -20))
        if table.as_gm.post("points/award/", points=points, reason="Why").status_code == 200:
            given.append((latest(), points))

    def gm_undoes_or_redoes():
        source, other = chance.choice([(given, undone), (undone, given)])
        if source and table.as_gm.post(f"history/{source[-1][0].pk}/undo/").status_code == 302:
            other.append((latest(), source.pop()[1]))

    def player_undoes_all_that_she_can():
        for action in Action.objects.filter(undone_by=None).order_by("-pk")[:4]:
            traveller.undo(action)

    def player_travels():
        traveller.go_to(chance.choice((table.campaign, table.campaign, traveller.own, None)))

    moves = [
        *[gm_awards, gm_undoes_or_redoes, player_undoes_all_that_she_can, player_travels] * 2,
        lambda: player.post("undo/"),
        lambda: player.post("points/award/", points=chance.choice((50, -50))),
        lambda: player.post("points/starting/", value=chance.choice((0, 500))),
        lambda: player.post("state/", in_play=chance.choice(("true", ""))),
        lambda: player.post("attributes/st/step/", steps=chance.choice((-1, 1))),
    ]
    for _ in range(50):
        chance.choice(moves)()
        sheet = player.sheet
        if sheet.terms.campaign == table.campaign.pk:
            assert sheet.points.budget.value == 100 + sum(points for _, points in given)
    traveller.go_to(table.campaign)
    assert given or undone
    assert traveller.budget == 100 + sum(points for _, points in given)
