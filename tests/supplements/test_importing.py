import json
import subprocess
from io import StringIO

import pytest
from django.core.files.uploadedfile import SimpleUploadedFile
from django.core.management import CommandError, call_command
from django.db import connection

from charsheet.formats.preview import Choices
from charsheet.supplements import store
from charsheet.supplements.models import Entry, Supplement
from charsheet.supplements.services import editing, importing
from rules.core.refusals import Refusal
from rules.core.text import Text
from tests.pages import HTMX, select, shown, texts
from tests.servers import MANAGE, environment

TABLE = "Arma;Daño;Material;Peso;Cargador;Integridad\nTrabuco;2d6;;3;4;10\nSable;;Acero;1,2;;12\n"
BAD_ROW = "Maza;mucho;;2;;\n"


def paste(client, table, into=""):
    return client.post("/import/", {"pasted": table, "name": "Piratas", "supplement": into}).url


def own(user):
    return {item.name.read("en"): item for item in store.load(user.supplements.get()).items}


def test_nothing_is_written_until_the_preview_is_accepted(client, user):
    draft = paste(client, TABLE)
    assert texts(client.get(draft), "#outcomes dd") == ["2", "0", "0"]
    assert not user.supplements.exists()
    client.post(draft + "finish/")
    assert str(Entry.objects.get(key="sable").value.damage) == "1d8"
    assert client.post(draft + "finish/").status_code == 404


def test_it_is_all_or_nothing_unless_bad_rows_are_left_out(client, user):
    draft = paste(client, TABLE + BAD_ROW)
    assert "Nothing was imported" in shown(client.post(draft + "finish/"), "#finish .refusal")
    assert not user.supplements.exists()
    client.post(draft + "finish/", {"leave_out_bad_rows": "on"})
    assert set(own(user)) == {"Trabuco", "Sable"}


def test_the_preview_takes_fixes_mappings_and_skills(client, user):
    draft = paste(client, "Cosa;Daño;Kilos\nMaza;mucho;1,500\nPorra;1d4;2")
    client.post(draft + "columns/0/2/", {"field": "weight"})
    assert "1,500" in shown(client.get(draft), "#mark p")
    client.post(draft + "mark/", {"mark": ","})
    client.post(draft + "rows/0/", {"0": "Maza", "1": "1d8", "2": "1,500"})
    client.post(draft + "rows/", {"do": "skill", "rows": [0, 1], "skill": "mangual"}, headers=HTMX)
    client.post(draft + "finish/")
    read = [(str(w.damage), w.weight, w.attacks[0].skill.en) for w in own(user).values()]
    assert read == [("1d8", 1.5, "Flail"), ("1d4", 2, "Flail")]


def test_importing_again_updates_and_sheets_are_offered_it(client, user, builder):
    client.post(paste(client, TABLE) + "finish/")
    key = builder.add("items", "trabuco")
    builder.post(f"attacks/{key}-0/fire/", rounds="1")
    builder.post(f"items/{key}/integrity/level/", value="7")
    builder.edit(f"items/{key}/edit/", **{"row-label": "La Tuerta"})
    assert texts(builder.get(), "#updates") == []

    draft = paste(client, "Name,Damage,Shots\nTRABUCO,3d6,6", user.supplements.get().slug)
    assert texts(client.get(draft), ".change") == ["Damage: 2d6 → 3d6", "Magazine: 4 → 6"]
    client.post(draft + "finish/")
    assert (len(own(user)), own(user)["Trabuco"].weight) == (2, 3)
    assert shown(builder.get(), "#updates") == "1 update"

    assert texts(builder.edit("updates/"), "#updates") == []
    line = builder.sheet.items[key]
    assert (line.name.en, str(line.item.damage), line.loaded, line.integrity) == (
        "La Tuerta",
        "3d6",
        3,
        7,
    )


def test_a_refused_paste_is_kept_in_its_box(client, user):
    response = client.post("/import/", {"pasted": '{"name": "Axe"'})
    assert "cut short" in shown(response, ".refusal")
    assert shown(response, "textarea") == '{"name": "Axe"'


def test_a_dry_run_prints_json_and_needs_no_database(tmp_path):
    (tmp_path / "t.csv").write_text(TABLE + BAD_ROW + "Rifle;2d+1 pi;;2 kg;30+1(3);\n", "utf-8")
    command = [*MANAGE, "import_weapons", tmp_path / "t.csv", "--dry-run", "--json"]
    run = subprocess.run(command, env=environment(tmp_path), capture_output=True)
    printed = json.loads(run.stdout)
    assert (run.returncode, list(tmp_path.glob("*.sqlite3"))) == (1, [])
    assert [w["damage"] for w in printed["weapons"]] == ["2d6", "1d8", "2d6+1"]
    expected = {"damage_type": "pi", "weight_kg": 2, "length_m": None, "properties": {"reload": 3}}
    assert printed["weapons"][2].items() >= expected.items()
    assert [(p["row"], p["column"], p["severity"]) for p in printed["problems"]] == [
        (None, "Peso", "warning"),
        (4, "Daño", "error"),
    ]


