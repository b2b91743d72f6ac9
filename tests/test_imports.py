"""One door takes every file, and sends it the right way."""

import json
from io import StringIO

import pytest
from django.core.files.uploadedfile import SimpleUploadedFile
from django.core.management import call_command

from charsheet.formats import archives
from charsheet.supplements import store
from charsheet.supplements.models import Supplement
from tests.formats.gcs import library_file, row, sheet_file
from tests.formats.tables import edited
from tests.pages import select, shown, texts

DOORS = {"/import/": "file", "/characters/import/": "files"}
TABLE = b"Armadura;RD;Peso\nCota;4;10"


def send(client, files, door="/import/", **data):
    sent = [SimpleUploadedFile(name, content) for name, content in files.items()]
    return client.post(door, {DOORS[door]: sent, **data}).url


def names(user):
    return sorted(each.name.read("en") for each in user.supplements.all())


@pytest.mark.parametrize("door", DOORS)
def test_each_file_goes_its_way(client, user, door):
    supplement = client.get("/supplements/magic/export.json").getvalue()
    files = {"Mail.csv": TABLE, "Luck.adq": library_file(row("t", "Luck")), "m.json": supplement}
    for name, content in files.items():
        client.post(send(client, {name: content}, door) + "finish/")
    assert "/characters/import/" in send(client, {"Ana.gcs": sheet_file()}, door)
    assert (names(user), user.characters.count()) == (["Luck", "Magic 2", "Mail"], 1)
    magic = [store.load(each) for each in Supplement.objects.all() if "Magic" in each.name.en]
    assert magic[0].entries == magic[1].entries


def test_characters_and_tables_in_one_zip(client, user):
    files = {"Ana.gcs": sheet_file(), "armor.csv": TABLE, "gear.csv": b"Objeto;Precio\nSoga;1"}
    page = client.get(send(client, {"All.zip": archives.pack(files.items())}))
    assert texts(page, ".previewed .kind") == ["Armor", "Gear"]
    assert client.get(select(page, "main > .notice a")[0].attributes["href"]).status_code == 200
    assert user.characters.count() == 1


@pytest.mark.parametrize("pasted", [True, False])
def test_a_new_supplement_with_no_name_overwrites_none(client, user, pasted):
    for dr in "45":
        table = f"Armadura;RD\nCota;{dr}"
        sent = (
            {"pasted": table}
            if pasted
            else {"file": SimpleUploadedFile("Imported.csv", table.encode())}
        )
        client.post(client.post("/import/", sent).url + "finish/")
    assert names(user) == ["Imported", "Imported 2"]
    assert [store.load(each).items[0].dr for each in user.supplements.order_by("pk")] == [4, 5]


def test_an_export_offers_to_update_the_supplement_that_it_came_from(client, user):
    client.post("/supplements/medieval/copy/")
    record = user.supplements.get()
    editions = dict(record.entries.values_list("key", "edition"))
    workbook = client.get(f"{record.get_absolute_url()}export.xlsx").getvalue()
    draft = send(client, {"x.xlsx": edited(workbook, "Weapons", "Mace", Price=1)})
    offer = select(client.get(draft), "#target button")[0].attributes["value"]
    page = client.post(draft + "into/", {"supplement": offer}, follow=True)
    assert texts(page, "#outcomes dd")[:2] == ["0", "1"]
    client.post(draft + "finish/")
    assert [x.key for x in record.entries.all() if x.edition != editions[x.key]] == ["mace"]


def test_a_draft_cannot_be_aimed_at_a_supplement_that_is_not_the_users(client, user):
    draft = send(client, {"a.csv": TABLE})
    assert client.post(draft + "into/", {"supplement": "medieval"}).status_code == 404


def test_the_preview_changes_kinds_and_units(client, user):
    draft = send(client, {"a.csv": b"Nombre;Peso;Precio\nCosa;4;1\nOtra;2;1"})
    assert "taken for: Gear" in texts(client.get(draft), "#table-1 .warning")[0]
    client.post(draft + "kinds/0/", {"kind": "ammunition"})
    client.post(draft + "rows/", {"do": "kind", "kind": "gear", "rows": [1]})
    client.post(draft + "units/0/1/", {"unit": "lb"})
    assert texts(client.get(draft), ".warning") == []
    client.post(draft + "finish/")
    items = store.load(user.supplements.get()).items
    assert [(each.kind, each.weight) for each in items] == [("ammunition", 2), ("gear", 1)]


def test_a_translation_outlives_the_librarys_next_edition(client, user):
    luck = row("t", "Luck", base_points=15)
    client.post(send(client, {"Ours.adq": library_file(luck)}) + "finish/")
    record = user.supplements.get()
    client.post(
        send(client, {"es.csv": b"English,Spanish\nLuck,Suerte"}, supplement=record.slug)
        + "finish/"
    )
    draft = send(client, {"Ours.adq": library_file({**luck, "base_points": 20})})
    assert shown(client.get(draft), ".change") == "Cost: 15 → 20"
    client.post(draft + "finish/")
    assert record.entries.get().value.name.es == "Suerte"


@pytest.mark.parametrize("command", ["import_supplement", "import_weapons"])
def test_the_command_prints_what_is_not_a_weapon_as_entries(tmp_path, command):
    file, output = tmp_path / "t.csv", StringIO()
    file.write_text(
        "Name,Kind,DR,Covers,Weight,Cost,Damage,Difficulty\n"
        "Coif,armor,3,head,4,80,,\nAdze,weapon,,,2,9,1d6,\n"
        "Runes,skill,,,,,,IQ/H\nLuck,advantage,,,,15,,\nGlow,spell,,,,2,,\n"
    )
    call_command(command, file, "--dry-run", "--json", "--unit", "lb", stdout=output)
    printed = json.loads(output.getvalue())
    assert ([each["name"] for each in printed["weapons"]], printed["problems"]) == (["Adze"], [])
    armor = {"dr": 3, "places": ["skull", "face"], "weight_kg": 2, "price": 80, "integrity": None}
    assert printed["entries"] == [
        {"name": "Coif", "kind": "armor", **armor},
        {"name": "Runes", "kind": "skill", "attribute": "iq", "difficulty": "H"},
        {"name": "Luck", "kind": "trait", "cost": 15, "cost_per_level": None},
        {"name": "Glow", "kind": "spell", "attribute": "iq", "difficulty": "H", "cost": 2},
    ]
