"""What the server does for a phone: its icon, its keyboard, and its time without a network."""

import json
from pathlib import Path

import pytest
from django.contrib.staticfiles import finders
from PIL import Image

from charsheet.play.display.real_dice import ODDS_BY_LEVEL
from tests.pages import select


def test_a_page_names_a_manifest_whose_icons_are_the_size_that_it_says(db, client):
    page = client.get("/rules/")
    files = {
        link.attributes["rel"]: finders.find(link.attributes["href"].removeprefix("/static/"))
        for link in select(page, "link[rel=manifest], link[rel=apple-touch-icon]")
    }
    manifest = json.loads(Path(files["manifest"]).read_bytes())
    assert (manifest["display"], manifest["start_url"]) == ("standalone", "/")
    icons = {icon["sizes"]: finders.find(icon["src"]) for icon in manifest["icons"]}
    icons["180x180"] = files["apple-touch-icon"]
    assert {sizes: Image.open(path).size for sizes, path in icons.items()} == {
        "180x180": (180, 180),
        "192x192": (192, 192),
        "512x512": (512, 512),
    }


@pytest.mark.parametrize(
    ("path", "field"), [("", "#level-st"), ("", "#money"), ("play/", "#level-pool-hp")]
)
def test_a_figure_that_may_be_negative_has_a_keyboard_with_a_minus(builder, path, field):
    (found,) = select(builder.get(path), field)
    assert found.attributes.get("inputmode", "text") == "text"


@pytest.mark.parametrize(
    ("level", "throws", "critical", "fumble"),
    [(3, 4, 4, 13), (6, 20, 4, 16), (10, 108, 4, 17), (15, 206, 5, 17), (16, 212, 6, 18)],
)
def test_the_odds_for_real_dice(level, throws, critical, fumble):
    (odds,) = (each for each in ODDS_BY_LEVEL if each.level == level)
    assert (odds.chance * 216, *odds[2:]) == (throws, critical, fumble)


def test_a_change_from_one_users_page_is_not_made_under_anothers_login(builder, client, user):
    url = f"{builder.record.get_absolute_url()}attributes/st/step/"
    answer = client.post(url, {"steps": 1}, headers={"Page-User": str(user.pk + 1)})
    assert (answer.status_code, builder.sheet.attributes["st"].value) == (401, 10)
    client.post(url, {"steps": 1}, headers={"Page-User": str(user.pk)})
    assert builder.sheet.attributes["st"].value == 11


def test_a_script_is_told_where_a_plain_form_leads_and_so_is_its_retry(builder, client):
    url = f"{builder.record.get_absolute_url()}duplicate/"
    first, again = (
        client.post(url, {"request_key": "1"}, headers={"Plain-Form": "true"}) for _ in range(2)
    )
    assert (first.status_code, again.status_code) == (204, 204)
    assert first["Location"] == again["Location"] != builder.record.get_absolute_url()
