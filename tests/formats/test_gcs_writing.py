"""Characters written as GCS sheets, and read back."""

import json
from dataclasses import replace
from datetime import UTC, datetime
from decimal import Decimal

import pytest

from charsheet.formats.character_file import read_character, write_character
from charsheet.formats.gcs.write.sheets import write_sheet
from charsheet.supplements.services.bundled import read_bundled
from rules.attributes import STANDARD_ATTRIBUTES
from rules.character import Build, Character, Profile, with_build
from rules.core.text import Text
from rules.edits import items, rows
from rules.gear import ItemRow
from rules.sheet import compute
from rules.skills import SkillRow
from rules.traits import TraitRow
from tests.characters.test_files import ANA
from tests.formats.gcs import gear, modifier, row, sheet_file, weapon
from tests.formats.gcs_contract import TABLE_NAMES, checked, flatten, without
from tests.formats.test_gcs_older import VERSION_2

NOW = datetime(2026, 1, 2, tzinfo=UTC)
ROWS = {"skills": SkillRow, "traits": TraitRow, "items": ItemRow}


def exported(character, language="en"):
    return checked(write_sheet(compute(character), None, language, "seed", NOW))


def imported(document):
    return read_character(json.dumps(document).encode()).character


def built_of(*ids):
    """Rows of the bundled supplements, under the ids of their entries. With none, all of them."""
    sections = {section: {} for section in ROWS}
    for supplement in read_bundled():
        for section, kind in ROWS.items():
            for entry in (x for x in getattr(supplement, section) if x.id in ids or not ids):
                first, placed = kind.first(supplement.complete(entry)), sections[section]
                key = entry.id if ids else f"{section}-{len(placed)}"
                placed[key] = replace(first, source=supplement.id, position=3 * len(placed))
    profile = Profile("Inés", "Tall.\nAge: 31\nHeight: quite", "**Owes** money")
    return with_build(Character(profile), Build(adjustments={"dx": Decimal(2)}, **sections))


def named(sheet, listed, name):
    (found,) = (x for x in flatten(sheet[listed]) if name in (x.get("name"), x.get("description")))
    return found


@pytest.mark.parametrize("language", ["en", "es"])
def test_every_bundled_entry_comes_back_as_it_was(language):
    character = built_of()
    assert imported(exported(character, language)) == character


@pytest.mark.parametrize("language", ["en", "es"])
def test_gcs_would_work_out_the_figures_that_we_wrote(language):
    """From its own keys alone, where a name has one language, and must match as it is written."""
    character = built_of()
    character = replace(character, play=replace(character.play, items={}))
    read = read_character(
        json.dumps(without(exported(character, language), "third_party")).encode()
    )
    compared = read.compare_with(compute(read.character))
    assert len(compared) > 300
    assert [each for each in compared if each.differs and each.figure != "damage"] == []


def test_a_spanish_sheet_has_spanish_names_that_find_one_another():
    sheet = exported(built_of("axe-mace", "mace"), "es")
    (mace,) = sheet["equipment"]
    assert (mace["description"], sheet["skills"][0]["name"]) == ("Maza", "Hacha-Maza")
    assert mace["weapons"][0]["defaults"][0] == {"type": "skill", "name": "Hacha-Maza"}
    assert all(
        each in mace["local_notes"] for each in ("Integridad", "Aplastante", "En inglés: Mace")
    )
    assert {
        each["table_name"] for each in sheet["settings"]["body_type"]["locations"]
    } == TABLE_NAMES
    assert [sheet["profile"].get(key) for key in ("age", "height")] == ["31", None]


def test_ids_are_the_same_in_every_export():
    character = built_of("stealth", "mace")
    assert exported(character) == exported(imported(exported(character)))


def test_an_edit_in_gcs_wins_and_the_rest_survives():
    character = built_of("stealth", "mace")
    character = items.set_integrity(compute(character), "mace", 3)
    sheet = exported(character)
    mace = sheet["equipment"][0]
    mace |= {"description": "Skullcracker", "base_value": "999"}
    mace["weapons"][0]["damage"]["base"] = "2d+1"
    sheet["skills"][0]["points"] = 8
    sheet["skills"].insert(0, row("s", "Juggling", difficulty="dx/a", points=1))
    back = imported(sheet)
    stealth, was, now = (
        back.build.skills["stealth"],
        character.build.items["mace"],
        back.build.items["mace"],
    )
    assert (stealth.points, stealth.entry) == (8, character.build.skills["stealth"].entry)
    attack = replace(was.entry.attacks[0], damage="2d+1")
    edited = replace(was.entry, name=Text("Skullcracker"), price=999, attacks=(attack,))
    assert (now.entry, back.play.items["mace"].integrity) == (edited, 3)


def test_a_row_that_was_copied_in_gcs_is_another_row():
    sheet = exported(built_of("mace"))
    sheet["equipment"].append({**sheet["equipment"][0], "id": "e" + "A" * 16})
    assert len(imported(sheet).build.items) == 2


def test_what_is_left_of_a_stack_is_its_quantity():
    character = built_of("arrows")
    character = rows.update(compute(character), "items", "arrows", quantity=Decimal(20))
    sheet = exported(items.with_state(character, "arrows", used=5))
    assert sheet["equipment"][0]["quantity"] == 15
    assert compute(imported(sheet)).items["arrows"].count == 15
    sheet["equipment"][0]["quantity"] = 30
    assert compute(imported(sheet)).items["arrows"].count == 30


