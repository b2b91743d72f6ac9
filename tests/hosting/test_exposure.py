"""A site that strangers can reach."""

import re
from io import BytesIO
from zipfile import ZipFile

import pytest
from django.db import DatabaseError
from django.test import Client

from charsheet import environment
from charsheet.accounts import demo_logins, signup_links
from charsheet.accounts.models import User
from charsheet.core import quotas
from charsheet.formats.character_file import read_character
from charsheet.formats.supplement_file import read_supplement
from tests.accounts.test_accounts import sign_up
from tests.factories import PASSWORD, UserFactory
from tests.hosting.visitors import QUICK_HASHES, Visitor
from tests.pages import HTMX, select, shown
from tests.play.fights import EncounterPage, npc
from tests.rules.fights import fighter
from tests.servers import manage, serving
from tests.test_access import ROUTES

HTTPS = {"CHARSHEET_URL": "https://sheets.example.org"}
PROXIED = {"Host": "sheets.example.org", "X-Forwarded-Proto": "https"}


def test_with_https_on_the_deployment_check_is_clean(tmp_path):
    result = manage(tmp_path, "check", "--deploy", "--fail-level", "WARNING", **HTTPS)
    assert "no issues (2 silenced)" in result.stdout


def test_behind_a_proxy(tmp_path):
    with serving(tmp_path, **HTTPS, **QUICK_HASHES) as server:
        direct, proxy = Visitor(server.url), Visitor(server.url, **PROXIED)
        assert direct.get("/rules/").headers["Location"] == "https://sheets.example.org/rules/"
        assert direct.get("/health/").text == "ok\n"
        page = proxy.get("/accounts/log-in/")
        assert page.headers["Strict-Transport-Security"] == "max-age=15552000"
        assert "Secure" in page.headers["Set-Cookie"]

        def log_in(address, origin="https://sheets.example.org"):
            token = "x" * 32
            headers = {"Origin": origin, "Cookie": f"csrftoken={token}", "X-Forwarded-For": address}
            form = {"username": "ines", "password": "wrong", "csrfmiddlewaretoken": token}
            return proxy.client.post("/accounts/log-in/", data=form, headers=headers).status_code

        assert log_in("192.0.2.1", origin="https://elsewhere.example") == 403
        assert [log_in("192.0.2.1") for _ in range(5)][-2:] == [200, 429]
        assert log_in("192.0.2.2") == 200


@pytest.mark.parametrize(("proxy", "status"), [("192.0.2.0/24", 301), ("::1, 127.0.0.0/8", 200)])
def test_only_the_proxy_is_believed(tmp_path, proxy, status):
    with serving(tmp_path, CHARSHEET_PROXY=proxy, **HTTPS) as server:
        assert Visitor(server.url, **PROXIED).get("/rules/").status_code == status


def test_on_every_interface_it_answers_to_each_address_that_it_prints(tmp_path):
    with serving(tmp_path, "--host", "0.0.0.0", **QUICK_HASHES) as server:
        loopback = server.url.replace("localhost", "127.0.0.1")
        for number, host in enumerate(re.findall(r"http://(\S+)/", server.output)):
            phone = Visitor(loopback, Host=host, Origin=f"http://{host}").sign_up(f"user{number}")
            assert phone.create().startswith("/characters/")


@pytest.mark.parametrize(
    "wrong",
    [
        {"DATABASE_URL": "mysql://db"},
        {"CHARSHEET_URL": "example.org"},
        {"CHARSHEET_SIGN_UP": "no"},
        {"CHARSHEET_PROXY": "nginx"},
    ],
)
def test_a_wrong_setting_is_named(tmp_path, wrong):
    assert manage(tmp_path, "check", **wrong).stderr.startswith(f"{next(iter(wrong))} must")


@pytest.mark.slow
def test_prepare_says_where_its_link_lacks_an_address(tmp_path):
    told = manage(tmp_path, "prepare", CHARSHEET_SIGN_UP="invitation").stdout
    assert "Sign up at <the site's address>/accounts/sign-up/?pass=" in told


@pytest.mark.slow
def test_the_host_invites_and_resets_a_password(tmp_path):
    closed = {"CHARSHEET_SIGN_UP": "invitation", **QUICK_HASHES}
    with serving(tmp_path, **closed) as server:
        assert Visitor(server.url).get("/accounts/sign-up/").status_code == 403
        Visitor(server.url).sign_up("first", re.search(r"Sign up at (\S+)", server.output)[1])
        Visitor(server.url).sign_up("Ines", manage(tmp_path, "invite").stdout.split()[-1])

        visitor = Visitor(server.url)
        assert [visitor.log_in(password="wrong").status_code for _ in range(5)][-1] == 429
        manage(tmp_path, "changepassword", "INES", input="four dice over\n" * 2, **closed)
        assert visitor.log_in(password="four dice over").status_code == 302


def test_a_campaigns_invitation_lets_a_player_sign_up_for_an_hour(table, settings, monkeypatch):
    settings.SIGN_UP_IS_OPEN = False
    client, invitation = Client(), f"/join/{table.campaign.invitation}/"
    link = select(client.get(invitation), "main a[href*=sign-up]")[0].attributes["href"]
    for forged in ("/accounts/sign-up/", link[:-2], f"/accounts/sign-up/?next={invitation}"):
        assert sign_up(client, forged).status_code == 403
    assert sign_up(client, link).redirect_chain == [(invitation, 302)]
    later = signup_links.time.time() + 3601
    monkeypatch.setattr(signup_links.time, "time", lambda: later)
    assert sign_up(Client(), link, username="late").status_code == 403


