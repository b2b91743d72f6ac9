"""What users stored with a release opens, whole, in every later one.

The files in released/ were written by that release. Never write them again.
"""

import gzip
from pathlib import Path

import pytest
from django.core.files.uploadedfile import SimpleUploadedFile

from charsheet.hosting import demo
from tests.hosting.visitors import Visitor
from tests.pages import form_values, select, shown, texts
from tests.servers import manage, serving

FIRST = Path(__file__).parent / "released" / "1"
BRUNA = "/characters/1/"
FIGHT = "/campaigns/1/encounters/1/"


def check_bruna(get, sheet):
    page, play = get(sheet), get(sheet + "play/")
    figures = [shown(page, each) for each in ("#name", "#level-st", "#unspent", "#money")]
    assert figures == ["Bruna Valcárcel", "12", "5", "12.5"]
    assert [len(select(page, each)) for each in ("#skill-rows > li", "#wishes .trait")] == [8, 2]
    assert get(select(page, "img.portrait")[0].attributes["src"]).content.startswith(b"RIFF")
    assert shown(play, "#level-pool-hp") == "6"
    assert texts(play, "#wounds li > span, [aria-pressed=true]") == ["Light · Arms", "Bleeding"]


def check_the_harpoon_gun(page):
    row = shown(page, "main .listed")
    assert all(each in row for each in ("Harpoon gun", "2d6+1", "4.5 kg", "Piercing 2", "Barbed"))


@pytest.mark.parametrize("how", ["upgraded in place", "restored"])
def test_a_site_opens(tmp_path, how):
    in_place = how == "upgraded in place"
    file = tmp_path / ("charsheet.sqlite3" if in_place else "backup")
    file.write_bytes(gzip.decompress((FIRST / "site.sqlite3.gz").read_bytes()))
    if not in_place:
        assert manage(tmp_path, "restore", file).returncode == 0

    with serving(tmp_path, **({"DATABASE_URL": ""} if in_place else {})) as server:
        gm = Visitor(server.url)
        assert gm.log_in(demo.GM, demo.PASSWORD).status_code == 302
        check_bruna(gm.get, BRUNA)
        assert gm.read("/characters/2/", ".comment") == "demo: Needs a weapon"
        assert gm.get(BRUNA + "versions/1/").status_code == 200
        assert "Failure 12 against 11" in texts(gm.get("/campaigns/1/table/"), "#log > li")[-1]
        check_the_harpoon_gun(gm.get(select(gm.get("/supplements/"), "h2 a")[0].attributes["href"]))
        assert "Harpoon gun" in gm.get("/import/2/").text

        # An action from before belongs to the campaign, so its GM can undo what a player did.
        player = Visitor(server.url)
        player.log_in(demo.PLAYER, demo.PASSWORD)
        buttons = [select(each.get(BRUNA + "history/"), ".history button") for each in (gm, player)]
        assert {each.id for each in buttons[0]} > {each.id for each in buttons[1]}
        assert "Money 12.5" in shown(gm.post(BRUNA + "undo/"), ".notice")
        fight = gm.get(FIGHT)
        assert shown(fight, "#waiting").startswith("Kit Sparrow rolls damage against The Ferryman")
        answer = select(fight, "#answer-form")[0].attributes["action"]
        hit = gm.post(answer, **form_values(fight, "#answer-form"))
        assert "Bruna Valcárcel's turn" in shown(hit, "#whose-turn")
        undone = gm.post(select(hit, "#undo")[0].attributes["formaction"])
        assert "Kit Sparrow's turn" in shown(undone, "#whose-turn")
        assert not select(undone, "#waiting")


def released(name):
    return SimpleUploadedFile(name, (FIRST / name).read_bytes())


def test_a_character_file_opens(client, user):
    client.post("/characters/import/", {"files": released("character.json")})
    check_bruna(client.get, user.characters.get().get_absolute_url())


def test_a_supplement_file_opens(client, user):
    page = client.post("/supplements/upload/", {"file": released("supplement.json")}, follow=True)
    check_the_harpoon_gun(page)


def test_an_exported_table_opens(client, user):
    preview = client.post("/import/", {"file": released("weapons.csv"), "name": "Whalers"}).url
    check_the_harpoon_gun(client.post(preview + "finish/", follow=True))
