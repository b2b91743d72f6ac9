"""An undo needs the right to make that change today, to every character that it touches."""

import pytest

from charsheet.characters.models import Action
from tests.factories import CharacterFactory, MembershipFactory
from tests.pages import HTMX, Builder, select, shown
from tests.table import logged_in


@pytest.fixture
def party(table):
    """Bruna and Kit in play with $500, and then $100 more from the GM."""
    kit = table.seat("Kit")
    table.keep_accounts(500)
    for each in (table.player, kit):
        table.approve_of(each)
    table.send(
        "award/", reason="Bounty", money="100", characters=[table.player.record.pk, kit.record.pk]
    )
    return table.player, kit


def money(*builders):
    return [each.sheet.character.play.money for each in builders]


def undo(client, builder, action=None):
    action = action or builder.record.changes.latest("pk").action
    return client.post(f"{builder.url}history/{action.pk}/undo/")


@pytest.mark.parametrize("how", ["remove", "role"])
@pytest.mark.parametrize("to_everyone", [True, False])
def test_a_former_gm_neither_takes_back_nor_repeats_an_award(table, party, how, to_everyone):
    member = MembershipFactory(campaign=table.campaign, is_gm=True)
    record = CharacterFactory(owner=member.user, campaign=table.campaign)
    own = Builder(logged_in(member.user), record)
    table.approve_of(own)
    receivers = [own, *party] if to_everyone else [own]
    fields = {"reason": "r", "money": 50, "characters": [x.record.pk for x in receivers]}
    for _ in range(2):
        own.client.post(table.url + "award/", fields)
    undo(own.client, own)
    undone, _, first = Action.objects.order_by("-pk")[:3]
    table.gm.post(f"{table.url}members/{member.pk}/{how}/")
    before = money(*party, own)
    for action in (undone, first) if to_everyone else (undone,):
        undo(own.client, own, action)
    if how == "remove":
        table.campaign.memberships.create(user=member.user)
        own.client.post(table.url + "characters/add/", {"character": record.pk})
    assert [*money(*party), own.sheet.spendable_money] == before


@pytest.mark.parametrize(
    ("obstacle", "told"),
    [
        ("buys", "Kit has done this since: Added Dagger ×1; Money $600 → $580"),
        ("leaves", "Kit: It has left"),
    ],
)
def test_an_award_is_undone_for_the_rest(table, party, obstacle, told):
    bruna, kit = party
    if obstacle == "buys":
        kit.add("items", "dagger")
    else:
        kit.client.post(table.url + "leave/")
    before = money(bruna, kit)
    refused = undo(table.gm, bruna)
    assert (told in shown(refused, ".refusal"), money(bruna, kit)) == (True, before)

    table.gm.post(select(refused, ".refusal button")[0].attributes["formaction"], headers=HTMX)
    assert money(bruna, kit) == [500, before[1]]
    undone = [len(select(each.client.get(each.url + "history/"), ".undone")) for each in party]
    assert undone == [1, 0]


def test_what_stood_in_the_way_can_be_undone_later(table, party):
    bruna, kit = party
    award = Action.objects.latest("pk")
    kit.add("items", "dagger")
    table.gm.post(f"{bruna.url}history/{award.pk}/undo/?rest=1")
    kit.post("undo/")
    undo(table.gm, kit, kit.record.changes.get(differences__icontains="Bounty").action)
    assert money(bruna, kit) == [500, 500]