RIFLE = gear(
    "Rifle of @Maker@",
    replacements={"Maker": "Eibar"},
    base_value="entity.exists ? 1 : 2",
    uses=3,
    third_party={"other": {"colour": "red"}},
    features=[{"type": "weapon_recoil_bonus", "selection_type": "this_weapon", "amount": 1}],
    weapons=[
        weapon({"base": "5d"}, "W", strength="10†", bulk="-5", shots="5+1(3i)", accuracy="4+1")
    ],
)
GIFT = row(
    "t",
    "Gift",
    modifiers=[row("M", "Group", children=[modifier("10%"), modifier("5", disabled=True)])],
)


def test_a_sheet_from_gcs_goes_back_as_it_came():
    original = json.loads(
        sheet_file(equipment=[RIFLE], traits=[GIFT], notes=[row("n", "", markdown="Hi")])
    )
    through_our_file = read_character(write_character(imported(original), None)).character
    sheet = without(exported(through_our_file), "calc")
    assert all(sheet[key] == original[key] for key in ("equipment", "traits", "notes"))


def test_only_what_was_edited_here_is_written_anew():
    character = read_character(sheet_file(equipment=[RIFLE])).character
    entry = character.build.items[RIFLE["id"]].entry
    edited = replace(entry, price=Decimal(70), attacks=(replace(entry.attacks[0], damage="6d"),))
    sheet = exported(rows.update(compute(character), "items", RIFLE["id"], entry=edited))
    weapons = [RIFLE["weapons"][0] | {"damage": {"type": "", "base": "6d"}}]
    assert without(sheet["equipment"][0], "calc", "third_party") == without(
        RIFLE | {"base_value": "70", "weapons": weapons}, "third_party"
    )


@pytest.mark.parametrize("content", [ANA, json.dumps(VERSION_2).encode()], ids=["new", "old"])
def test_an_imported_sheet_comes_back_as_it_was(content):
    character = read_character(content).character
    assert imported(exported(character)) == character


def test_the_keys_that_format_version_1_kept_go_back_too():
    character = read_character(sheet_file(equipment=[RIFLE])).character
    loose = {"uses": 3, "unsupported": RIFLE["features"], "weapons (rest)": [{"bulk": "-5"}]}
    entry = replace(character.build.items[RIFLE["id"]].entry, kept=json.dumps(loose))
    (rifle,) = exported(rows.update(compute(character), "items", RIFLE["id"], entry=entry))[
        "equipment"
    ]
    assert (rifle["uses"], rifle["features"], rifle["weapons"][0]["bulk"]) == (
        3,
        RIFLE["features"],
        "-5",
    )


@pytest.mark.parametrize("kept", ["{", "[]", '{"gcs": {"features": 7}}', '{"unsupported": 7}'])
def test_whatever_was_typed_as_kept_the_sheet_is_written(kept):
    character = built_of("mace")
    entry = replace(character.build.items["mace"].entry, kept=kept)
    character = rows.update(compute(character), "items", "mace", entry=entry)
    assert imported(exported(character)) == character


def test_a_weapons_figure_that_we_read_in_part_is_kept_once_it_is_edited_in_gcs():
    sheet = exported(built_of("mace"))
    sheet["equipment"][0]["weapons"][0]["strength"] = "11‡"
    assert exported(imported(sheet))["equipment"][0]["weapons"][0]["strength"] == "11‡"


def test_editing_one_attribute_in_gcs_leaves_the_others_alone():
    sheet = exported(built_of("mace"))
    sheet["settings"]["attributes"][0]["cost_per_point"] = 7
    st, *others = imported(sheet).build.ruleset.definitions
    assert (st, *others) == (replace(STANDARD_ATTRIBUTES[0], cost=7), *STANDARD_ATTRIBUTES[1:])


def test_editing_one_note_leaves_the_others_alone():
    notes = [row("n", "", markdown=words, reference="B1") for words in ("One", "Two", "Three")]
    character = read_character(sheet_file(notes=[row("N", "", children=notes)])).character
    profile = replace(
        character.profile, notes=character.profile.notes.replace("Two", "Deux") + "\n\nFour"
    )
    sheet = exported(replace(character, profile=profile))
    assert sheet["notes"][0]["children"] == [notes[0], notes[1] | {"markdown": "Deux"}, notes[2]]
    assert sheet["notes"][1]["markdown"] == "Four"


def test_what_is_equipped_in_a_pack_that_is_not_stays_so():
    pack = gear("Pack", "E", equipped=False, children=[gear("Helmet")])
    (written,) = exported(read_character(sheet_file(equipment=[pack])).character)["equipment"]
    assert (written.get("equipped"), written["children"][0]["equipped"]) == (None, True)


def test_a_file_that_gcs_only_tolerates_is_written_as_it_should_be():
    sloppy = sheet_file(
        total_points="150.5",
        points_record=[{"when": "2023-01-01T00:00:00Z", "points": "150"}],
        spells=[row("p", "Spark", local_notes="ST <script>$st</script>")],
        equipment=[gear("Bow", weapons=[weapon({}, "W", accuracy=2, bulk=-6)])],
    )
    sheet = exported(read_character(sloppy).character)
    assert (sheet["total_points"], sheet["spells"][0]["calc"]["resolved_notes"]) == (150, "ST …")
