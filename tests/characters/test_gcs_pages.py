"""GCS files, from the pages and the command line."""

import json
from io import BytesIO
from zipfile import ZipFile

import pytest
from django.core.files.uploadedfile import SimpleUploadedFile
from django.core.management import CommandError, call_command
from django.db.models import Q

from charsheet.characters import store
from charsheet.characters.models import Character
from charsheet.formats import archives
from charsheet.formats.character_file import read_character
from charsheet.hosting import demo
from charsheet.supplements.services import progress
from rules.edits.character import as_standalone
from tests.characters.test_files import ANA, imported, upload
from tests.characters.test_roster import upload as upload_portrait
from tests.formats.gcs import gear, granting, library_file, row, sheet_file, skill
from tests.formats.gcs_contract import checked, without
from tests.formats.test_portraits import picture
from tests.pages import Builder, form_values, select, shown, texts
from tests.servers import manage
from tests.table import logged_in

LUCK = {"id": "luck", "type": "integer", "name": "Luck", "attribute_base": "$st / 2"}
ST = {"id": "st", "type": "integer", "name": "ST", "base": "10", "cost_per_point": 5}
ATTR = json.dumps({"version": 4, "rows": [ST, LUCK]}).encode()
BODY = json.dumps(
    {"version": 5, "roll": "3d", "locations": [{"id": "shell", "dr_bonus": 4}]}
).encode()


def file(content, name="file"):
    return SimpleUploadedFile(name, content)


def download(builder, **query):
    return checked(builder.get("export.gcs", **query).getvalue())


def preview(builder, sheet):
    sent = builder.post("upload/", file=file(json.dumps(sheet).encode()))
    return builder.client.get(sent.headers["HX-Redirect"])


def confirm(builder, page):
    return builder.client.post(page.request["PATH_INFO"], form_values(page, "#upload-preview"))


@pytest.mark.parametrize("language", ["en", "es"])
def test_the_demos_characters_go_out_and_come_back_the_same(db, language):
    demo.install()
    for record in Character.objects.all():
        builder = Builder(logged_in(record.owner), record)
        content = builder.get("export.gcs", language=language).getvalue()
        checked(content)
        assert read_character(content).character == as_standalone(builder.sheet)


def test_a_gm_downloads_the_party(table):
    table.seat("Bruna")
    table.gm.post(table.url + "npcs/add/", {"name": "Ogre", "starting_points": "50"})
    with ZipFile(BytesIO(table.gm.get(table.url + "party.zip").getvalue())) as party:
        assert party.namelist() == ["Bruna.gcs", "Bruna [2].gcs"]
        assert len({checked(party.read(name))["id"] for name in party.namelist()}) == 2


def test_a_file_onto_a_character_is_previewed_and_is_one_undo(builder):
    stealth, mace = builder.add("skills", "stealth"), builder.add("items", "mace")
    upload_portrait(builder, picture())
    sheet = download(builder)
    assert shown(preview(builder, sheet), "#differences") == "Nothing that the sheet shows."
    assert not select(preview(builder, sheet), "#upload-preview .primary")

    builder.post("points/award/", points="10")
    builder.post("pools/hp/level/", value="4")
    builder.post(f"items/{mace}/integrity/level/", value="2")
    before = builder.sheet.character
    sheet["skills"][0]["points"] = 4
    sheet["skills"].insert(0, skill("Juggling"))
    sheet["total_points"] = 900
    page = preview(builder, sheet)
    assert texts(page, "#differences li") == ["Stealth DX-1 → DX+1, +3", "Added Juggling DX-1, +1"]
    assert builder.sheet.character == before

    assert confirm(builder, page).status_code == 302
    after = builder.sheet
    assert (after.skills[stealth].row.points, after.points.budget.value) == (4, 110)
    assert after.character.play == before.play
    confirm(builder, page)
    builder.post("undo/")
    assert builder.sheet.character == before


