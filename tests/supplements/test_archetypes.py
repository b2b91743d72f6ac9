"""The bundled archetypes, as the New character page makes them."""

import json
from functools import partial

import pytest
from django.conf import settings
from django.db.models import Q

from charsheet.characters import store
from charsheet.characters.models import Character
from charsheet.characters.services.catalogues import Copies
from charsheet.characters.services.templates import save_as_template
from charsheet.party.display.audit import overridden_choices, unusual_entries
from charsheet.supplements.models import Entry, Supplement
from rules.core.text import Text
from rules.sheet.checklist import checklist
from tests.pages import HTMX, Builder, form_values, select, texts

ARCHETYPES = [
    (path.parent.name, each["id"])
    for path in sorted(settings.BUNDLED_SUPPLEMENTS.glob("*/archetypes.json"))
    for each in json.loads(path.read_text())
]


def archetype(setting, id):
    return Entry.objects.get(supplement__slug=setting, kind="templates", key=id)


def create(client, entry, url="/characters/new/", **fields):
    answer = client.post(url, {"name": "Bruna", "archetype": entry.pk, **fields})
    assert answer.status_code == 302, texts(answer, ".refusal")
    return store.open_sheet(Q(), Character.objects.latest("pk").pk)


def test_each_setting_has_six():
    for setting in ("medieval", "modern", "science-fiction"):
        assert sum(each == setting for each, _ in ARCHETYPES) == 6


@pytest.mark.parametrize(("setting", "id"), ARCHETYPES)
def test_it_is_ready_to_play_at_100_and_at_150_points(client, user, setting, id):
    for points in (100, 150):
        record, sheet = create(client, archetype(setting, id), starting_points=points)
        assert (sheet.points.spent, sheet.problems, checklist(sheet)) == (points, (), [])
        assert any(line.hands and line.item.kind == "weapon" for line in sheet.items.values())
    assert unusual_entries(sheet, record.owner) + overridden_choices(sheet) == []
    assert Copies.on(record.owner_id, record, sheet.character).updates == []


@pytest.mark.parametrize("limit", [0, 12])
@pytest.mark.parametrize("id", ["scout", "knight"])
def test_suggest_keeps_within_a_campaigns_limits(table, id, limit):
    caps = {"disadvantage_limit": limit, "attribute_cap": 13, "skill_cap": 14}
    table.send("settings/", starting_points=200, **caps)
    url = f"{table.url}characters/add/"
    _, sheet = create(table.player.client, archetype("medieval", id), url)
    assert (sheet.points.spent, sheet.problems) == (200, ())
    assert -sheet.points.categories["disadvantages"].value == limit // 5 * 5


def test_to_allow_a_setting_is_to_allow_its_archetypes(table):
    table.campaign.supplements.set([Supplement.objects.get(slug="medieval")])
    url = f"{table.url}characters/add/"
    record, sheet = create(table.player.client, archetype("medieval", "scout"), url)
    assert sheet.problems == ()
    assert unusual_entries(sheet, record.owner) == []

    soldier = {"name": "Ray", "archetype": archetype("modern", "soldier").pk}
    assert table.player.client.post(url, soldier).status_code == 422
    assert not Character.objects.filter(name="Ray")


def test_undo_asks_before_it_leaves_the_blank_sheet(client, user):
    record, _ = create(client, archetype("medieval", "scout"), starting_points=150)
    builder = Builder(client, record)
    (button,) = select(builder.post("undo/"), ".refusal button")
    assert builder.sheet.points.spent == 150
    client.post(button.attributes["formaction"], headers=HTMX)
    assert (builder.sheet.points.spent, builder.sheet.rows) == (0, {})


def test_its_details_can_be_chosen_by_hand(client, user):
    scout = archetype("medieval", "scout")
    fields = {"name": "Bruna", "starting_points": 150, "archetype": scout.pk, "by_hand": ""}
    url = client.post("/characters/new/", fields)["Location"]
    first = client.get(url)
    last = client.post(url, {**form_values(first), "do": "suggest_all"}, headers=HTMX)
    assert texts(last, "#standing b") == ["150 → 0"]

    kept = {**form_values(last), "do": "count"}
    del kept["spends_the_rest"]
    assert texts(client.post(url, kept, headers=HTMX), "#standing b") == ["150 → 65"]


def test_the_page_opens_on_the_last_setting(client, user):
    assert "Scout" in texts(client.get("/characters/new/"), ".archetype .title")
    create(client, archetype("modern", "soldier"), starting_points=100)
    assert "Soldier" in texts(client.get("/characters/new/"), ".archetype .title")


def test_as_a_page_it_links_to_the_other_settings(client, user):
    page = client.get("/characters/new/?setting=modern")
    assert texts(page, "#settings a") == ["Medieval", "Science Fiction", "Magic"]
    assert form_values(page)["setting"] == "modern"


def test_one_that_is_over_the_budget_is_refused_with_its_cost(client, user):
    """The scout's choices come to 85 points, before the rest is spent."""
    fields = {"name": "Bruna", "archetype": archetype("medieval", "scout").pk}
    answer = client.post("/characters/new/", {**fields, "starting_points": 84})
    assert "Scout costs 85 points" in texts(answer, ".refusal")[0]
    assert not Character.objects.exists()
    create(client, archetype("medieval", "scout"), starting_points=85)


def test_whole_characters_come_before_a_supplements_other_templates(client, user):
    record, _ = create(client, archetype("medieval", "scout"), starting_points=100)
    save = partial(save_as_template, user=user, pk=record.pk)
    shelf = save(name=Text("Lens"), into=Text("Ours"), archetype=False).supplement
    save(name=Text("Ranger"), into=shelf, archetype=True)
    page = client.get(f"/characters/new/?setting={shelf.slug}")
    assert texts(page, ".archetype .title")[:2] == ["Ranger", "Lens"]


@pytest.mark.parametrize("points", [100, 200])
def test_a_card_shows_the_attributes_that_the_budget_will_buy(client, user, points):
    scout, asking = archetype("medieval", "scout"), {**HTMX, "HX-Trigger": "budget"}
    cards = client.get("/characters/new/", {"starting_points": points}, headers=asking)
    _, sheet = create(client, scout, starting_points=points)
    assert texts(cards, f"#archetype-{scout.pk} .figures-in-line b") == [
        str(sheet.attributes[id].value) for id in ("st", "dx", "iq", "ht")
    ]
