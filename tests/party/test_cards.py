"""The tabs of a campaign, its party's cards, and the home page."""

import pytest
from django.db import connection
from django.test import Client
from django.test.utils import CaptureQueriesContext

from charsheet.characters import store
from tests.pages import HTMX, form_values, select, shown, texts

POLL = {**HTMX, "HX-Trigger": "poll"}


def card_url(table, path):
    return f"{table.url}characters/{table.player.record.pk}/{path}"


def hp(table):
    return table.player.sheet.attributes["hp"].current.value


@pytest.mark.parametrize(
    ("path", "tab"),
    [("", "Party"), ("table/", "Table"), ("stash/", "Stash"), ("settings/", "Settings")],
)
def test_a_player_has_the_five_tabs_on_each_page(table, path, tab):
    page = table.player.client.get(table.url + path)
    assert texts(page, ".campaign-tabs a") == ["Party", "Table", "Journal", "Stash", "Settings"]
    assert shown(page, ".campaign-tabs [aria-current]") == tab


def test_only_a_gm_saves_the_settings(table):
    values = form_values(table.gm.get(table.url + "settings/"))
    assert table.player.client.post(table.url + "settings/", values).status_code == 404


def test_the_description_is_markdown_and_never_html(table):
    table.send("settings/", description="## House rules\n<b>No</b> elves & *dwarves*")
    page = table.player.client.get(table.url)
    assert shown(page, "#description :is(h2, h3, h4)") == "House rules"
    assert not select(page, "#description b")
    home = shown(table.gm.get("/"), ".campaign-card .help")
    assert home == "House rules <b>No</b> elves & dwarves"


def test_a_card_has_what_a_gm_must_remember(table):
    table.player.add("traits", "curious")
    page = table.gm.get(table.url)
    assert texts(page, ".at-hand dt") == ["Dodge", "Parry", "DR", "Per", "Will"]
    assert texts(page, ".at-hand dd") == ["8", "8", "0", "10", "10"]
    (roll,) = select(page, ".to-roll a")
    assert shown(table.gm.get(roll.attributes["href"]), ".odds b") == "12"


def test_a_fellow_sees_only_a_face_until_sheets_are_open(table):
    fellow, card = table.seat("Inés").client, f"#card-{table.player.record.pk}"
    assert select(table.gm.get(table.url), f"{card} .stepper")
    assert not select(fellow.get(table.url), f"{card} :is(.gauges, .at-hand, a)")
    table.send("settings/", open_sheets="on")
    assert texts(fellow.get(table.url), f"{card} .gauges strong") == ["10", "10"]
    assert not select(fellow.get(table.url), f"{card} :is(.stepper, .menu)")


def test_hp_is_changed_on_the_card(table):
    card = table.gm.post(card_url(table, "pools/hp/step/"), {"steps": "-1"}, headers=HTMX)
    assert (hp(table), texts(card, ".life input[name=value]")) == (9, ["9"])
    card = table.gm.post(card_url(table, "pools/hp/level/"), {"value": "lots"}, headers=HTMX)
    assert (card.status_code, len(select(card, ".refusal")), hp(table)) == (422, 1, 9)


def test_a_cached_card_carries_its_own_readers_csrf_token(table):
    table.gm.get(table.url)
    strict = Client(enforce_csrf_checks=True)
    strict.force_login(table.gm_member.user)
    values = form_values(strict.get(table.url), ".life form") | {"value": "4"}
    assert strict.post(card_url(table, "pools/hp/level/"), values).status_code == 302
    assert hp(table) == 4


@pytest.mark.parametrize("path", ["", "table/", "board/"])
def test_a_larger_party_takes_no_more_queries_and_no_sheets(table, monkeypatch, path):
    def queries():
        table.gm.get(table.url + path)
        with monkeypatch.context() as patch, CaptureQueriesContext(connection) as captured:
            patch.setattr(store.cache, "recall", lambda record: pytest.fail("Opened a sheet"))
            table.gm.get(table.url + path)
        return len(captured)

    for_one = queries()
    for name in "ABC":
        table.seat(name)
    assert queries() == for_one


@pytest.mark.parametrize("path", ["", "table/", "board/", "stash/"])
def test_the_open_page_of_a_removed_member_says_so(table, path):
    url = select(table.gm.get(table.url + path), "#poll")[0].attributes["hx-get"]
    table.gm_member.delete()
    type(table.campaign).objects.update_with_revision()
    answer = table.gm.get(url, headers=POLL)
    assert (shown(answer, "#closed h1"), answer["HX-Retarget"]) == (
        "This page is no longer open to you",
        "#main",
    )
    assert table.gm.get(table.url + path).status_code == 404
