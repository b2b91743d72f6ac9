from datetime import UTC, datetime, timedelta

import pytest
from django.db import connection
from django.test import Client
from django.test.utils import CaptureQueriesContext
from django.utils import timezone

from charsheet.accounts.models import User
from tests.factories import PASSWORD, UserFactory
from tests.pages import HTMX, select, shown, texts
from tests.table import logged_in

pytestmark = pytest.mark.django_db


def sign_up(client, url="/accounts/sign-up/", **changes):
    data = {"username": "inés", "password1": PASSWORD, "password2": PASSWORD, "units": "metric"}
    return client.post(url, data | changes, follow=True)


def test_signing_up_logs_in(client):
    assert shown(sign_up(client), "h1") == "My characters"


@pytest.mark.parametrize(("wanted", "reached"), [("/rules/", "/rules/"), ("//example.org/", "/")])
def test_signing_up_goes_on_to_a_page_of_this_site_only(client, wanted, reached):
    assert sign_up(client, f"/accounts/sign-up/?next={wanted}").redirect_chain == [(reached, 302)]


@pytest.mark.parametrize(("taken", "wanted"), [("ines", "Ines"), ("Íñigo", "íñigo")])
def test_a_name_is_taken_in_any_case(client, taken, wanted):
    UserFactory(username=taken)
    assert "already exists" in shown(sign_up(client, username=wanted), "#id_username_error")
    assert User.objects.count() == 1


def test_the_first_account_is_the_admin_and_the_demos_dont_count():
    UserFactory(is_demo=True)
    assert "will be its admin" in shown(Client().get("/accounts/sign-up/"), "main")
    for name in ("first", "second"):
        sign_up(Client(), username=name)
    assert [each.username for each in User.objects.admins()] == ["first"]


def test_an_invitation_to_the_demos_campaign_makes_no_admin(table, client):
    User.objects.update(is_demo=True)
    page = client.get(f"/join/{table.campaign.invitation}/")
    sign_up(client, select(page, "a[href*='sign-up']")[0].attributes["href"])
    assert not User.objects.get(username="inés").is_superuser


def test_a_weak_password_is_refused(client):
    assert "too short" in texts(sign_up(client, password1="x1", password2="x1"), ".refusal")[0]


def test_logging_in_forgives_a_capital_letter(client):
    UserFactory(username="íñigo")
    assert client.post("/accounts/log-in/", {"username": "Íñigo", "password": PASSWORD}).url == "/"


def test_a_wrong_password_is_told(client, user):
    response = client.post("/accounts/log-in/", {"username": user.username, "password": "no"})
    assert shown(response, ".refusal") == "The username or the password is wrong."


def test_changing_the_password_keeps_this_login_and_ends_the_others(client, user):
    other = logged_in(user)
    new = {"new_password1": "four dice over", "new_password2": "four dice over"}
    client.post("/accounts/password/", {"old_password": PASSWORD, **new})
    user.refresh_from_db()
    assert user.check_password("four dice over")
    assert client.get("/").status_code == 200
    assert other.get("/").status_code == 302


def test_a_login_lasts_ninety_days_from_its_last_use(client, user, monkeypatch):
    began = timezone.now()

    def visit(day):
        monkeypatch.setattr(timezone, "now", lambda: began + timedelta(days=day))
        return client.get("/")

    assert visit(89).cookies["sessionid"]["max-age"] == 90 * 24 * 60 * 60
    with CaptureQueriesContext(connection) as queries:
        visit(89.01)
    assert {each["sql"].split()[0] for each in queries} == {"SELECT"}
    assert [visit(day).status_code for day in (178, 269)] == [200, 302]


def test_after_logging_out_a_page_asks_to_log_in_and_htmx_gets_an_error(client, user):
    client.post("/accounts/log-out/")
    assert client.get("/").url == "/accounts/log-in/?next=/"
    assert client.get("/", headers=HTMX).status_code == 401


def test_units_are_each_users_own(client, builder):
    assert shown(builder.get(), "#lift") == "10 kg"
    client.post("/accounts/", {"units": "imperial"})
    assert shown(builder.get(), "#lift") == "20 lb"


def test_the_browser_chooses_the_language_until_the_user_does(client, user):
    spanish = {"Accept-Language": "es-AR,es;q=0.9"}
    assert shown(client.get("/", headers=spanish), "h1") == "Mis personajes"
    client.post("/language/", {"language": "en"})
    assert shown(client.get("/", headers=spanish), "h1") == "My characters"


def test_a_site_with_no_users_opens_on_sign_up(client, db, settings):
    assert client.get("/")["Location"] == "/accounts/sign-up/?next=/"
    settings.SIGN_UP_IS_OPEN = False
    assert client.get("/")["Location"] == "/accounts/log-in/?next=/"
    settings.SIGN_UP_IS_OPEN = True
    UserFactory()
    assert client.get("/")["Location"] == "/accounts/log-in/?next=/"


@pytest.mark.parametrize(
    ("zone", "time"),
    [
        ("America/Mexico_City", "2026-01-09 20:30 CST"),
        ("Europe/Madrid", "2026-01-10 03:30 CET"),
        ("Middle/Earth", "2026-01-10 02:30 UTC"),
        ("Europe", "2026-01-10 02:30 UTC"),
        ("../Madrid", "2026-01-10 02:30 UTC"),
    ],
)
def test_times_are_in_the_readers_zone(client, user, builder, zone, time):
    builder.add("skills", "stealth")
    user.actions.update(made_at=datetime(2026, 1, 10, 2, 30, tzinfo=UTC))
    client.cookies["zone"] = zone
    assert select(builder.get("history/"), "main time")[0].attributes["title"] == time
