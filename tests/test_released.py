"""What users stored with a release opens, whole, in every later one.

The files in released/ were written by that release. Never write them again.
"""

import gzip
from pathlib import Path

import pytest
from django.core.files.uploadedfile import SimpleUploadedFile

from charsheet.hosting import demo
from tests.hosting.visitors import Visitor
from tests.pages import form_values, import_supplement, select, shown, texts
from tests.servers import manage, serving

# Each site is the one before, upgraded and with a campaign added.
RELEASES = FIRST, SECOND, THIRD = [Path(__file__).parent / "released" / each for each in "123"]
BRUNA = "/characters/1/"
FIGHT = "/campaigns/1/encounters/1/"


def check_bruna(get, sheet):
    page, play = get(sheet), get(sheet + "play/")
    figures = [shown(page, each) for each in ("#name", "#level-st", "#unspent", "#money")]
    assert figures == ["Bruna Valcárcel", "12", "5", "12.50"]
    assert [len(select(page, each)) for each in ("#skill-rows > li", "#wishes .trait")] == [8, 2]
    assert get(select(page, "img.portrait")[0].attributes["src"]).content.startswith(b"RIFF")
    assert shown(play, "#level-pool-hp") == "6"
    assert texts(play, "#wounds li > span, [aria-pressed=true]") == ["Light · Arms", "Bleeding"]


def check_the_harpoon_gun(page):
    row = shown(page, "main .listed")
    assert all(each in row for each in ("Harpoon gun", "2d6+1", "4.5 kg", "Piercing 2", "Barbed"))


def check_ilsa(get, sheet):
    """She has cast Beetle Coat for 3 of her 13 FP, and Cinder Dart for 2."""
    play = get(sheet + "play/")
    assert texts(play, "#level-pool-fp, #money") == ["8", "$396"]
    assert shown(play, "#kept-up li > span") == "Beetle Coat"
    assert "Cinder Dart" in shown(play, ".strike:has([id^=release-]) .label")


def check_the_ember_road(gm, player):
    check_ilsa(player.get, "/characters/6/")
    assert "Silver bell" in gm.read("/campaigns/2/stash/", ".stashed")
    assert "range and size" in gm.read("/campaigns/2/settings/", "main")
    assert "Staring match" in gm.read("/campaigns/2/challenges/1/", "#challenge")
    fight = player.get("/campaigns/2/encounters/2/")
    assert {"Wolf 1", "Wolf 2"} <= {each.split(",")[0] for each in texts(fight, ".pip .unseen")}
    form = form_values(fight, "#act-form")
    dice = {name: "9" for name in form if name.endswith("-dice")}
    cast = player.post(select(fight, "#act-form")[0].attributes["action"], **form | dice)
    assert "Ilsa casts Furnace Bloom" in shown(cast, "#latest")
    assert "3d8" in player.read("/characters/6/play/", ".strike:has([id^=release-])")


def check_odile(get, sheet):
    """She has DX 10, and has had 25 minutes of an hour's fever that gives DX -2."""
    play = get(sheet + "play/")
    assert texts(play, "#chips .tag") == ["Fen fever 35 min"]
    assert "DX 8" in shown(get(sheet + "play/roll/attributes/dx/"), "main")
    assert select(play, "#items a[id^=use-]")


def check_the_fen_gate(gm, player):
    check_odile(player.get, "/characters/10/")
    assert "Sunblade" in gm.read("/", "#waiting .proposed")
    journals = [texts(each.get("/campaigns/3/journal/"), "article h2") for each in (gm, player)]
    assert journals == [["Who the warden is", "The ferry's toll"], ["The ferry's toll"]]
    assert "Ulf" in player.read("/campaigns/3/", "main")

    # Of her 20 HP, the fever took 2, and an automatic run of two bandits 3 each.
    assert player.read("/characters/10/play/", "#level-pool-hp") == "12"
    gm.post(select(gm.get("/campaigns/3/encounters/3/"), "#undo")[0].attributes["formaction"])
    assert player.read("/characters/10/play/", "#level-pool-hp") == "18"


