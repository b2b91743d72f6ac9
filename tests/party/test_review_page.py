"""What a review shows of a character, what it folds away, and the queue that it walks."""

import json

from django.core.files.uploadedfile import SimpleUploadedFile

from tests.factories import CharacterFactory
from tests.formats.gcs import row, sheet_file
from tests.pages import form_values, select, shown, texts
from tests.table import Table


def define_traits(builder, count):
    for number in range(count):
        builder.edit("define/traits/", name=f"Gift {number}", cost="1")


def test_it_shows_final_levels_defenses_and_disadvantages_against_their_limit(table):
    table.send("settings/", disadvantage_limit="40")
    player = table.player
    player.post("attributes/dx/level/", value="14")
    player.add("skills", "stealth")
    player.add("traits", "greed")
    page = table.review()
    # One point in an Average skill is DX-1. Basic Speed is (14 + 10) / 4, and Dodge 3 more.
    assert texts(page, "#its-skills li") == ["Stealth [1] 13"]
    assert shown(page, "[for=on-about-dodge] b") == "9"
    assert shown(page, "#its-disadvantages .allowance") == "15 of 40"
    assert texts(page, "#spent dd") == ["80", "-15", "1"]


def test_a_figure_stands_beside_the_partys_range_and_is_marked_far_outside_it(table):
    for name, st in (("Ana", "9"), ("Ciro", "12")):
        table.seat(name).post("attributes/st/level/", value=st)
    table.seat("Blank")
    for st, far in (("14", []), ("15", ["ST", "HP"]), ("7", []), ("6", ["ST", "HP"])):
        table.player.post("attributes/st/level/", value=st)
        page = table.review()
        assert shown(page, "[for=on-st] small").endswith("9–12")
        assert [each for each in texts(page, ".far .what") if each != "Mean damage"] == far


def test_many_custom_entries_are_one_line_and_once_approved_are_folded_away(table):
    define_traits(table.player, 5)
    assert texts(table.review(), "#findings summary") == ["Traits: custom entries 5"]
    table.approve()
    page = table.review()
    assert not select(page, "#findings, #accepted[open]")
    assert shown(page, "#accepted > summary") == "Approved before 5"

    table.as_gm.edit(f"traits/{next(iter(table.player.sheet.traits))}/edit/", cost="2")
    assert texts(table.review(), "#findings .words") == ["Gift 0 is a custom entry."]


def test_a_gcs_folder_is_not_a_custom_entry(table):
    file = json.loads(sheet_file())
    file["skills"] = [row("S", name="Knightly", children=[row("s", name="Jousting", points=1)])]
    file["traits"] = [row("T", name="Gifts", children=[row("t", name="Halo", base_points=1)])]
    upload = SimpleUploadedFile("a.gcs", json.dumps(file).encode())
    url = table.player.post("upload/", file=upload).headers["HX-Redirect"]
    table.player.client.post(url, form_values(table.player.client.get(url), "#upload-preview"))
    assert len(table.player.sheet.rows) == 4
    assert [each for each in texts(table.review(), "#findings .words") if "custom" in each] == [
        "Jousting is a custom entry.",
        "Halo is a custom entry.",
    ]


def test_comments_on_any_line_reach_the_players_checklist(table):
    key = table.player.add("skills", "stealth")
    table.player.post("attributes/dx/level/", value="16")
    (on_problem,) = select(table.review(), "#unwaived input")
    typed = {
        f"on-{key}@change": "Higher.",
        f"on-{key}": "Please.",
        "on-about-dodge": "Slippery",
        on_problem.attributes["name"]: "Less DX",
    }
    table.decide(**{"return": ""}, **typed)
    gm = table.gm_member.user.username
    assert sorted(texts(table.player.get("checklist/"), "#gm-comments span")) == [
        f"21 points over the budget. · {gm}: Less DX",
        f"Dodge · {gm}: Slippery",
        f"Stealth · {gm}: Higher. Please.",
    ]


def test_a_comment_on_a_line_that_went_meanwhile_is_not_lost(table):
    key = table.player.add("skills", "stealth")
    page = table.review()
    table.player.post(f"skills/{key}/remove/")
    assert shown(table.decide(page, approve="", **{f"on-{key}": "Sly"}), "#id_on-") == "Sly"


def test_a_fold_that_holds_a_comment_comes_back_open(table):
    define_traits(table.player, 5)
    name = select(table.review(), "#findings input")[0].attributes["name"]
    page = table.decide(approve="", **{name: "x" * 2001})
    assert "2000" in shown(page, ".refusal")
    assert texts(page, "#findings [open] input")[0] == "x" * 2001


def test_approve_and_next_walks_what_waits_in_this_campaign(table):
    proposer, second = table.seat("Ana"), table.seat("Ciro")
    table.approve_of(proposer)
    define_traits(proposer, 1)
    table.seat("Draft")
    elsewhere = Table()
    elsewhere.campaign.memberships.create(user=table.gm_member.user, is_gm=True)
    CharacterFactory(campaign=table.campaign, review="submitted", archived=True)
    for builder in (elsewhere.player, table.player, second):
        builder.post("submit/")

    assert texts(table.review(), "#queue a") == ["Ciro", "Ana"]
    url, visited = table.player.url + "review/", []
    for _ in range(3):
        page = table.gm.get(url)
        (button,) = select(page, "[name=approve]")
        visited.append((shown(page, "h1"), button.text()))
        pressed = {"approve": button.attributes.get("value") or ""}
        url = table.gm.post(url, form_values(page, "#review") | pressed).url
    assert visited == [
        ("Bruna", "Approve and next"),
        ("Ciro", "Approve and next"),
        ("Ana", "Approve"),
    ]
    assert url == table.url
