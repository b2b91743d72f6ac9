"""Files of earlier releases of GCS."""

import json

import pytest

from charsheet.formats.catalogue_files import read_entries
from charsheet.formats.character_file import read_character
from charsheet.formats.gcs.read.old_formulas import upgrade_formula
from charsheet.formats.preview import EMPTY_SUPPLEMENT, Choices
from charsheet.formats.results import sheet_results
from rules.sheet import compute
from tests.formats.gcs import computed, figures, gear, is_, row, weapon

REELING = {"state": "Reeling", "ops": ["halve_move", "halve_dodge"]}


def defined(id, base, kind="integer", **fields):
    return {"id": id, "type": kind, "name": id, "attribute_base": base, **fields}


def old_settings(reeling):
    return {
        "attributes": [
            *(defined(id, "10", cost_per_point=10) for id in ("st", "dx", "ht")),
            defined("basic_speed", "($dx+$ht)/4", "decimal"),
            defined("basic_move", "floor($basic_speed)"),
            defined("hp", "$st", "pool", thresholds=[REELING | reeling]),
        ]
    }


VERSION_2 = {
    "type": "character",
    "version": 2,
    "created_date": "Jan 2, 2022, 3:04 PM",
    "profile": {"name": "Odo", "age": 40, "height": "5'10\"", "weight": "150 lb"},
    "total_points": 100,
    "settings": {
        **old_settings({"multiplier": 1, "divisor": 3, "addition": -1}),
        "hit_locations": {"roll": "3d", "locations": [{"id": "torso", "slots": 16}]},
    },
    "attributes": [{"attr_id": "st", "adj": 2}],
    "advantages": [
        {
            "type": "advantage_container",
            "id": "race",
            "name": "Troll",
            "container_type": "race",
            "children": [
                {
                    "type": "advantage",
                    "id": "hide",
                    "name": "Hide",
                    "levels": "2",
                    "points_per_level": 5,
                    "physical": True,
                    "categories": ["Advantage/Exotic"],
                    "notes": "Warty",
                    "features": [
                        {"type": "dr_bonus", "location": "torso", "amount": 1, "per_level": True}
                    ],
                    "modifiers": [{"type": "modifier", "name": "Tough", "cost": -40}],
                }
            ],
        }
    ],
    "skills": [
        {"type": "skill", "id": "axe", "name": "Axe", "difficulty": "DX/A", "points": 8},
        {
            "type": "technique",
            "id": "hook",
            "name": "Hook",
            "difficulty": "h",
            "points": 2,
            "default": {"type": "Skill", "name": "Axe", "modifier": -5},
        },
    ],
    "equipment": [
        {
            "type": "equipment_container",
            "id": "sack",
            "description": "Sack",
            "value": "10",
            "weight": "1",
            "children": [
                {
                    "type": "equipment",
                    "id": "axe",
                    "description": "Axe",
                    "quantity": 2,
                    "value": 50,
                    "weight": "4 lb",
                    "weapons": [
                        {
                            "type": "melee_weapon",
                            "id": "swing",
                            "damage": {"type": "cut", "st": "sw", "base": "2"},
                            "parry": "0U",
                            "block": "No",
                            "defaults": [{"type": "skill", "name": "Axe"}],
                        }
                    ],
                }
            ],
        }
    ],
}


def test_a_sheet_of_version_2_gives_its_results_by_its_own_ids():
    read = read_character(json.dumps(VERSION_2).encode())
    sheet = compute(read.character)
    found = sheet_results(sheet, read.own_ids)
    assert read.unsupported == []
    assert (found["attributes"]["st"]["value"], found["dr"]) == (12, {"torso": 2})
    assert (found["traits"]["hide"]["points"], found["points"]["ancestry"]) == (6, 6)
    assert [found["skills"][id]["level"] for id in ("axe", "hook")] == [12, 8]
    assert (found["equipment"]["sack"]["weight_kg"], found["equipment"]["sack"]["value"]) == (
        4.5,
        110,
    )
    assert [found["weapons"]["swing"].get(x) for x in ("damage", "parry", "block")] == [
        "1d+4 cut",
        "9U",
        None,
    ]
    hide = list(sheet.traits.values())[1].row.entry
    assert (hide.tags, hide.description.en) == (("Advantage", "Exotic", "Physical"), "Warty")


