"""Choosing in a template, and applying it."""

import cProfile
import json
import pstats
from dataclasses import replace
from decimal import Decimal

import pytest

from charsheet.formats.gcs.read.templates import read_template
from charsheet.formats.gcs.read.upgrade import upgrade
from rules.catalogue.templates import making
from rules.catalogue.templates.picks import Picks, Plan
from rules.catalogue.templates.template import Choice
from rules.character import Ledger
from rules.core.criteria import Bound
from rules.core.refusals import Refusal
from rules.core.text import Text
from rules.edits import rows, spending, templates
from rules.edits.suggestions import suggest
from tests.formats.gcs import at_least, is_, modifier, needing, row, skill
from tests.formats.gct import BLADES, WARDEN, WEAPONS, folk, picker, template_file, trait
from tests.rules import sheets


def read(content):
    document = json.loads(content)
    upgrade(document)
    return read_template(document, "Name.gct", [])


def suggested(template, traits=()):
    return Plan(template, suggest(sheets.sheet(traits=traits), template, Picks()))


def taken(**lists):
    """The name and the cost of each option that is suggested for the first choice."""
    plan = suggested(read(template_file(**lists)))
    return {plan.row(key).name.en: plan.cost(key) for key in plan.taken(plan.choices[0])}


def applied(sheet, plan, key="first"):
    return sheets.after(sheet, (templates.add_picks, plan, "folk", key, "en"))


def test_options_are_taken_as_they_are_listed_if_that_meets_the_rule():
    options = trait("Big", 25), trait("Tall", levels=1, points_per_level=10), trait("Quick", 20)
    assert taken(traits=[picker("T", "P", "points", 30, *options)]) == {"Tall": 10, "Quick": 20}


def test_points_are_adjusted_only_to_meet_the_rule_and_buy_whole_levels():
    options = skill("Axe"), skill("Bow")
    assert taken(skills=[picker("S", "P", "points", 8, *options)]) == {"Axe": 4, "Bow": 4}


def test_at_most_a_negative_sum_is_that_many_disadvantages_or_more():
    options = trait("Vow", -5), trait("Duty", -20)
    choice = picker("T", "P", "points", -15, *options, compare="at_most")
    assert taken(traits=[choice]) == {"Duty": -20}


def test_a_container_counts_what_is_really_chosen_in_it():
    """GCS would count the first as 15, and the second as 0."""
    one_of = picker("T", "Either", "count", 1, trait("Fit", 5), trait("Very fit", 10))
    assert taken(traits=[picker("T", "P", "points", 5, one_of)]) == {"Either": 5}
    package = row("S", "Package", children=[skill("Axe", points=2), skill("Shield", points=4)])
    assert taken(skills=[picker("S", "P", "points", 6, package)]) == {"Package": 6}


def test_a_trait_with_no_price_takes_the_modifier_that_gives_it_one():
    status = trait("Status", modifiers=[modifier(cost, disabled=True) for cost in ("5", "10")])
    assert taken(traits=[picker("T", "P", "points", 10, status)]) == {"Status": 10}


def test_what_the_character_has_is_not_suggested():
    template = read(
        template_file(traits=[picker("T", "P", "count", 1, trait("Fit"), trait("Luck"))])
    )
    plan = suggested(template, [sheets.trait("Fit")])
    assert [plan.row(key).name.en for key in plan.taken(plan.choices[0])] == ["Luck"]


def test_an_inner_choice_is_asked_only_if_its_branch_is_taken():
    template, (_, bow) = read(WARDEN), WEAPONS["children"]
    assert BLADES["id"] in Plan(template, Picks({WEAPONS["id"]: (BLADES["id"],)})).choices
    assert BLADES["id"] not in Plan(template, Picks({WEAPONS["id"]: (bow["id"],)})).choices


def test_a_choice_gives_way_to_what_was_taken_in_it():
    warden = applied(sheets.sheet(), suggested(read(WARDEN)))
    assert [(line.name.en, line.depth) for line in warden.traits.values()] == [
        ("Warden", 0),
        *((name, 1) for name in ("Grit", "Luck", "Fit", "Strong", "Fear of @Thing@")),
    ]
    assert [line.name.en for line in warden.skills.values()] == ["Tracking", "Sword"]
    assert (warden.points.spent, warden.attributes["st"].value) == (10 + 30 - 10 + 2 + 4, 11)
    assert [line.ready for line in warden.items.values()] == [True]
    assert warden.character.profile.notes == "Sworn to the road."


