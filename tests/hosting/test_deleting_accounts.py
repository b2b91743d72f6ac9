import pytest

from charsheet.accounts import demo_logins
from charsheet.accounts.models import User
from charsheet.campaigns.models import Campaign
from charsheet.characters.models import Change, Character
from charsheet.supplements.models import Supplement
from tests.factories import PASSWORD, CharacterFactory, MembershipFactory, UserFactory
from tests.pages import form_values, shown, texts
from tests.play.fights import EncounterPage, npc
from tests.rules.fights import fighter
from tests.table import logged_in

URL = "/accounts/delete/"


def delete(client, **changes):
    form = form_values(client.get(URL)) | {"password": PASSWORD}
    return client.post(URL, form | changes)


def test_a_user_sees_what_goes_and_must_give_their_password(client, user, builder):
    MembershipFactory(user=user, is_gm=True)
    client.post("/supplements/modern/copy/")
    going = shown(client.get(URL), "#deleted")
    assert all(each in going for each in ("Bruna", "The Salt Road", "Modern", "Download all my"))
    assert shown(delete(client, password="wrong"), ".refusal") == "That is not your password."
    assert user.characters.exists()

    assert delete(client).url == "/accounts/log-in/"
    assert client.get("/").status_code == 302
    left = (
        User.objects,
        Character.objects,
        Campaign.objects,
        Supplement.objects.exclude(owner=None),
    )
    assert [each.count() for each in left] == [0] * 4


def test_a_campaign_outlives_its_only_gm_with_all_that_it_uses(table):
    gm, heir = table.gm_member.user, table.seat("Ana")
    table.player.post(f"items/{table.player.add('items', 'torch')}/give/", to="stash")
    table.as_gm.add("skills", "stealth")
    table.gm.post("/supplements/modern/copy/")
    table.gm.post("/supplements/core/copy/")
    allowed, private = gm.supplements.order_by("pk")
    table.campaign.supplements.add(allowed)
    fight = EncounterPage(table, table.player, npc(table, fighter()))
    fight.act(table.player.client, dice="16")
    sheet, log = table.player.sheet.character, texts(table.gm.get(table.url + "table/"), ".event")

    membership = heir.record.owner.memberships.get()
    assert delete(table.gm, **{f"gm_{table.campaign.pk}": membership.pk}).status_code == 302

    assert list(table.campaign.memberships.filter(is_gm=True)) == [membership]
    assert table.player.sheet.character == sheet
    assert "Added Stealth" in shown(table.player.get("history/"), "main")
    assert "Torch" in shown(heir.client.get(table.url + "stash/"), ".stashed")
    assert "Bandit" in shown(heir.client.get(fight.encounter.get_absolute_url()), "#order")
    assert texts(heir.client.get(table.url + "table/"), ".event") == log != []
    assert table.campaign.supplements.get(pk=allowed.pk).owner == heir.record.owner
    assert not Supplement.objects.filter(pk=private.pk).exists()


def test_a_gm_is_told_what_their_successor_will_see(table):
    assert "hidden journal entries" in shown(table.gm.get(URL), ".field.select .help")


def test_a_fight_and_its_log_outlive_a_player(table):
    name = table.player.record.owner.username
    fight = EncounterPage(table, table.player, npc(table, fighter()))
    fight.act(table.player.client, dice="16")
    before = table.gm.get(table.url + "table/")
    assert name in shown(before, "#log")
    delete(table.player.client)
    after = table.gm.get(table.url + "table/")
    assert texts(after, "#log .event") == texts(before, "#log .event")
    assert name not in shown(after, "#log")
    assert table.gm.get(fight.encounter.get_absolute_url()).status_code == 200


def test_no_history_keeps_the_name(table):
    second = MembershipFactory(campaign=table.campaign, is_gm=True, user__username="Zoraida")
    bandit = CharacterFactory(owner=table.gm_member.user, campaign=table.campaign, npc=True)
    table.gm.post(table.url + "leave/")
    assert "Zoraida" in str(list(Change.objects.values("differences")))
    delete(logged_in(second.user))
    history = shown(table.player.client.get(bandit.get_absolute_url() + "history/"), "main")
    assert ("Zoraida" in history, "a deleted account" in history) == (False, True)


def test_somebody_with_no_password_is_not_asked_for_one(db):
    user = User.objects.create_user("guest")
    assert logged_in(user).post(URL).status_code == 302
    assert not User.objects.exists()


@pytest.mark.parametrize(
    ("kind", "reason"), [("is_demo", "are shared"), ("is_superuser", "needs an admin")]
)
def test_the_demo_and_the_last_admin_stay(db, kind, reason):
    demo_logins.allow()
    user, _ = UserFactory(**{kind: True}), UserFactory()
    assert reason in shown(logged_in(user).post(URL, {"password": PASSWORD}), "main [role=alert]")
    assert User.objects.count() == 2
