import pytest
from django.db import connection
from django.test.utils import CaptureQueriesContext

from charsheet.play.models import Encounter
from tests.pages import HTMX, select, shown, texts
from tests.play.fights import EncounterPage, equip, npc
from tests.rules.fights import armor, fighter, weapon


def wins(page):
    return int(shown(page, ".wins").removesuffix("%"))


def test_it_falls_as_creatures_are_added_and_writes_nothing(table):
    equip(table.player, fighter(weapon("2d6", 14), armor(2)))

    def with_wolves(count):
        query = {f"count_{table.player.record.pk}": "on", "creature_medieval-wolf": count}
        return table.gm.get(table.url + "forecast/", query, headers=HTMX)

    with CaptureQueriesContext(connection) as queries:
        one, four = with_wolves(1), with_wolves(4)
    assert wins(one) > 50 > wins(four)
    assert texts(four, ".goes-down tr") == [f"Bruna {100 - wins(four)}%"]
    assert all(each["sql"].startswith("SELECT") for each in queries)
    assert "one NPC" in shown(with_wolves(0), "#if-added")
    assert "not a number" in shown(with_wolves("x"), "#if-added")


def test_an_encounter_that_is_being_prepared_asks_again_when_a_sheet_changes(table):
    equip(table.player, fighter(weapon("2d6"), armor(6)))
    fight = EncounterPage(table, table.player, npc(table, fighter()), begin=False)
    assert wins(table.gm.get(fight.url + "forecast/")) == 100

    def lineup():
        return select(fight.page(), "[id^=lineup-]")[0].attributes["id"]

    before = lineup()
    assert lineup() == before
    table.player.post("play/injure/", damage="3")
    assert lineup() != before


@pytest.mark.slow
def test_it_says_how_hard_an_encounter_is_and_how_many_would_make_it_otherwise(table):
    equip(table.player, fighter(weapon("2d6", 14), armor(2)))
    query = {f"count_{table.player.record.pk}": "on", "creature_medieval-wolf": 9}
    told = table.gm.get(table.url + "forecast/", query, headers=HTMX)
    assert shown(told, ".difficulty") == "Deadly"
    assert texts(told, "#foe option") == ["Wolf"]
    offered = table.gm.get(select(told, ".how-many [hx-get]")[0].attributes["hx-get"], headers=HTMX)
    assert select(offered, "button")
    for button, label in zip(select(offered, "button"), texts(offered, "button"), strict=True):
        assert button.attributes["data-fills"] == "id_creature_medieval-wolf"
        query["creature_medieval-wolf"] = count = button.attributes["value"]
        told = table.gm.get(table.url + "forecast/", query, headers=HTMX)
        assert f"{shown(told, '.difficulty')} {count}" == label


def test_without_javascript_search_keeps_what_was_typed_and_saves_nothing(table):
    typed = {"name": "Ambush", "creature_medieval-bandit": "3", "q": "wolf", "search": ""}
    found = table.gm.post(table.url + "encounters/new/", typed)
    assert found.status_code == 200
    assert texts(found, "#creatures-found b") == ["Bandit", "Wolf"]
    assert select(found, "[name=creature_medieval-bandit]")[0].attributes["value"] == "3"
    assert not Encounter.objects.exists()