def test_a_row_of_the_same_name_keeps_its_state_whatever_its_id(builder):
    mace = builder.add("items", "mace")
    builder.post(f"items/{mace}/put/", value="ready")
    confirm(
        builder, preview(builder, json.loads(sheet_file(equipment=[gear("Maza", equipped=False)])))
    )
    assert [(key, line.ready) for key, line in builder.sheet.items.items()] == [(mace, True)]


def test_a_file_is_held_to_the_campaigns_rules(table):
    table.approve()
    sheet = download(table.player)
    sheet["attributes"][0]["adj"], sheet["total_points"] = 20, 900
    page = preview(table.player, sheet)
    assert "200" in shown(page, ".refusal")
    assert confirm(table.player, page).status_code == 422
    assert table.player.sheet.attributes["st"].value == 10


def test_a_sheet_that_changed_since_the_preview_is_shown_again(builder):
    page = preview(builder, json.loads(sheet_file(skills=[skill("Juggling")])))
    builder.add("skills", "stealth")
    again = confirm(builder, page)
    assert "changed meanwhile" in shown(again, ".refusal")
    assert "Removed Stealth" in shown(again, "#differences")


def test_attributes_and_a_body_come_from_files(builder):
    builder.post("attributes/dx/level/", value="12")
    builder.post("rules/file/", file=[file(ATTR), file(BODY)])
    sheet = builder.sheet
    assert {key: line.value for key, line in sheet.attributes.items()} == {"st": 10, "luck": 5}
    assert (sheet.places["shell"].dr.value, sheet.character.build.adjustments) == (4, {})
    assert "neither" in builder.post("rules/file/", file=file(ANA)).text


def test_such_a_file_is_sent_to_the_right_place_from_anywhere_else(client, user):
    assert "attributes or a body" in shown(upload(client, BODY), ".refusal")
    assert "attributes or a body" in client.post("/import/", {"file": file(ATTR)}).text


def test_a_campaigns_attributes_reach_its_party_and_whoever_joins(table):
    table.gm.post(table.url + "rules/file/", {"file": file(ATTR)})
    assert table.player.sheet.attributes["luck"].value == 5
    assert "rules of its own" not in table.review().text
    table.player.client.post(table.url + "characters/add/", {"name": "New"})
    assert "luck" in store.open_sheet(Q(), Character.objects.get(name="New").pk)[1].attributes
    table.gm.post(table.url + "rules/file/", {"standard": ""})
    assert "luck" not in table.player.sheet.attributes


def test_skills_stand_in_their_groups_and_can_be_moved(client, user):
    axe, inner = skill("Axe", points=4), row("S", "Melee", children=[skill("Knife", points=2)])
    ana = imported(client, sheet_file(skills=[row("S", "Combat", children=[inner]), axe]))
    assert texts(ana.get(), "#skill-rows .group") == ["Combat / Melee [2]"]
    assert "Put in Melee" in ana.get(f"skills/{axe['id']}/").text
    moved = ana.post(f"skills/{axe['id']}/pack/", container=inner["id"])
    assert texts(moved, "#skill-rows .group") == ["Combat / Melee [6]"]


def test_switchable_bonuses_are_switched_on_the_row(client, user):
    rage = granting({"type": "attribute_bonus", "attribute": "st", "amount": 3, "switchable": True})
    ana = imported(client, sheet_file(traits=[rage]))
    assert select(ana.get(f"traits/{rage['id']}/"), "#switch-bonuses[aria-checked=false]")
    ana.post(f"traits/{rage['id']}/switch/", on="")
    assert ana.sheet.attributes["st"].value == 13


def test_a_match_is_claimed_only_where_figures_were_compared(client, user):
    assert not select(upload(client, sheet_file()), ".change")
    stored = sheet_file(calc={"thrust": "1d-2", "swing": "1d"})
    assert "All 2 figures" in shown(upload(client, stored), ".change")