@pytest.mark.parametrize(("keeps", "spent"), [(False, 14), (True, 24)])
def test_templates_stack_their_skills_merge_and_a_new_ancestry_replaces_the_old(keeps, spent):
    dwarf = applied(sheets.sheet(), Plan(read(folk("Dwarf")), Picks()))
    both = applied(dwarf, Plan(read(folk("Troll")), Picks(keeps_ancestry=keeps)), "second")
    assert ([line.row.points for line in both.skills.values()], both.points.spent) == ([4], spent)


def test_a_sheet_becomes_a_template_with_a_choice():
    skills = [sheets.skill("Axe", points=2), sheets.skill("Bow", points=4)]
    template = making.from_sheet(sheets.sheet(skills, [sheets.trait()], st=2), Text("Raider"), ())
    one = Choice("count", Bound(Decimal(1), "is"))
    template = making.with_choice(template, "c", Text("Weapon"), one, ["s0", "s1"])
    raider = applied(sheets.sheet(st=1), Plan(template, Picks({"c": ("s1",)})))
    assert [line.name.en for line in raider.skills.values()] == ["Bow"]
    assert raider.attributes["st"].value == 13
    assert (
        len(applied(sheets.sheet(), Plan(making.without_rows(template, {"c"}), Picks())).skills)
        == 2
    )
    with pytest.raises(Refusal, match="options_apart"):
        making.with_choice(template, "d", Text("Mixed"), one, ["s0", "t0"])


def test_only_as_much_is_taken_up_as_there_are_hands_for():
    armed = sheets.sheet(items=[sheets.item("Pike", hands=2)])
    kit = replace(making.from_sheet(armed, Text("Kit"), ()), in_use=("i0",))
    twice = applied(applied(sheets.sheet(), Plan(kit, Picks())), Plan(kit, Picks()), "second")
    assert [line.ready for line in twice.items.values()] == [True, False]


def test_a_skill_is_not_suggested_for_two_choices():
    choices = (picker("S", name, "count", 1, skill("Axe"), skill("Bow")) for name in "PQ")
    plan = suggested(read(template_file(skills=list(choices))))
    assert [plan.row(key).name.en for x in plan.choices for key in plan.taken(x)] == ["Axe", "Bow"]


def test_spending_raises_the_attribute_that_the_skills_rest_on():
    before = sheets.sheet([sheets.skill(name, "dx") for name in ("Axe", "Bow", "Stealth")])
    after = before.after(spending.spend(before))
    assert after.points.unspent == 0
    assert after.attributes["dx"].value > 10 == after.attributes["iq"].value


def magery(levels):
    return trait("Magery", 5, levels=levels, points_per_level=10, can_level=True)


def costs(sheet):
    return {line.leveled_name.en: line.points.value for line in sheet.traits.values()}


def given(sheet, key="first", **lists):
    return applied(sheet, Plan(read(template_file(**lists)), Picks()), key)


def test_levels_of_one_trait_merge_and_outlast_an_ancestry():
    """Magery costs 5, and 10 a level."""
    nimble = trait("Nimble", levels=1, points_per_level=20)
    elf = given(
        sheets.sheet(),
        traits=[row("T", "Elf", container_type="ancestry", children=[magery(0), nimble])],
    )
    more = picker("T", "More", "points", 10, magery(1))
    template = read(template_file(traits=[magery(3), nimble, more]))
    plan = Plan(template, suggest(elf, template, Picks()))
    wizard = applied(elf, plan, "second")
    assert plan.given_to(elf.character.build.traits).unmet == []
    assert [(x.depth, x.leveled_name.en, x.points.value) for x in wizard.traits.values()] == [
        (0, "Elf", 20),
        (1, "Nimble 1", 20),
        (0, "Magery 4", 45),
        (0, "Nimble 1", 20),
    ]


def test_a_trait_is_given_once_unless_a_note_a_modifier_or_a_blank_tells_two_apart():
    def listed():
        return [
            trait("Curious", -5),
            *(trait("Purpose", 5, local_notes=each) for each in ("Demons", "Undead")),
            *(trait("Resistant", modifiers=[modifier(each)]) for each in ("3", "5")),
        ]

    once = given(sheets.sheet(), traits=[*listed(), trait("Fear of @Thing@", -10)])
    twice = given(once, "second", traits=[*listed(), trait("Fear of @Thing@", -10)])
    assert (len(once.traits), len(twice.traits), twice.points.spent) == (6, 7, 13 - 20)


