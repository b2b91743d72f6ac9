"""A supplement goes to a spreadsheet and back, and only the cells that were changed count."""

from dataclasses import replace
from functools import cache
from io import BytesIO

import pytest
from openpyxl import load_workbook

from charsheet.formats.tables.export import write_csv, write_xlsx
from charsheet.supplements import store
from charsheet.supplements.display.entry_facts import describe_changes
from charsheet.supplements.models import Supplement as Record
from charsheet.supplements.services.bundled import read_bundled
from rules.catalogue.supplements import LISTS, Supplement
from rules.core.text import Text
from rules.gear import Item
from rules.weapons.attacks import Attack
from tests.formats.tables import edited, read

BUNDLED = {each.id: each for each in read_bundled()}


@cache
def exported(slug):
    return write_xlsx(BUNDLED[slug], "en")


def contents(supplement):
    lists = (*LISTS, "properties")
    return [supplement.materials, *({x.id: x for x in getattr(supplement, n)} for n in lists)]


def assert_it_comes_back(supplement, language):
    content = write_xlsx(supplement, language)
    again, fresh = read(content, supplement), read(content)
    assert (again.after, again.remarks) == (supplement, [])
    assert set(again.outcomes) - {"part"} == {"same"}
    assert (contents(fresh.after), fresh.remarks) == (contents(supplement), [])


@pytest.mark.parametrize("language", ["en", "es"])
@pytest.mark.parametrize("slug", BUNDLED)
def test_an_untouched_workbook_changes_nothing_and_is_whole_in_a_new_supplement(db, slug, language):
    assert_it_comes_back(store.load(Record.objects.get(slug=slug)), language)


@pytest.mark.parametrize("language", ["en", "es"])
@pytest.mark.parametrize("linked", [True, False])
@pytest.mark.parametrize("slug", ["medieval", "modern", "science-fiction"])
def test_the_weapons_as_csv_change_nothing_even_with_no_ids(slug, linked, language):
    bundled = BUNDLED[slug]
    content = write_csv(bundled, language, linked)
    assert read(content, bundled).after == bundled
    weapons = [bundled.complete(item) for item in bundled.items if item.kind == "weapon"]
    fresh = read(content).after
    assert [(x.damage, x.weight) for x in map(fresh.complete, fresh.items)] == [
        (x.damage, x.weight) for x in weapons
    ]


@pytest.mark.parametrize("slug", BUNDLED)
def test_the_cells_alone_say_the_figures(slug):
    workbook = read(write_xlsx(BUNDLED[slug], "es", linked=False)).after

    def figures(supplement):
        items = map(supplement.complete, supplement.items)
        return (
            {
                x.name.spellings: (x.kind, x.damage, x.dr, set(x.covers), x.shield_bonus, x.price)
                for x in items
            },
            {
                x.title.read("en"): (x.attribute, x.difficulty, x.facts_by_name, len(x.defaults))
                for x in supplement.skills
            },
            {
                x.name.spellings: (x.cost, x.cost_per_level, x.max_level, x.control)
                for x in supplement.traits
            },
        )

    assert figures(workbook) == figures(BUNDLED[slug])


@pytest.mark.parametrize(
    ("slug", "tab", "name", "cell", "change"),
    [
        ("medieval", "Weapons", "Dagger", {"Price": 25}, "Price: $20 → $25"),
        ("medieval", "Weapons", "Dagger", {"Max_range": 3}, "Maximum range: 10\xa0m → 3\xa0m"),
        ("medieval", "Weapons", "Dagger", {"Name": "Dirk"}, "Name: Dagger → Dirk"),
        ("medieval", "Weapons", "Dagger", {"Integrity": None}, "Integrity: 8 → –"),
        ("medieval", "Weapons", "Dagger", {"Skill": "Spear"}, "Skill: Knife → Spear"),
        ("medieval", "Weapons", "Dagger", {"Name_in": "Puñal"}, "Name in Spanish: Daga → Puñal"),
        ("medieval", "Shields", "Buckler", {"Shield_bonus": 2}, "Shield bonus: +1 → +2"),
        ("medieval", "Gear", "Lockpicks", {"Weight": 0.2}, "Weight: 0.1\xa0kg → 0.2\xa0kg"),
        ("medieval", "Materials", "Wood", {"Quality": 2}, "Quality: 1 (1d4) → 2 (1d6)"),
        ("core", "Skills", "Guns", {"Difficulty": "H"}, "Difficulty: Easy → Hard"),
        ("core", "Traits", "Combat Reflexes", {"Cost": 20}, "Cost: 15 → 20"),
        ("magic", "Spells", "Cinder Dart", {"Cost_to_cast": 3}, "To cast: 2 → 3"),
        (
            "medieval",
            "Armor",
            "Gambeson",
            {"DR": 2},
            "DR: 1 → 2",
        ),
    ],
)
def test_one_cell_is_one_change(slug, tab, name, cell, change):
    content = edited(exported(slug), tab, name, **cell)
    preview = read(content, BUNDLED[slug])
    (row,) = (row for row in preview.rows if row.outcome not in ("same", "part"))
    assert (describe_changes(row.replaces, row.entry, "metric"), preview.remarks) == ([change], [])
    assert read(content, preview.after).after == preview.after