@pytest.mark.parametrize(
    "reeling", [{"expression": "ceil($self/3)-1"}, {"multiplier": 1, "divisor": 3, "addition": -1}]
)
def test_old_thresholds(reeling):
    hurt = [{"attr_id": "hp", "damage": 8}]
    body = computed(settings=old_settings(reeling), attributes=hurt).physique
    assert (body.move.value, body.dodge.value) == (3, 4)


@pytest.mark.parametrize(
    ("old", "value"),
    [
        ("$st + if(has_trait(Big Hands), trait_level(Big Hands), 0)", 12),
        ('2 ^ max(0, advantage_level("big hands"))', 4),
        ("if(!has_trait(Wings) && $st != 9, 1, 0)", 1),
        ("if($st > 9 && $dx < 11, 3, 4) + $sm", 3),
        ("round(sqrt($st)) * enc(false, true) + skill_level(Jumping (Long))", 3),
    ],
)
def test_the_old_formula_language(old, value):
    settings = old_settings({})
    settings["attributes"].append(defined("grip", old))
    hands = row("t", "Big Hands", levels=2, points_per_level=1)
    sheet = computed(settings=settings, traits=[hands])
    assert (sheet.attributes["grip"].value, sheet.faults) == (value, ())


def test_a_formula_that_is_up_to_date_stays_as_it_is():
    assert (
        upgrade_formula('Math.floor(entity.traitLevel("a^b"))')
        == 'Math.floor(entity.traitLevel("a^b"))'
    )


@pytest.mark.parametrize(
    ("fields", "points"),
    [
        ({"cost": -50}, 10),
        ({"cost": -5, "cost_type": "points"}, 15),
        ({"cost": 2, "cost_type": "multiplier"}, 40),
        ({"cost": -50, "cost_adj": "10%"}, 22),
    ],
)
def test_an_old_modifier_cost(fields, points):
    gift = row("t", "Gift", base_points=20, modifiers=[row("m", "Old", **fields)])
    assert figures("traits", "points", traits=[gift]) == [points]


def test_a_weapon_with_no_sv_does_its_damage_for_each_level():
    bolt = weapon({"type": "burn", "base": "1d"}, "W", sv=None)
    spark = row("t", "Spark", levels=3, weapons=[bolt])
    assert figures("weapons", "damage", traits=[spark]) == ["3d burn"]


def test_a_modifiers_answers_go_to_its_owner_who_wins_a_clash():
    option = row("m", "Only @When@ @Where@", replacements={"When": "at night", "Where": "here"})
    gift = row("t", "Gift", modifiers=[option], replacements={"Where": "there"})
    (line,) = computed(traits=[gift]).traits.values()
    assert line.row.entry.modifiers[0].name.en == "Only at night there"


def test_rows_that_share_an_id_both_come_in():
    twin = gear("Rope", value=5)
    assert figures("equipment", "value", equipment=[twin, twin]) == [5, 5]


def test_an_old_library_has_its_prices_weights_and_colleges():
    rope = {"type": "equipment", "id": "1", "description": "Rope", "value": "40", "weight": "4"}
    spark = {"type": "spell", "id": "2", "name": "Spark", "college": "Air/Fire or Light"}
    spark["prereqs"] = {"all": True, "prereqs": [{"type": "advantage_prereq", "name": is_("Gift")}]}
    content = json.dumps({"version": 2, "rows": [rope, spark]}).encode()
    item, spell = read_entries(content, EMPTY_SUPPLEMENT, EMPTY_SUPPLEMENT, Choices()).entries
    assert (item.price, item.weight) == (40, 2)
    assert (spell.colleges, spell.prerequisites[0].kind) == (("Air", "Fire", "Light"), "trait")
