from copy import deepcopy

import pytest
from django.test import Client

from charsheet.access.sharing import is_open_to_guests
from charsheet.accounts.models import User
from charsheet.characters.models import Character
from tests.factories import PASSWORD, CampaignFactory, UserFactory
from tests.journal.pages import titles, write
from tests.pages import Builder, form_values, select, shown
from tests.play.test_roll_calls import ask, calls, tap
from tests.sharing.steps import gms_character, join_as_guest, offer_as_pregen

PASSWORDS = {"new_password1": PASSWORD, "new_password2": PASSWORD}


def guests():
    return User.objects.exclude(guest_of=None)


def door(table):
    return f"/join/{table.campaign.invitation}/"


def phone_link(table, guest):
    page = table.gm.get(f"{table.url}guests/{guest.memberships.get().pk}/link/")
    return shown(page, "#link")


def test_a_guest_builds_in_their_campaign_and_nowhere_else(table):
    client, guest = join_as_guest(table)
    made = client.post(table.url + "characters/add/", {"name": "Nib"})
    nib = Builder(client, Character.objects.get(owner=guest))
    assert made.url.startswith(nib.url)
    nib.add("skills", "stealth")

    for path in ("/campaigns/new/", "/supplements/new/", "/supplements/core/copy/", "/import/"):
        assert client.post(path, {"name": "Mine"}).url == "/guest/account/"
    other = CampaignFactory()
    refused = [
        nib.post("duplicate/"),
        nib.edit("save-as-template/"),
        client.post(f"/join/{other.invitation}/"),
    ]
    assert all("you need an account" in answer.text for answer in refused)
    assert (guest.characters.count(), guest.memberships.count()) == (1, 1)
    assert not guest.supplements.exists()


def test_a_guest_is_called_to_roll_and_shares_the_journal(table):
    client, _ = join_as_guest(table)
    ulf = Builder(client, gms_character(table).record)
    client.post(offer_as_pregen(Builder(table.gm, ulf.record)) + "take/")
    ulf.record.refresh_from_db()
    ask(table)
    assert "asks Ulf to roll" in shown(calls(ulf), ".called button")
    assert "9 against 10" in shown(tap(ulf, **{"roll-dice": "2 3 4"}), "#result")

    write(table, table.gm, "Traitor", text="It is Ulf.")
    write(table, client, "Day one", text="We set out.")
    assert titles(table, client) == titles(table, table.player.client) == ["Day one"]


@pytest.mark.parametrize("event", ["members/{}/remove/", "delete/"])
def test_a_guest_who_has_lost_the_campaign_is_told_and_keeps_their_character(table, event):
    client, guest = join_as_guest(table)
    ulf = gms_character(table)
    client.post(offer_as_pregen(ulf) + "take/")
    assert not select(client.get("/"), "#no-campaign")

    table.gm.post(table.url + event.format(guest.memberships.get().pk))
    assert "no longer in the campaign" in shown(client.get("/"), "#no-campaign")
    assert client.get(table.url + "journal/").status_code == 404
    assert client.get(ulf.url).status_code == 200
    client.post("/guest/account/", {"username": "anita", **PASSWORDS})
    assert client.post(f"/join/{CampaignFactory().invitation}/").status_code == 302
    assert guest.memberships.count() == 1


def test_a_new_route_is_closed_to_guests():
    assert not is_open_to_guests("libraries/new/", "libraries:create")


def test_a_name_that_is_taken_gets_a_number(table):
    UserFactory(username="ana")
    names = [join_as_guest(table, name)[1].username for name in ("Ana", " Ana ", "José  Luis")]
    assert names == ["Ana 2", "Ana 3", "José Luis"]


@pytest.mark.parametrize("name", ["", "…", "A\u202ena", "x" * 41])
def test_a_bad_name_is_refused_beside_its_field(table, name):
    answer = Client().post(door(table) + "guest/", {"name": name})
    assert (answer.status_code, len(select(answer, "#as-guest .refusal"))) == (422, 1)
    assert not guests()


def test_a_lost_reply_makes_no_second_guest(table):
    client = Client()
    sent = form_values(client.get(door(table)), "#as-guest") | {"name": "Ana"}
    cookies = deepcopy(client.cookies)
    client.post(door(table) + "guest/", sent)
    client.cookies = cookies
    assert client.post(door(table) + "guest/", sent, follow=True).status_code == 200
    assert client.session["_auth_user_id"] == str(guests().get().pk)


def test_a_gm_turns_guests_off_and_those_who_are_in_stay(table):
    client, _ = join_as_guest(table)
    table.gm.post(table.url + "guests/")
    assert not select(Client().get(door(table)), "#as-guest")
    late = Client().post(door(table) + "guest/", {"name": "Bo"})
    assert "doesn't let guests in" in shown(late, ".refusal")
    assert client.get(table.url).status_code == 200
    table.gm.post(table.url + "guests/", {"on": ""})
    join_as_guest(table, "Bo")


def test_no_guest_comes_by_a_revoked_invitation_or_a_disabled_gms(table):
    url = door(table) + "guest/"
    User.objects.filter(pk=table.gm_member.user_id).update(is_active=False)
    assert Client().post(url, {"name": "Bo"}).status_code == 422
    User.objects.update(is_active=True)
    table.gm.post(table.url + "invitation/")
    assert Client().post(url, {"name": "Bo"}).status_code == 404
    assert not guests()


def test_a_link_logs_a_new_phone_in_once(table):
    _, guest = join_as_guest(table)
    link, phone = phone_link(table, guest), Client()
    assert "Continue as Ana" in Client().get(link).text
    assert "is logged in as" in table.gm.post(link).text
    assert phone.post(link).url == table.url
    assert phone.session["_auth_user_id"] == str(guest.pk)
    assert Client().post(link).status_code == 404


def test_a_gm_has_no_link_to_an_account(table):
    client, guest = join_as_guest(table)
    link = phone_link(table, guest)
    client.post("/guest/account/", {"username": "Ana", **PASSWORDS})
    assert Client().post(link).status_code == 404
    for member in table.campaign.memberships.all():
        assert table.gm.get(f"{table.url}guests/{member.pk}/link/").status_code == 404


def test_a_guest_becomes_an_account_and_keeps_everything(table):
    client, guest = join_as_guest(table)
    ulf = gms_character(table)
    client.post(offer_as_pregen(ulf) + "take/")
    taken = client.post(
        "/guest/account/", {"username": table.gm_member.user.username.upper(), **PASSWORDS}
    )
    assert "Somebody has that username" in shown(taken, ".refusal")

    client.post("/guest/account/", {"username": "anita", **PASSWORDS})
    assert client.get("/campaigns/new/").status_code == 200
    laptop = Client()
    laptop.post("/accounts/log-in/", {"username": "Anita", "password": PASSWORD})
    assert laptop.session["_auth_user_id"] == str(guest.pk)
    assert "Passed to anita" in laptop.get(ulf.url + "history/").text
