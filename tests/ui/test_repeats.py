"""A request that is sent twice is done once."""

import re
import sqlite3
from datetime import timedelta
from pathlib import Path

import pytest
from django.conf import settings
from django.db import OperationalError
from django.utils import timezone

from charsheet.accounts.forms import SignUpForm
from charsheet.accounts.models import User
from charsheet.characters import store
from charsheet.characters.store import history
from charsheet.core import idempotency
from charsheet.core.models import Receipt
from charsheet.play.models import LogEntry
from tests.factories import PASSWORD, UserFactory
from tests.pages import HTMX, form_values, select, shown, texts


def test_every_form_counts_once_but_those_that_save_a_field():
    templates = Path(settings.TEMPLATES[0]["DIRS"][0]).rglob("*.html")
    forms = [
        f for each in templates for f in re.findall(r"<form.*?</form>", each.read_text(), re.S)
    ]
    posting = [form for form in forms if re.search("csrf_(token|input)", form)]
    repeatable = re.compile(r"<form[^>]*(autosaves|set_language)")
    once = re.compile(r"{% once %}|{{ once\(\) }}")
    assert len(posting) > 30
    assert [
        form for form in posting if bool(once.search(form)) == bool(repeatable.match(form))
    ] == []


def test_a_repeated_sign_up_gets_the_first_ones_login(db, client):
    values = form_values(client.get("/accounts/sign-up/"), "main form")
    values |= {"username": "bruna", "password1": PASSWORD, "password2": PASSWORD}
    client.post("/accounts/sign-up/", values)
    # The second tap made the browser drop the first answer.
    client.cookies.clear()
    again = client.post("/accounts/sign-up/", values, follow=True)
    assert (again.redirect_chain, User.objects.count()) == ([("/", 302)], 1)


def test_a_name_that_is_taken_while_the_password_is_hashed_is_explained(db, client, monkeypatch):
    hashed = SignUpForm.set_password_and_save

    def meanwhile(*arguments, **options):
        UserFactory(username="Bruna")
        return hashed(*arguments, **options)

    monkeypatch.setattr(SignUpForm, "set_password_and_save", meanwhile)
    values = {"username": "bruna", "password1": PASSWORD, "password2": PASSWORD, "units": "metric"}
    assert "already exists" in client.post("/accounts/sign-up/", values).text


def test_a_repeat_is_shown_its_page_as_it_is_now_and_a_new_key_counts(builder):
    url, headers = builder.url + "play/injure/", HTMX | {"HX-Current-URL": builder.url + "play/"}
    answers = [
        builder.client.post(url, {"damage": 3, "request_key": key}, headers=headers, follow=True)
        for key in ("a", "a", "b", "a")
    ]
    assert [shown(each, "#level-pool-hp") for each in answers] == ["7", "7", "4", "4"]


def test_a_repeat_is_not_sent_to_another_site(builder):
    builder.post("play/injure/", damage="3", request_key="a")
    headers = {"Referer": "https://elsewhere.example/"}
    again = builder.client.post(builder.url + "play/injure/", {"request_key": "a"}, headers=headers)
    assert again.url == "/"


def test_one_users_key_is_nothing_to_another(table):
    for each in (table.player, table.as_gm):
        each.post("play/injure/", damage="3", request_key="a")
    assert table.player.sheet.attributes["hp"].current.value == 4


def test_a_failure_keeps_neither_the_effect_nor_the_key(builder, monkeypatch):
    monkeypatch.setattr(history, "record", lambda *_: 1 / 0)
    with pytest.raises(ZeroDivisionError):
        builder.post("play/injure/", damage="3", request_key="a")
    monkeypatch.undo()
    assert shown(builder.post("play/injure/", damage="3", request_key="a"), "#level-pool-hp") == "7"


def test_a_key_outlasts_a_week_and_any_number_of_others(db):
    for digest, days in (("week", 8), ("old", 31)):
        Receipt.objects.create(key=digest)
        Receipt.objects.filter(key=digest).update(made_at=timezone.now() - timedelta(days=days))
    for number in range(200):
        with idempotency.use_key(idempotency.RequestKey(f"{number:04x}")), idempotency.atomic():
            pass
    assert list(Receipt.objects.filter(key__in=["week", "old"])) == [Receipt(key="week")]


def test_a_sign_up_with_a_taken_name_and_another_password_logs_nobody_in(db, client):
    UserFactory(username="bruna")
    other = "four dice over"
    values = {"username": "bruna", "password1": other, "password2": other, "units": "metric"}
    assert "already exists" in client.post("/accounts/sign-up/", values).text
    assert client.get("/").status_code == 302


def test_a_program_that_sends_no_key_is_obeyed_every_time(builder):
    answers = [builder.post("play/injure/", damage="3") for _ in range(2)]
    assert [shown(each, "#level-pool-hp") for each in answers] == ["7", "4"]


def test_a_tap_that_was_refused_may_be_tried_again(builder):
    assert builder.post("play/heal/", amount="1", request_key="a").status_code == 422
    builder.post("play/injure/", damage="3")
    assert shown(builder.post("play/heal/", amount="1", request_key="a"), "#level-pool-hp") == "8"


def test_a_roll_without_javascript_redirects_so_that_a_reload_rolls_nothing(builder):
    url = builder.url + "play/roll/attributes/dx/"
    values = form_values(builder.client.get(url)) | {"roll-dice": "3 4 5", "roll-modifier": "2"}
    result = builder.client.post(url, values).url
    pages = [builder.client.get(result) for _ in range(2)]
    assert all("12 against 12" in shown(page, "#result") for page in pages)
    assert form_values(pages[0])["roll-dice"] == ""
    assert (form_values(pages[0])["roll-modifier"], LogEntry.objects.count()) == ("2", 1)


def test_a_roll_whose_reply_was_lost_leads_to_its_result(builder):
    url = builder.url + "play/roll/attributes/dx/"
    values = form_values(builder.client.get(url)) | {"roll-dice": "3 4 5", "request_key": "k"}
    _, repeat = (builder.client.post(url, values, headers=HTMX) for _ in range(2))
    assert "12 against 10" in shown(builder.client.get(repeat["HX-Redirect"]), "#result")
    assert LogEntry.objects.count() == 1


def test_removing_a_row_says_what_went_and_offers_to_undo_just_that(builder):
    key = builder.add("skills", "stealth")
    page = builder.post(f"skills/{key}/remove/")
    assert texts(page, ".notice") == ["Removed Stealth DX-1, -1 Undo"]
    builder.post("attributes/st/step/", steps="1")
    builder.client.post(select(page, ".notice button")[0].attributes["formaction"], headers=HTMX)
    assert (list(builder.sheet.skills), builder.sheet.attributes["st"].value) == ([key], 11)


@pytest.fixture
def locked_out(tmp_path, monkeypatch):
    """Taking a character's lock fails as SQLite does while another program holds the database."""
    holder, waiter = (sqlite3.connect(tmp_path / "site", timeout=0) for _ in range(2))
    holder.execute("BEGIN IMMEDIATE")

    def wait_in_vain(pks):
        try:
            waiter.execute("BEGIN IMMEDIATE")
        except sqlite3.OperationalError as error:
            raise OperationalError(*error.args) from error

    monkeypatch.setattr(store, "lock", wait_in_vain)
    yield
    holder.close()


def test_a_busy_database_says_not_saved_and_try_again(builder, locked_out):
    answer = builder.post("attributes/st/step/", steps="1")
    assert answer.status_code == 503
    assert texts(answer, "h1, h1 + p") == ["Not saved", "The site is busy. Try again in a moment."]
