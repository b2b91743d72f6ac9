import json
import subprocess
from base64 import b64encode
from dataclasses import replace

import pytest
from django.core.files.uploadedfile import SimpleUploadedFile
from hypothesis import given
from hypothesis import strategies as st

from charsheet.characters.models import Character
from charsheet.formats.character_file import read_character
from charsheet.formats.results import sheet_results
from charsheet.wording import explain
from rules.core.refusals import Refusal
from rules.sheet import compute
from tests.formats.gcs import (
    from_skill,
    gear,
    is_,
    library_file,
    modifier,
    needing,
    row,
    sheet_file,
    skill,
    weapon,
)
from tests.formats.test_portraits import picture
from tests.pages import Builder, select, shown, texts
from tests.servers import MANAGE, environment

SCRIPT = {"type": "script_prereq", "script": "moon.isFull"}
ANA = sheet_file(
    profile={"portrait": b64encode(picture()).decode(), "age": "31"},
    attributes=[{"attr_id": "hp", "adj": 2, "damage": 5, "calc": {"value": 99}}],
    points_record=[
        {"when": "2020-02-01", "points": 20, "reason": "Dragon"},
        {"when": "2020-01-01", "points": 480},
    ],
    traits=[
        row(
            "T",
            "Powers",
            children=[
                row(
                    "t",
                    "Howl",
                    base_points=10,
                    prereqs=needing(SCRIPT),
                    modifiers=[modifier("-20%")],
                )
            ],
        )
    ],
    skills=[
        skill("Sword", points=8),
        row("q", "Feint", difficulty="h", points=2, default=from_skill("Sword"), limit=4),
    ],
    spells=[row("p", "Spark", difficulty="iq/h", points=1, college=["Fire"], duration="1 min")],
    equipment=[
        gear(
            "Blade",
            base_weight="3 lb",
            weapons=[weapon({"st": "sw"}, parry="0", defaults=[from_skill("Sword")])],
        )
    ],
    notes=[{"id": "n1", "markdown": "**Owes** <script>alert(1)</script> [x](javascript:alert(1))"}],
)


def upload(client, *contents):
    files = [SimpleUploadedFile(f"{index}.gcs", content) for index, content in enumerate(contents)]
    return client.post("/characters/import/", {"files": files}, follow=True)


def imported(client, content):
    assert texts(upload(client, content), ".refusal") == []
    return Builder(client, Character.objects.latest("pk"))


def test_a_sheet_comes_with_its_portrait_notes_record_and_wounds(client, user):
    ana = imported(client, ANA)
    page = ana.get()
    assert (shown(page, "#level-pool-hp"), shown(page, "#description")) == ("7", "Age: 31")
    assert [part.amount for part in ana.sheet.points.budget.parts] == [480, 20]
    assert select(page, "img.portrait")
    assert shown(page, "#formatted-notes strong") == "Owes"
    assert not select(page, "#formatted-notes :is(script, a)")


def test_the_report_names_what_is_unsupported_and_what_differs(client, user):
    report = upload(client, ANA, b"{}")
    assert texts(report, ".warning") == [
        "Howl: a prerequisite that is a script is kept, but not checked."
    ]
    assert texts(report, ".disagreements td") == ["12", "99"]
    assert "not the kind of file" in shown(report, ".refusal")
    assert (
        "moon.isFull"
        in Builder(client, Character.objects.get()).get("export.json").getvalue().decode()
    )


def test_an_export_imports_again_with_nothing_lost(client, user):
    ana = imported(client, ANA)
    ana.post("attributes/dx/wish/")
    again = imported(client, ana.get("export.json").getvalue()).sheet.character
    assert again.profile.portrait
    assert (
        replace(again, profile=replace(again.profile, portrait=ana.record.portrait))
        == ana.sheet.character
    )


def test_every_row_of_an_import_opens_and_saves_unchanged(client, user):
    ana = imported(client, ANA)
    before = ana.sheet.character
    for section in ("traits", "skills", "items"):
        for key in getattr(ana.sheet, section):
            assert ana.get(f"{section}/{key}/").status_code == 200
            assert [
                ana.edit(f"{section}/{key}/{way}/").status_code for way in ("edit", "data")
            ] == [200, 200]
    assert ana.edit("rules/").status_code == 200
    assert ana.sheet.character == before


def test_an_import_gives_no_points_in_a_campaign(table):
    table.send("award/", points="30", reason="The crypt")
    copy = imported(table.player.client, table.player.get("export.json").getvalue())
    copy.client.post(table.url + "characters/add/", {"character": copy.record.pk})
    assert copy.sheet.points.unspent == 100


def nested(depth):
    return row("T", "Box", children=[nested(depth - 1)] if depth else [])


BAD = {
    "cut short": ANA[:200],
    "not the kind of file": b"Name,Damage\nAxe,1d6",
    "of version 6": ANA.replace(b'"version": 5', b'"version": 6'),
    "Open it in GCS 4.37": ANA.replace(b'"version": 5', b'"version": 1'),
    "current GCS doesn't open it": b'<?xml version="1.0"?><character version="4"/>',
    "more than 20 levels": sheet_file(traits=[nested(25)]),
    "damaged at “Odd”": sheet_file(traits=[row("t", "Odd", features=7)]),
    "limit of 50 MB": bytes(50 * 2**20 + 1),
}


@pytest.mark.parametrize("cause", BAD)
def test_a_bad_file_names_the_cause_and_stores_nothing(client, user, cause):
    assert cause in shown(upload(client, BAD[cause]), ".refusal")
    assert not Character.objects.exists()


