import json

import pytest
from django.core.files.uploadedfile import SimpleUploadedFile

from charsheet.characters.models import Character
from charsheet.characters.services import bestiary
from rules.sheet.checklist import checklist
from tests.factories import CharacterFactory
from tests.formats.gcs import sheet_file
from tests.pages import select, texts
from tests.play.fights import EncounterPage


def names(client, **query):
    return texts(client.get("/bestiary/", query), ".creature .label")


def import_creature(client, name="Ghoul", tags="", **fields):
    file = SimpleUploadedFile("a.gcs", sheet_file(profile={"name": name}, **fields))
    client.post("/characters/import/", {"files": file, "bestiary": "on", "tags": tags})
    return Character.objects.latest("pk")


@pytest.mark.parametrize("setting", ["medieval", "magic", "modern", "science-fiction"])
def test_each_setting_has_eight_that_are_ready_to_fight(user, setting):
    found = [each.bundled for each in bestiary.all_creatures(user) if each.setting == setting]
    assert len(found) == 8
    assert [(*each.problems, *checklist(each)) for each in found] == [()] * 8


def test_a_row_has_points_hp_dr_and_the_best_attack(client, user):
    # ST 10 + 0, DX 12, Brawling at 2 points: DX+1.
    cells = texts(client.get("/bestiary/", {"q": "wolf"}), ".creature td")
    assert cells[1:] == ["10", "1", "Bite 13, 1d6"]
    assert names(client, tag="medieval", order="hp")[:2] == ["Hill Ogre", "Brown Bear"]


def test_imported_creatures_have_their_own_shelf_and_tags(client, user):
    record = import_creature(client, tags="Crypt,  undead, crypt")
    assert (names(client, tag="crypt"), names(client)[0]) == (["Ghoul"], "Ghoul")
    assert not select(client.get("/"), ".character-card")
    client.post(record.get_absolute_url() + "tags/", {"tags": "Sewer"})
    assert (names(client, q="sew gho"), names(client, tag="crypt")) == (["Ghoul"], [])


def test_characters_move_there_and_back_and_my_characters_has_search(client, user):
    ogre, *_ = (CharacterFactory(owner=user, name=name) for name in ("Troll", "Álvaro", "Zed"))
    client.post("/bestiary/move/", {"characters": [ogre.pk]})
    assert (names(client, q="troll"), len(texts(client.get("/"), ".character-card"))) == (
        ["Troll"],
        2,
    )
    assert texts(client.get("/", {"q": "alv"}), ".character-card h2") == ["Álvaro"]
    client.post(ogre.get_absolute_url() + "bestiary/")
    assert names(client, q="troll") == []


def test_a_bundled_one_is_copied_to_be_edited(client, user):
    client.post("/bestiary/bundled/medieval-wolf/")
    assert (user.characters.get().tags, names(client, q="wolf")) == (
        "Medieval, Beast",
        ["Wolf"] * 2,
    )


def test_an_encounter_takes_any_number_directly_and_keeps_them(table):
    own, fight = import_creature(table.gm), EncounterPage(table, table.player)
    counts = {"creature_medieval-skeleton": 2, f"creature_{own.pk}": 1}
    table.gm.post(fight.url + "add/", counts)
    table.gm.post(fight.url + "add/", {"creature_medieval-skeleton": 1})
    table.gm.post(own.get_absolute_url() + "delete/")
    page = table.gm.get(fight.url)
    assert sorted(texts(page, ".combatant .label")) == [
        "Bruna",
        "Ghoul",
        "Skeleton 1",
        "Skeleton 2",
        "Skeleton 3",
    ]
    assert not select(page, ".combatant .tag.bad")
    assert not select(table.gm.get(table.url), "#npcs li")
    table.gm.post(fight.url + "delete/")
    assert table.campaign.characters.count() == 1


def test_a_healthy_one_from_gcs_has_no_badge(table):
    states = [{"state": "Healthy", "value": "$hp"}]
    hp = {"id": "hp", "type": "pool", "name": "HP", "base": "10", "thresholds": states}
    own, fight = (
        import_creature(table.gm, settings={"attributes": [hp]}),
        EncounterPage(table, table.player),
    )
    assert "Healthy" in json.dumps(own.ruleset)
    table.gm.post(fight.url + "add/", {f"creature_{own.pk}": 1})
    assert not select(table.gm.get(fight.url), ".combatant .tag")


def test_another_users_creature_is_not_taken(table):
    theirs, fight = import_creature(table.player.client), EncounterPage(table, table.player)
    table.gm.post(fight.url + "add/", {f"creature_{theirs.pk}": 1})
    assert texts(table.gm.get(fight.url), ".combatant .label") == ["Bruna"]
