"""Choosing in a template, and applying it."""

import json
from dataclasses import replace
from decimal import Decimal

import pytest

from charsheet.formats.gcs.read.templates import read_template
from charsheet.formats.gcs.read.upgrade import upgrade
from rules.catalogue.templates import making
from rules.catalogue.templates.picks import Picks, Plan
from rules.catalogue.templates.suggesting import Suggester
from rules.catalogue.templates.template import Choice
from rules.core.criteria import Bound
from rules.core.refusals import Refusal
from rules.core.text import Text
from rules.edits import spending, templates
from tests.formats.gcs import modifier, row, skill
from tests.formats.gct import BLADES, WARDEN, WEAPONS, folk, picker, template_file, trait
from tests.rules import sheets


def read(content):
    document = json.loads(content)
    upgrade(document)
    return read_template(document, "Name.gct", [])


def suggested(template, held=()):
    return Plan(template, Suggester(template, held).fill_choices(Picks()))


def taken(**lists):
    """The name and the cost of each option that is suggested for the first choice."""
    plan = suggested(read(template_file(**lists)))
    return {plan.row(key).name.en: plan.cost(key) for key in plan.taken(plan.choices[0])}


def applied(sheet, plan, key="first"):
    return sheets.after(sheet, (templates.apply, plan, "folk", key, "en"))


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
    plan = suggested(template, held={"fit"})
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