def test_a_gem_from_a_library_is_priced_when_its_blank_is_filled(client, builder):
    gem = gear("Gem", base_value="@carats@ * 30")
    client.post(client.post("/import/", {"file": file(library_file(gem))}).url + "finish/")
    key = builder.add("items", gem["id"])
    (blank,) = select(builder.get(f"items/{key}/"), ".blanks input[type=text]")
    builder.post(f"items/{key}/blanks/", **{blank.attributes["name"]: "4"})
    assert builder.sheet.total_value == 120


def test_several_libraries_and_a_zip_share_one_preview(client, user):
    zipped = {
        "Gear/Rope.eqp": library_file(gear("Rope")),
        "LICENSE": b"Free",
        "Bad.adq": b'{"version": 5, ',
    }
    files = [
        file(library_file(skill("Axe")), "Axe.skl"),
        file(archives.pack(zipped.items()), "All.zip"),
    ]
    draft = client.post("/import/", {"file": files}).url
    page = client.get(draft)
    assert texts(page, ".previewed .label") == ["Axe (Axe.skl, 1)", "Rope (Rope.eqp, 1)"]
    assert all(each in shown(page, "#file-remarks") for each in ("LICENSE", "Bad.adq", "cut short"))
    assert select(page, "#leave-out")
    client.post(draft + "finish/", {"leave_out_bad_rows": "on"})
    assert user.supplements.get().entries.count() == 2


def test_a_zip_that_unpacks_too_far_is_refused(client, user):
    bomb = archives.pack([("a.skl", bytes(101 * 2**20))])
    assert "unpacks to more than 100 MB" in client.post("/import/", {"file": file(bomb)}).text


def test_an_import_tells_any_server_how_far_along_it_is(client, user, monkeypatch):
    monkeypatch.setattr(progress, "SECONDS_A_STEP", 0)
    rows = progress.track_progress(range(200), user.drafts.create(content=b"").pk, start=0.5)
    assert 100 in rows
    assert user.drafts.get().progress == 0.75
    assert client.get("/import/progress/").json() == {"done": 0.75}
    list(rows)
    assert client.get("/import/progress/").json() == {"done": None}


def test_convert_goes_both_ways_with_no_database(tmp_path):
    (tmp_path / "in.gcs").write_bytes(ANA)
    there = manage(tmp_path, "convert", tmp_path / "in.gcs", tmp_path / "ana.json")
    assert "HP · Level is 12 here, but the file stores 99." in there.stderr
    assert not list(tmp_path.glob("*.sqlite3"))
    call_command("convert", tmp_path / "ana.json", tmp_path / "out.gcs")
    assert checked((tmp_path / "out.gcs").read_bytes())["profile"]["age"] == "31"
    with pytest.raises(CommandError, match=r"must end in \.gcs or \.json"):
        call_command("convert", tmp_path / "in.gcs", tmp_path / "out.xml")


def test_compute_warns_of_a_figure_that_differs(tmp_path, capsys):
    (tmp_path / "in.gcs").write_bytes(ANA)
    call_command("compute", str(tmp_path / "in.gcs"))
    warnings = json.loads(capsys.readouterr().out)["warnings"]
    assert warnings == ["HP · Level is 12 here, but the file stores 99."]


def test_a_body_from_a_file_is_exported_as_it_came(builder):
    legs = [{"id": "leg", "table_name": name, "slots": 8} for name in ("Foreleg", "Hindleg")]
    body = {"name": "Quadruped", "roll": "3d", "locations": legs}
    builder.post("rules/file/", file=file(json.dumps({"version": 5, **body}).encode()))
    assert without(download(builder)["settings"]["body_type"], "calc") == body


def test_a_file_leaves_a_campaigns_own_attributes_alone(table):
    table.gm.post(table.url + "rules/file/", {"file": file(ATTR)})
    table.player.post("attributes/luck/level/", value="7")
    confirm(table.player, preview(table.player, json.loads(sheet_file(bought={"st": 2, "dx": 1}))))
    assert table.player.sheet.character.build.adjustments == {"st": 2, "luck": 2}