def test_weapons_follow_a_material_that_the_workbook_renames_also_the_second_time():
    content = edited(exported("medieval"), "Materials", "Iron", Name="Cold iron")
    after = read(content, BUNDLED["medieval"]).after
    dagger = after.complete(after.items[0])
    assert (dagger.material.en, dagger.damage) == (
        "Cold iron",
        BUNDLED["medieval"].complete(BUNDLED["medieval"].items[0]).damage,
    )
    assert read(content, after).after == after


def rearranged(content, tab, arrange):
    workbook, saved = load_workbook(BytesIO(content)), BytesIO()
    sheet = workbook[tab]
    rows = [list(row) for row in sheet.iter_rows(min_row=2, values_only=True)]
    sheet.delete_rows(2, len(rows))
    for row in arrange(rows):
        sheet.append(row)
    workbook.save(saved)
    return saved.getvalue()


def test_a_row_that_was_copied_for_a_new_entry_leaves_the_first_alone():
    content = rearranged(
        exported("medieval"), "Armor", lambda rows: [["Quilt", *rows[0][1:]], *rows]
    )
    preview = read(content, BUNDLED["medieval"])
    assert [row.name for row in preview.rows if row.outcome not in ("same", "part")] == ["Quilt"]
    assert preview.after.items[:-1] == BUNDLED["medieval"].items


def test_further_attacks_stay_with_their_weapon_when_the_sheet_is_sorted():
    attacks = (
        Attack(damage="1d6"),
        Attack(damage="1d8", usage=Text("heave")),
        Attack(damage="1d4"),
    )
    items = (Item(id=id, name=Text(id), kind="weapon", attacks=attacks) for id in ("a", "b"))
    supplement = Supplement(name=Text("S"), items=tuple(items))
    content = rearranged(write_xlsx(supplement, "en"), "Weapons", reversed)
    first, second = read(
        edited(content, "Weapons", "_heave_", Damage="2d8"), supplement
    ).after.items
    assert (first, second.attacks) == (
        supplement.items[0],
        (attacks[0], replace(attacks[1], damage="2d8"), attacks[2]),
    )


def test_a_damaged_hidden_tab_is_said_and_costs_no_row():
    workbook, saved = load_workbook(BytesIO(exported("magic"))), BytesIO()
    workbook.worksheets[-1]["A1"] = "oops"
    workbook.save(saved)
    preview = read(saved.getvalue())
    assert ([x.reason.code for x in preview.remarks], len(preview.entries)) == (
        ["originals_damaged"],
        25,
    )


def test_an_older_workbook_leaves_later_changes_alone_unless_its_row_is_included():
    dagger = replace(BUNDLED["medieval"].items[0], price=999, name=Text("Dirk", "Daga"))
    now = BUNDLED["medieval"].with_entries([dagger])
    content = edited(exported("medieval"), "Weapons", "Dagger", Integrity=3)
    preview = read(content, now)
    assert preview.after.items[0] == replace(dagger, integrity=3)
    assert {each.column for each in preview.remarks} == {"Name", "Price"}
    assert read(content, now, included={0: True}).after.items[0].price == 20


@pytest.mark.parametrize("tab", ["Shields", "Materials"])
def test_ids_tell_the_kind_of_a_renamed_tab(tab):
    workbook, saved = load_workbook(BytesIO(exported("medieval"))), BytesIO()
    workbook[tab].title = "Mine"
    workbook.save(saved)
    assert read(saved.getvalue(), BUNDLED["medieval"]).after == BUNDLED["medieval"]


def test_copied_and_added_attacks_come_in_once_and_spare_the_first_weapon():
    attacks = (Attack(damage="1d6"), Attack(damage="1d8", usage=Text("heave")))
    pike = Item(id="a", name=Text("Pike"), kind="weapon", attacks=attacks)
    supplement = Supplement(name=Text("S"), items=(pike,))

    def arrange(rows):
        return [*rows, ["_jab_", "1d4"], ["Glaive", *rows[0][1:]], ["_hook_", *rows[1][1:]]]

    content = rearranged(write_xlsx(supplement, "en"), "Weapons", arrange)
    after = read(content, supplement).after
    usages = [[each.usage.en for each in item.attacks] for item in after.items]
    assert usages == [["", "heave", "jab"], ["", "hook"]]
    assert read(content, after).after == after