def test_the_command_makes_a_supplement_and_then_updates_it(db, tmp_path):
    file = tmp_path / "t.csv"
    file.write_text(TABLE + BAD_ROW, "utf-8")
    with pytest.raises(SystemExit):
        call_command("import_weapons", file, supplement="Piratas")
    assert not Supplement.objects.filter(digest="")
    for name in ("Piratas", "piratas"):
        call_command("import_weapons", file, supplement=name, skip_bad_rows=True)
    assert Supplement.objects.get(digest="").entries.count() == 2
    with pytest.raises(CommandError, match="read-only"):
        call_command("import_weapons", file, supplement="Medieval")


def test_pasting_again_under_the_same_name_makes_no_second_supplement(client, user):
    for _ in range(2):
        client.post(paste(client, TABLE) + "finish/")
    assert len(own(user)) == 2


@pytest.mark.parametrize("encoding", ["mac-roman", "utf-16le"])
def test_the_preview_and_the_command_take_another_encoding(client, user, tmp_path, encoding):
    file = tmp_path / "t.csv"
    file.write_text(
        "Name,Damage\nPuñal,1d4\n" if encoding == "mac-roman" else "Name\nAxe", encoding
    )
    draft = client.post("/import/", {"file": SimpleUploadedFile("t.csv", file.read_bytes())}).url
    assert encoding in [each.attributes["value"] for each in select(client.get(draft), "option")]
    client.post(draft + "encoding/", {"encoding": encoding})
    client.post(draft + "finish/")
    assert set(own(user)) == {"Puñal" if encoding == "mac-roman" else "Axe"}

    output = StringIO()
    call_command(
        "import_weapons", file, "--encoding", encoding, "--dry-run", "--json", stdout=output
    )
    assert {each["name"] for each in json.loads(output.getvalue())["weapons"]} == set(own(user))


def test_a_table_is_read_before_anything_is_locked(client, user, monkeypatch):
    draft = client.post("/import/", {"pasted": "Name,Damage\nAxe,1d6"}).url
    outside, depths, rows_of = len(connection.savepoint_ids), [], store.Rows.of

    def noting_the_depth(*arguments):
        depths.append(len(connection.savepoint_ids))
        return rows_of(*arguments)

    monkeypatch.setattr(store.Rows, "of", noting_the_depth)
    client.post(draft + "finish/")
    assert depths == [outside]


def test_an_import_does_not_overwrite_what_changed_while_it_was_read(user):
    record = editing.copy(user=user, slug="medieval")
    pending = importing.PendingImport.of(b"Name,Damage\nAxe,1d6", Choices(), record, "")
    editing.change_outline(user=user, slug=record.slug, name=Text("Renamed"))
    with pytest.raises(Refusal, match="supplement_changed"):
        pending.write(pending.rows(leave_out_bad_rows=False), user)


REMAPPED = "Cosa;Mole;Plata\nCota;30;90\nSoga;4;1\nPavés;12;40\n"


def import_remapped(client, user):
    draft = paste(client, REMAPPED)
    for column, field in enumerate(("name", "weight", "price")):
        client.post(draft + f"columns/0/{column}/", {"field": field})
    client.post(draft + "units/0/1/", {"unit": "lb"})
    client.post(draft + "kinds/0/", {"kind": "armor"})
    client.post(draft + "rows/", {"answer": "1 gear"})
    client.post(draft + "languages/0/", {"language": "es"})
    client.post(draft + "finish/")
    return user.supplements.get().slug


def test_a_supplement_remembers_how_its_table_was_read(client, user):
    slug = import_remapped(client, user)
    for _ in range(2):
        draft = paste(client, REMAPPED, slug)
        page = client.get(draft)
        assert texts(page, "#outcomes dd") == ["0", "0", "3"]
        assert "Read as last time" in shown(page, "#table-1 summary")
        client.post(draft + "finish/")
    client.post(paste(client, "Cosa;Plata;Mole;NT\nCota;95;30;\nYelmo;9;6;3", slug) + "finish/")
    items = own(user)
    assert [(x.kind, x.weight, x.price) for x in map(items.get, ("Cota", "Soga", "Yelmo"))] == [
        ("armor", 15, 95),
        ("gear", 2, 1),
        ("armor", 3, 9),
    ]
    assert items["Yelmo"].name == Text(es="Yelmo")


def test_another_table_with_the_same_headers_takes_the_columns_but_not_the_kind(client, user):
    slug = import_remapped(client, user)
    client.post(paste(client, "Cosa;Mole;Plata\nFarol;2;5", slug) + "finish/")
    assert (own(user)["Farol"].kind, own(user)["Farol"].weight) == ("gear", 1)


def test_a_run_of_rows_is_given_a_kind_or_left_out(client, user):
    draft = paste(client, "Objeto;Precio\nA;1\nB;2\nC;3\nD;4\nE;5")
    client.post(draft + "runs/0/", {"first": 3, "last": 6, "kind": "ignored"})
    client.post(draft + "runs/0/", {"first": 5, "last": 4, "kind": "ammunition"})
    refused = client.post(draft + "runs/7/", {"first": 2, "last": 3, "kind": "armor"})
    assert shown(refused, "#finish .refusal") == "The table has no such rows."
    client.post(draft + "finish/")
    kinds = {name: item.kind for name, item in own(user).items()}
    assert kinds == {"A": "gear", "C": "ammunition", "D": "ammunition"}