@pytest.mark.parametrize("ending", ["revoked", "renewed", "its GM is disabled", "the demo is over"])
def test_an_invitation_that_ends_stops_a_sign_up_page_that_is_open(table, settings, ending):
    settings.SIGN_UP_IS_OPEN = False
    page = Client().get(f"/join/{table.campaign.invitation}/")
    link = select(page, "a[href*='sign-up']")[0].attributes["href"]
    assert Client().get(link).status_code == 200
    gm = User.objects.filter(pk=table.gm_member.user_id)
    demo_logins.forbid()
    {
        "revoked": lambda: table.gm.post(table.url + "invitation/"),
        "renewed": lambda: table.gm.post(table.url + "invitation/", {"open": ""}),
        "its GM is disabled": lambda: gm.update(is_active=False),
        "the demo is over": lambda: gm.update(is_demo=True),
    }[ending]()
    assert sign_up(Client(), link).status_code == 403
    assert not User.objects.filter(username="inés").exists()


@pytest.mark.parametrize(
    ("address", "chosen", "is_open"),
    [("", "", True), ("https://a.example", "", False), ("https://a.example", "open", True)],
)
def test_a_public_site_is_by_invitation_unless_it_is_opened(monkeypatch, address, chosen, is_open):
    monkeypatch.setenv("CHARSHEET_URL", address)
    monkeypatch.setenv("CHARSHEET_SIGN_UP", chosen)
    assert environment.sign_up_is_open() == is_open


def test_five_wrong_passwords_lock_out_that_name_from_that_address(client, db):
    def log_in(username, password, address="192.0.2.1"):
        form = {"username": username, "password": password}
        return Client().post("/accounts/log-in/", form, REMOTE_ADDR=address)

    UserFactory(username="ines")
    other = UserFactory()
    for spelling in ("ines", "Ines", "INES", "iNes", "inEs"):
        log_in(spelling, "wrong")
    locked = log_in("ines", PASSWORD)
    assert (locked.status_code, shown(locked, "h1")) == (429, "Too many wrong passwords")
    assert log_in(other.username, PASSWORD).status_code == 302
    assert log_in("ines", PASSWORD, "192.0.2.2").status_code == 302


def test_every_route_refuses_a_write_without_its_token(table):
    client = Client(enforce_csrf_checks=True)
    client.force_login(table.gm_member.user)
    for route in ROUTES.values():
        path = re.sub(r"<.*?>", "1", route.replace("<section:section>", "skills"))
        # The API takes no cookie, so another site can't make a browser write to it.
        refusals = (401, 405) if route.startswith("api/") else ()
        assert client.post(f"/{path}").status_code in (*refusals, 403), route


def test_every_page_carries_the_strict_policy(builder):
    policy = builder.get()["Content-Security-Policy"]
    assert ("default-src 'self'" in policy, "unsafe" in policy) == (True, False)


def test_health_says_when_the_database_is_gone(client, db, monkeypatch):
    def fail():
        raise DatabaseError

    assert client.get("/health/").status_code == 200
    monkeypatch.setattr(User.objects, "exists", fail)
    assert client.get("/health/").status_code == 503


@pytest.mark.parametrize(
    "path", ["/armory/?q=a%00", "/characters/1/skills/a%00/", f"/characters/{'9' * 30}/?seen=1"]
)
def test_what_no_database_can_look_up_is_not_found(client, user, path):
    assert shown(client.get(path), "h1") == "Nothing here"


def test_a_list_at_its_limit_says_so(builder, monkeypatch):
    monkeypatch.setattr(quotas, "CHARACTERS_OF_A_USER", 1)
    form = {"name": "Another", "starting_points": 100}
    response = builder.client.post("/characters/new/", form, headers=HTMX)
    assert (response.status_code, builder.record.owner.characters.count()) == (422, 1)
    assert shown(response, "[role=alert]") == "There are already 1 of those, which is the limit."


def test_a_user_downloads_all_of_their_data_and_nobody_elses(table):
    table.seat("Inés")
    table.gm.post(table.url + "notes/", {"notes": "The ferryman lies", "seen": "e3b0c44298fc1c14"})
    table.player.add("skills", "stealth")
    table.player.client.post("/supplements/modern/copy/")
    EncounterPage(table, table.player, npc(table, fighter())).act(table.player.client, dice="16")

    def files_of(client):
        archive = ZipFile(BytesIO(b"".join(client.get("/accounts/data.zip").streaming_content)))
        return {re.sub(r"\d+ ", "", name): archive.read(name) for name in archive.namelist()}

    own, gms = files_of(table.player.client), files_of(table.gm)
    assert (
        read_character(own["characters/Bruna.json"]).character.build
        == table.player.sheet.character.build
    )
    assert b"Added Stealth" in own["history/Bruna.json"]
    assert b"16 against 10" in own["rolls.json"]
    (supplement,) = (content for name, content in own.items() if name.startswith("supplements/"))
    assert read_supplement(supplement).items
    assert [name for name in (*own, *gms) if name.startswith("characters/")] == [
        "characters/Bruna.json",
        "characters/Bandit.json",
    ]
    assert [b"ferryman" in files["campaigns.json"] for files in (own, gms)] == [False, True]


@pytest.mark.parametrize(
    "command", [["invite"], ["make_admin", "ines"], ["changepassword", "ines"]]
)
def test_a_command_in_the_wrong_folder_says_so(tmp_path, command):
    assert "There is no site here" in manage(tmp_path, *command).stderr