def paths(node, path=()):
    children = (
        node.items()
        if isinstance(node, dict)
        else enumerate(node)
        if isinstance(node, list)
        else ()
    )
    return [path, *(each for key, child in children for each in paths(child, (*path, key)))]


@given(
    st.sampled_from(paths(json.loads(ANA))[1:]),
    st.sampled_from([None, True, -1, 1e9, 0.5, "", "x", [], [1], {}, {"a": 1}]),
)
def test_any_value_in_any_field_gives_a_sheet_or_a_refusal(path, value):
    document = holder = json.loads(ANA)
    for step in path[:-1]:
        holder = holder[step]
    holder[path[-1]] = value
    try:
        outcome = sheet_results(compute(read_character(json.dumps(document).encode()).character))
    except Refusal as refusal:
        outcome = explain(refusal)
    assert outcome


def test_compute_prints_a_line_for_each_file_and_needs_no_database(tmp_path):
    (tmp_path / "ana.gcs").write_bytes(ANA)
    command = [*MANAGE, "compute", "lost.gcs", "ana.gcs"]
    run = subprocess.run(command, cwd=tmp_path, env=environment(tmp_path), capture_output=True)
    lost, ana = map(json.loads, run.stdout.splitlines())
    assert (run.returncode, list(tmp_path.glob("*.sqlite3")), sorted(lost)) == (
        1,
        [],
        ["error", "file"],
    )
    assert (ana["move"], ana["basic_lift_kg"], ana["attributes"]["hp"]["points"]) == (
        [5, 4, 3, 2, 1],
        10,
        4,
    )


def add_library(client, *rows):
    draft = client.post(
        "/import/", {"file": SimpleUploadedFile("Ours.adq", library_file(*rows))}
    ).url
    assert texts(client.get(draft), ".failed") == []
    client.post(draft + "finish/")


def test_a_library_entry_asks_for_its_placeholder_and_updates_in_place(client, builder):
    knack = row(
        "t",
        "Knack (@Skill@)",
        base_points=2,
        features=[{"type": "skill_bonus", "name": is_("@Skill@"), "amount": 2}],
    )
    add_library(client, row("T", "Sorted under", children=[knack]))
    stealth = builder.add("skills", "stealth")
    asking = select(builder.get("pick/traits/", q="knack"), "a.result")[0].attributes["href"]
    builder.edit(asking.removeprefix(builder.url), **{"row-blank-0": "Sigilo"})
    assert builder.sheet.skills[stealth].level.value == 11

    add_library(client, {**knack, "base_points": 3})
    builder.edit("updates/")
    assert [(t.name.en, t.points.value) for t in builder.sheet.traits.values()] == [
        ("Knack (Sigilo)", 3)
    ]


def test_a_meta_trait_brings_its_contents_and_takes_a_library_modifier(client, builder):
    ghost = row(
        "T", "Ghost", container_type="meta_trait", children=[row("t", "Pale", base_points=20)]
    )
    add_library(client, ghost, modifier("-25%"))
    builder.add("traits", ghost["id"])
    key = next(iter(builder.sheet.traits))
    client.post(select(builder.get(f"traits/{key}/"), "button.result")[0].attributes["hx-post"])
    assert builder.sheet.points.spent == 15
    builder.post(f"traits/{key}/modifiers/0/")
    assert builder.sheet.points.spent == 20


def test_a_technique_a_spell_and_an_attribute_made_in_the_builder(builder):
    builder.add("skills", "knife")
    assert not select(builder.get(), "#spells .label")
    builder.edit(
        "define/skills/?shelf=techniques",
        name="Flick",
        **{"defaults-0-basis": "cuchillo", "defaults-0-modifier": "-3"},
    )
    need = {
        "prerequisites-0-kind": "attribute",
        "prerequisites-0-name": "Will",
        "prerequisites-0-least": "12",
    }
    page = builder.edit("define/skills/?shelf=spells", name="Glow", **need)
    assert [line.level.value for line in builder.sheet.skills.values()] == [10, 8, 8]
    assert shown(page, "#problems") == "Glow needs Will ≥ 12."

    sanity = {"name": "Sanity", "id": "san", "base": "$will * 2", "cost": "1", "kind": "pool"}
    fields = {f"attributes-15-{name}": value for name, value in sanity.items()}
    assert (
        shown(builder.edit("rules/", **fields, **{"attributes-TOTAL_FORMS": "16"}), "#level-san")
        == "20"
    )


def test_a_modifier_asks_for_its_blank_and_takes_levels_when_it_is_switched_on(client, builder):
    access = {**modifier("-10%", levels=1, disabled=True), "name": "Only @When@"}
    wings = row("t", "Wings", base_points=40, modifiers=[access])
    add_library(client, wings)
    key = builder.add("traits", wings["id"])
    builder.post(f"traits/{key}/modifiers/0/", on="on", levels="3")
    assert texts(builder.get(f"traits/{key}/"), ".blanks label") == ["When"]
    builder.post(f"traits/{key}/blanks/", **{"row-blank-0": "at night"})
    assert shown(builder.get(f"traits/{key}/"), ".switch") == "Only at night 3 (-10%)"
    assert builder.sheet.points.spent == 28


def test_techniques_of_one_name_are_told_apart_by_their_base(client, builder):
    kicks = [
        row("q", "Kick", difficulty="h", default=from_skill(s, -2)) for s in ("Brawling", "Karate")
    ]
    add_library(client, *kicks)
    assert texts(builder.get("pick/skills/", q="kick"), "button.result b") == [
        "Kick (Brawling-2)",
        "Kick (Karate-2)",
    ]