def test_a_catalogues_trait_is_refused_if_a_template_gave_it():
    sheet = given(sheets.sheet(), traits=[row("T", "Flaws", children=[trait("Curious", -5)])])
    with pytest.raises(Refusal, match="duplicate_trait"):
        rows.add(sheet, "traits", "new", replace(sheets.trait("Curious", cost=-5), source="core"))


def needs_trait(name, has=True, **more):
    return needing({"type": "trait_prereq", "has": has, "name": is_(name), **more})


def test_suggest_takes_the_option_that_meets_a_prerequisite():
    options = picker("T", "P", "count", 1, trait("Fit", 5), trait("Literate", 5))
    research = skill("Research", prereqs=needs_trait("Literate"))
    assert taken(traits=[options], skills=[research]) == {"Literate": 5}


def test_suggest_avoids_options_that_rule_each_other_out():
    rare = trait("Rare Luck", 30, prereqs=needs_trait("Luck", has=False))
    options = trait("Luck", 15), rare, trait("Rich", 40), trait("Fit", 5)
    assert taken(traits=[picker("T", "P", "points", 45, *options)]) == {"Rich": 40, "Fit": 5}


def test_a_prerequisite_is_bought_from_the_templates_options_with_the_modifier_that_it_needs():
    written = {**modifier("3", disabled=True), "name": "Written"}
    options = picker("T", "P", "count", 0, trait("Language", modifiers=[written]))
    need = needs_trait("Language", notes={"compare": "contains", "qualifier": "written"})
    plan = suggested(read(template_file(traits=[options], skills=[skill("Lore", prereqs=need)])))
    sheet = templates.apply(sheets.sheet(), plan, "folk", "first", "en").finished
    assert (costs(sheet), sheet.problems) == ({"Language": 3}, ())


def test_a_prerequisite_that_would_overspend_is_left():
    need = needs_trait("Magery", level=at_least(12))
    plan = suggested(read(template_file(traits=[magery(1)], skills=[skill("Lore", prereqs=need)])))
    sheet = templates.apply(sheets.sheet(), plan, "folk", "first", "en").finished
    assert [each.code for each in sheet.problems] == ["unmet_prerequisite"]


@pytest.mark.parametrize(
    ("group", "points"),
    [
        (row("P", "Buy 30 Wizardly Spells"), 30),
        (row("P", "Spend 2 points for +1 to Search and 3 points for +2 to Stealth"), 5),
        (row("P", "Or spend 4 points for +1 to Stealth"), 0),
        (picker("P", "Spells", "points", 15, compare="at_least"), 15),
    ],
)
def test_spending_leaves_the_points_of_an_instruction(group, points):
    sheet = given(sheets.sheet(), skills=[skill("Axe")], spells=[group])
    (instruction,) = sheet.character.build.instructions.values()
    assert instruction.words.en == group["name"]
    assert sheet.after(spending.spend(sheet)).points.unspent == points


@pytest.mark.parametrize("budget", [50, 100, 150, 250])
def test_spending_on_one_skill_makes_a_sound_character(budget):
    before = sheets.sheet([sheets.skill("Stealth", "dx")])
    before = before.after(replace(before.character, ledger=Ledger(budget)))
    after = before.after(spending.spend(before))
    value = {id: line.value for id, line in after.attributes.items()}
    assert after.points.unspent == 0
    assert after.skills["s0"].level.value <= (16 if budget <= 150 else 18)
    assert value["hp"] * 10 <= value["st"] * 13
    assert value["fp"] * 10 <= value["ht"] * 13
    assert budget < 100 or min(value["st"], value["dx"], value["ht"]) > 10


def test_ten_times_the_choices_take_about_ten_times_the_work():
    def calls(count):
        choices = [
            picker("T", f"P{n}", "points", 15, *(trait(f"T{n} {x}", 5 * x) for x in range(1, 6)))
            for n in range(count)
        ]
        template, sheet = read(template_file(traits=choices)), sheets.sheet()
        with cProfile.Profile() as profile:
            suggest(sheet, template, Picks())
        return pstats.Stats(profile).total_calls

    assert calls(100) < 15 * calls(10)
