"""A supplement's page: sorting, searching, and adding to a character."""

import pytest

from charsheet.supplements.models import Entry
from tests.pages import select, shown, texts

ORDER = ["Easy", "Average", "Hard", "Very Hard"]


@pytest.mark.parametrize(
    ("slug", "shelf", "order", "column", "key"),
    [
        ("medieval", "armor", "-protection", 2, lambda cell: -int(cell)),
        ("medieval", "weapon", "price", 5, lambda cell: float(cell[1:].replace(",", ""))),
        ("core", "skills", "difficulty", 3, ORDER.index),
        ("core", "traits", "points", 2, lambda cell: int(cell.replace("−", "-"))),
        (
            "magic",
            "spells",
            "casting_cost",
            3,
            lambda cell: int(cell[0]) if cell[0].isdigit() else 99,
        ),
    ],
)
def test_each_kind_sorts_by_its_columns(client, user, slug, shelf, order, column, key):
    page = client.get(f"/supplements/{slug}/", {"shelf": shelf, "order": order})
    cells = list(map(key, texts(page, f".listed > :first-child > :nth-child({column})")))
    assert cells == sorted(cells)
    assert cells[0] < cells[-1]
    (back,) = select(page, "[aria-sort] a")
    assert f"order={('-' + order).removeprefix('--')}" in back.attributes["href"]


def test_a_search_goes_to_the_kind_that_has_its_matches(client, user):
    page = client.get("/supplements/medieval/", {"shelf": "weapon", "q": "gambes", "order": "x"})
    assert (texts(page, ".tabs a"), texts(page, ".listed .label")) == (["Armor 1"], ["Gambeson"])


def add_url(key, **more):
    return f"/characters/add/{Entry.objects.get(key=key, **more).pk}/"


def test_adding_to_a_character(client, builder):
    data = {"character": builder.record.pk, "row-specialization": "Rifle"}
    assert "is added to" in shown(client.post(add_url("guns"), data), ".notice")
    (line,) = builder.sheet.skills.values()
    assert (line.name.en, line.row.source) == ("Guns (Rifle)", "core")
    assert select(client.post(add_url("guns"), data), ".refusal")


def test_only_characters_that_may_draw_on_the_supplement_are_offered(table):
    client = table.player.client
    client.post("/supplements/magic/copy/")
    own, other = add_url("cinder-dart", supplement__digest=""), table.seat("Other")
    assert "must allow" in shown(client.get(own), ".empty")
    assert other.client.get(own).status_code == 404
    assert texts(client.get(add_url("stealth")), "#id_character option") == ["Bruna"]
    client.post(own, {"character": table.player.record.pk})
    client.post(add_url("stealth"), {"character": other.record.pk})
    assert not table.player.sheet.skills
    assert not other.sheet.skills
