from datetime import timedelta

import pytest
from django.contrib.auth.tokens import default_token_generator
from django.core.management import CommandError, call_command
from django.test import Client

from charsheet.accounts.models import User
from tests.accounts.test_accounts import sign_up
from tests.factories import PASSWORD, UserFactory
from tests.hosting.visitors import QUICK_HASHES, Visitor
from tests.pages import HTMX, select, shown, texts
from tests.servers import manage, serving
from tests.table import logged_in

NEW = {"new_password1": "four dice over", "new_password2": "four dice over"}


@pytest.fixture
def admin(db):
    return logged_in(UserFactory(username="marta", is_superuser=True))


def page_of(user):
    return f"/site/accounts/{user.pk}/"


def link_in(admin, path):
    return shown(admin.get(path, headers=HTMX), "#link").removeprefix("http://testserver")


def set_password(client, link):
    return client.post(client.get(link).get("Location", link), NEW)


def log_in(user, password):
    return Client().post("/accounts/log-in/", {"username": user.username, "password": password})


def test_the_admin_lists_accounts_and_opens_no_sheet_or_campaign(admin, table):
    assert select(admin.get("/"), ".masthead a[href='/site/']")
    assert len(texts(admin.get("/site/"), "#accounts b")) == 3
    assert texts(admin.get("/site/?q=MAR"), "#accounts b") == ["marta"]
    assert [admin.get(url).status_code for url in (table.url, table.player.url)] == [404, 404]
    warning = admin.get(page_of(table.player.record.owner) + "delete/")
    assert (texts(warning, ".facts dd"), "Bruna" in warning.text) == (["1", "0", "0"], False)


def test_a_gm_can_do_none_of_it(table):
    player = page_of(table.player.record.owner)
    for url in ("/site/", "/site/invite/", "/site/backup/", player + "password/"):
        assert table.gm.get(url).status_code == 404
    for url in ("/site/backup/", player + "active/", player + "admin/", player + "delete/"):
        assert table.gm.post(url, {"password": PASSWORD}).status_code == 404


@pytest.mark.parametrize("page", ["password/", "active/", "admin/", "delete/"])
def test_only_an_admin_acts_on_an_account(admin, table, page):
    url = page_of(table.player.record.owner) + page
    gm = logged_in(table.gm_member.user)
    assert {gm.get(url).status_code, gm.post(url).status_code} <= {404, 405}
    assert 404 not in {admin.get(url).status_code, admin.post(url).status_code}


def test_the_login_page_says_whom_to_ask(admin, client):
    assert shown(client.get("/accounts/log-in/"), "#whom-to-ask").endswith("admin: marta.")


def test_an_invitation_makes_one_account(admin, settings):
    settings.SIGN_UP_IS_OPEN = False
    assert select(admin.get("/site/invite/"), "svg.qr-code")
    link = link_in(admin, "/site/invite/")
    assert shown(sign_up(Client(), link), "h1") == "My characters"
    assert sign_up(Client(), link, username="second").status_code == 403


@pytest.mark.parametrize("password", [PASSWORD, None])
def test_a_link_sets_a_password_once_and_ends_the_other_logins(admin, password):
    user = User.objects.create_user("ines", password=password)
    old_phone, new_phone, late = logged_in(user), Client(), Client()
    assert [log_in(user, "wrong").status_code for _ in range(5)][-1] == 429
    link = link_in(admin, page_of(user) + "password/")
    form = late.get(link).url

    assert set_password(new_phone, link).url == "/"
    assert [each.get("/").status_code for each in (new_phone, old_phone)] == [200, 302]
    assert shown(late.post(form, NEW), "h1") == "This link no longer works"
    assert log_in(user, NEW["new_password1"]).status_code == 302


def test_a_link_lasts_a_day(admin, monkeypatch):
    link = link_in(admin, page_of(UserFactory()) + "password/")
    later = default_token_generator._now() + timedelta(hours=25)
    monkeypatch.setattr(default_token_generator, "_now", lambda: later)
    assert shown(set_password(Client(), link), "h1") == "This link no longer works"


def test_a_disabled_account_is_shut_out_at_once_and_keeps_its_data(admin, user, builder):
    link = link_in(admin, page_of(user) + "password/")
    admin.post(page_of(user) + "active/")
    assert (builder.get().status_code, log_in(user, PASSWORD).status_code) == (302, 200)
    assert shown(set_password(Client(), link), "h1") == "This link no longer works"
    admin.post(page_of(user) + "active/", {"on": ""})
    assert shown(logged_in(user).get(builder.url), "#name") == "Bruna"


def test_deleting_a_gm_leaves_the_campaign_to_the_first_member_who_can_log_in(admin, table):
    second = table.seat("Ana").record.owner
    admin.post(page_of(table.player.record.owner) + "active/")
    admin.post(page_of(table.gm_member.user) + "delete/")
    assert table.campaign.memberships.get(is_gm=True).user == second


def test_an_admin_makes_another_but_never_of_the_demo_and_cant_act_on_themselves(admin):
    marta, other, demo = User.objects.get(), UserFactory(), UserFactory(is_demo=True)
    assert admin.post(page_of(demo) + "admin/", {"on": ""}).status_code == 422
    for action in ("active/", "admin/", "delete/"):
        assert admin.post(page_of(marta) + action).status_code == 404
    admin.post(page_of(other) + "admin/", {"on": ""})
    logged_in(other).post(page_of(marta) + "admin/")
    assert (list(User.objects.admins()), admin.get("/site/").status_code) == ([other], 404)


def test_a_command_makes_an_admin(db):
    user = UserFactory(username="Íñigo")
    UserFactory(username="demo", is_demo=True)
    call_command("make_admin", "íñigo")
    for name, cause in (("demo", "no password of their own"), ("nobody", "no user called")):
        with pytest.raises(CommandError, match=cause):
            call_command("make_admin", name)
    assert list(User.objects.admins()) == [user]


@pytest.mark.slow
def test_a_downloaded_backup_restores_and_holds_no_login(tmp_path):
    with serving(tmp_path, **QUICK_HASHES) as server:
        admin = Visitor(server.url).sign_up()
        admin.create("Bruna")
        assert admin.post("/site/backup/", htmx=False, password="wrong").status_code == 422
        backup = admin.post("/site/backup/", htmx=False, password=PASSWORD).content
    assert admin.client.cookies["sessionid"].encode() not in backup
    (tmp_path / "file").write_bytes(backup)
    assert manage(tmp_path / "new", "restore", tmp_path / "file").returncode == 0
    code = "print(Character.objects.get().name)"
    assert manage(tmp_path / "new", "shell", "-v", "0", "-c", code).stdout == "Bruna\n"
