"""What an export holds for Foundry's GURPS Game Aid, and that it does no harm on the way back."""

import json
from decimal import Decimal

import pytest

from charsheet.formats.character_file import read_character
from rules.character import Build, Character, Profile
from rules.core.text import Text
from rules.gear import Item, ItemRow
from rules.sheet import compute
from rules.weapons.attacks import Attack
from rules.weapons.properties import Property
from tests.formats.gcs import computed, gear, row, weapon
from tests.formats.gcs_contract import flatten, without
from tests.formats.test_gcs_writing import built_of, exported, imported

HALVING = {"type": "contained_weight_reduction", "reduction": "50%"}
# Equipment, and the level of encumbrance that it gives at a Basic Lift of 20 lb.
LOADS = {
    "at the first limit": ([gear("Sack", base_weight="20 lb")], 0),
    "at the second": ([gear("Brick", base_weight="0.1 lb", quantity=400)], 1),
    "just past one": ([gear("Sack", base_weight="20.01 lb")], 1),
    "lightened": (
        [gear("Pack", "E", features=[HALVING], children=[gear("Ore", base_weight="70 lb")])],
        1,
    ),
    "from a modifier": ([gear("Plate", modifiers=[row("f", "Thick", weight="+45 lb")])], 2),
    "in several pouches": (
        [gear("Pouch", "E", quantity=3, children=[gear("Shot", base_weight="15 lb")])],
        2,
    ),
}


def loaded_with(equipment):
    return computed(equipment=equipment)


def armed_with(**attack):
    item = Item(name=Text("Arm"), attacks=(Attack(**attack),))
    return Character(Profile("Ana"), Build(items={"arm": ItemRow(entry=item)}))


@pytest.mark.parametrize(
    ("damage", "kind", "written"),
    [
        ("1d8", "slashing", "1d8 dmg"),
        ("1d8", "cut", "1d8 dmg"),
        ("2d", "cut", "2d cut"),
        ("1d8", "imp", "1d8 pi"),
        ("1d6", "bludgeoning", "1d6 cr"),
        ("2d4", "Fire", "2d4 burn"),
        ("2d", "burn ex", "2d burn ex"),
        ("1d4", "", "1d4 dmg"),
        ("2d8+1d4+2", "energy", "2d8+4 burn"),
        ("", "HT-4 aff", "HT-4 aff"),
    ],
)
def test_damage_has_a_type_that_it_applies_at_our_multiplier(damage, kind, written):
    character = armed_with(damage=damage, damage_type=Text(kind))
    sheet = exported(character)
    assert sheet["equipment"][0]["weapons"][0]["calc"]["damage"] == written
    read = read_character(json.dumps(sheet).encode())
    assert read.character.build == character.build
    assert not any(each.differs for each in read.compare_with(compute(character)))


@pytest.mark.parametrize(
    ("properties", "recoil"), [((Property("burst", Decimal(3)),), "2"), ((), None)]
)
def test_a_weapon_that_fires_bursts_has_a_recoil(properties, recoil):
    sheet = exported(armed_with(ranged=True, properties=properties))
    assert sheet["equipment"][0]["weapons"][0].get("recoil") == recoil


@pytest.mark.parametrize("name", LOADS)
def test_the_old_weights_sum_to_the_load_and_change_nothing(name):
    sheet = loaded_with(LOADS[name][0])
    written = exported(sheet.character)
    items = flatten(written["equipment"])
    total = sum(Decimal(x.get("weight", "0").removesuffix(" lb")) * x["quantity"] for x in items)
    assert total == pytest.approx(2 * sheet.physique.load.value, abs=Decimal("0.05"))
    assert total not in (20, 40)
    assert imported(written) == sheet.character


def test_unarmed_attacks_are_a_free_trait_that_does_not_come_back():
    character = built_of("brawling")
    sheet = exported(character)
    (trait,) = sheet["traits"]
    assert (trait["name"], trait["calc"]) == ("Natural Attacks", {"points": 0})
    assert [(each["usage"], each["calc"]) for each in trait["weapons"]] == [
        ("Fist", {"level": 12, "damage": "1d4 cr", "parry": "9"}),
        ("Elbow", {"level": 12, "damage": "1d4 cr"}),
        ("Knee", {"level": 12, "damage": "1d4 cr"}),
        ("Foot", {"level": 10, "damage": "1d6 cr"}),
    ]
    assert imported(sheet) == character
    assert imported(without(sheet, "third_party", "calc")).build.traits == {}


def test_unarmed_attacks_that_were_edited_in_gcs_stay_and_are_written_once():
    sheet = exported(built_of("brawling"))
    sheet["traits"][0]["weapons"].append(weapon({"base": "2d"}, usage="Bite"))
    (trait,) = exported(imported(sheet))["traits"]
    assert [each["usage"] for each in trait["weapons"]] == ["Fist", "Elbow", "Knee", "Foot", "Bite"]


def test_a_sheet_that_was_all_made_in_gcs_is_given_no_fists():
    snake = computed(traits=[row("t", "Slither")]).character
    assert [each["name"] for each in exported(snake)["traits"]] == ["Slither"]