@pytest.mark.parametrize("release", RELEASES, ids=lambda each: each.name)
@pytest.mark.parametrize("how", ["upgraded in place", "restored"])
@pytest.mark.slow
def test_a_site_opens(tmp_path, how, release):
    in_place = how == "upgraded in place"
    file = tmp_path / ("charsheet.sqlite3" if in_place else "backup")
    file.write_bytes(gzip.decompress((release / "site.sqlite3.gz").read_bytes()))
    if not in_place:
        assert manage(tmp_path, "restore", file).returncode == 0

    with serving(tmp_path, "--demo", **({"DATABASE_URL": ""} if in_place else {})) as server:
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
        assert "Money $12.50" in shown(gm.post(BRUNA + "undo/"), ".notice")
        fight = gm.get(FIGHT)
        assert shown(fight, "#waiting").startswith("Kit Sparrow rolls damage against The Ferryman")
        answer = select(fight, "#answer-form")[0].attributes["action"]
        hit = gm.post(answer, **form_values(fight, "#answer-form"))
        assert "Bruna Valcárcel's turn" in shown(hit, "#whose-turn")
        undone = gm.post(select(hit, "#undo")[0].attributes["formaction"])
        assert "Kit Sparrow's turn" in shown(undone, "#whose-turn")
        assert not select(undone, "#waiting")
        if release != FIRST:
            check_the_ember_road(gm, player)
        if release == THIRD:
            check_the_fen_gate(gm, player)


def test_the_public_password_of_an_earlier_demo_stops_working(tmp_path):
    stored = gzip.decompress((SECOND / "site.sqlite3.gz").read_bytes())
    (tmp_path / "charsheet.sqlite3").write_bytes(stored)
    with serving(tmp_path, DATABASE_URL="") as server:
        refused = Visitor(server.url).log_in(demo.GM, demo.PASSWORD)
    assert shown(refused, ".refusal") == "The demo is turned off on this site."


def upload(file):
    return SimpleUploadedFile(file.name, file.read_bytes())


@pytest.mark.parametrize(
    ("release", "check"), [(FIRST, check_bruna), (SECOND, check_ilsa), (THIRD, check_odile)]
)
def test_a_character_file_opens(client, user, release, check):
    client.post("/characters/import/", {"files": upload(release / "character.json")})
    check(client.get, user.characters.get().get_absolute_url())


@pytest.mark.parametrize("release", RELEASES)
def test_a_supplement_file_opens(client, user, release):
    check_the_harpoon_gun(import_supplement(client, (release / "supplement.json").read_bytes()))


@pytest.mark.parametrize(
    "file", [FIRST / "weapons.csv", SECOND / "supplement.xlsx", THIRD / "supplement.xlsx"]
)
def test_an_exported_table_opens(client, user, file):
    preview = client.post("/import/", {"file": upload(file), "name": "Whalers"}).url
    check_the_harpoon_gun(client.post(preview + "finish/", follow=True))


@pytest.fixture(scope="module")
def evening(tmp_path_factory):
    """The GM of a site that the second release saved in the middle of an evening.

    Bruna left with a dagger, a torch and $479, and has $1,400 now. Kit made up a trait in play,
    Ona bought only from the catalogue, and Teo came back with a sword and $1,000 more. Ada left
    before her approval. Ona's attack on a bandit waits for its defense.
    """
    data = tmp_path_factory.mktemp("site")
    stored = Path(__file__).parent / "data/evening_of_release_2.sqlite3.gz"
    (data / "backup").write_bytes(gzip.decompress(stored.read_bytes()))
    assert manage(data, "restore", data / "backup").returncode == 0
    with serving(data) as server:
        gm = Visitor(server.url)
        assert gm.log_in("player0").status_code == 302
        yield gm


def test_custom_changes_that_no_gm_approved_under_the_second_release_wait_for_one(evening):
    waiting = evening.read("/", "#waiting")
    assert [name in waiting for name in ("Kit", "Teo", "Ona")] == [True, True, False]


def test_a_character_that_left_under_the_second_release_comes_back(evening):
    player = Visitor(evening.client.base_url)
    player.log_in("player1")
    player.post("/campaigns/1/characters/add/", character=1)
    review = evening.read(BRUNA + "review/", "main")
    assert "Money +$921" in review
    for link in select(player.get(BRUNA + "play/"), "#items a[href$='/sell/']"):
        assert player.post(link.attributes["href"]).status_code == 200
    assert player.read(BRUNA, "#money") == "1410.50"


def test_a_fight_that_the_second_release_saved_in_mid_attack_goes_on(evening):
    for fields in ({"defense": ""}, {}):
        page = evening.get(FIGHT)
        action = select(page, "#answer-form")[0].attributes["action"]
        assert evening.post(action, **form_values(page, "#answer-form") | fields).status_code == 200
    assert "Ona hits Bandit" in texts(evening.get(FIGHT), "#log .event")[0]
