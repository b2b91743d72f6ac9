"""What GMs, players and guests do on the way to a first game."""

from django.test import Client

from charsheet.accounts.models import User
from charsheet.sharing.models import Offer
from tests.factories import CharacterFactory
from tests.pages import Builder


def gms_character(table, name="Ulf", npc=True, **fields):
    owner = table.gm_member.user
    record = CharacterFactory(owner=owner, campaign=table.campaign, name=name, npc=npc, **fields)
    return Builder(table.gm, record)


def member_pk(table, builder):
    return table.campaign.memberships.get(user=builder.record.owner).pk


def offer_as_pregen(builder, **data):
    """Offer a character, and return the offer's URL."""
    assert builder.post("pregen/", **data).status_code == 200
    return Offer.objects.get(character=builder.record).get_absolute_url()


def give(builder, to, **data):
    assert builder.post("give-to/", to=to, **data).status_code == 200
    return Offer.objects.get(character=builder.record).get_absolute_url()


def join_as_guest(table, name="Ana"):
    """Return a new guest's browser, and the guest."""
    client = Client()
    answer = client.post(f"/join/{table.campaign.invitation}/guest/", {"name": name})
    assert answer.status_code == 302
    return client, User.objects.get(pk=client.session["_auth_user_id"])
