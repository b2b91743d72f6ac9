"""Best buys, against worked examples and against trying every purchase on the whole sheet."""

import random
from collections import Counter
from dataclasses import replace
from decimal import Decimal
from fractions import Fraction

import pytest

from charsheet.supplements.services.bundled import read_bundled
from rules.attributes import STANDARD_ATTRIBUTES, Attribute
from rules.attributes.defaults import Default
from rules.campaign.validation import worsened_problems
from rules.character import Build, Character, Ledger, Profile, Ruleset
from rules.character.terms import CampaignRules, Terms
from rules.core.criteria import Match
from rules.core.refusals import Refusal
from rules.core.text import Text
from rules.dice import success_chance
from rules.edits import attributes, rows, skills, traits
from rules.edits.best_buys import find_best_buys
from rules.edits.best_buys.purchases import is_talent
from rules.edits.best_buys.savings import take_saving
from rules.edits.best_buys.weights import count_rolls, weigh
from rules.entries.bonuses import AttributeBonus, SkillBonus
from rules.gear import Item, ItemRow
from rules.sheet import compute
from rules.skills import Skill, SkillRow
from rules.traits import Trait, TraitRow
from rules.weapons.attacks import Attack

SKILLS = [x for each in read_bundled() for x in each.skills if not x.needs_specialization]
TRAITS = [x for each in read_bundled() for x in each.traits if x.bonuses]
TALENTS = [TraitRow.first(each) for each in TRAITS if is_talent(each)]


def skill(name, points, attribute="dx", **fields):
    return SkillRow(
        entry=Skill(name=Text(name), attribute=attribute, difficulty="A", **fields), points=points
    )


def lifting(*names, **fields):
    bonuses = (SkillBonus(to="skill", name=Match(x), amount=1, per_level=True) for x in names)
    return TraitRow(entry=Trait(name=Text("Knack"), bonuses=tuple(bonuses), **fields))


def sheet_of(*listed, left=100, rules=None, in_play=False, **build):
    """A sheet of these skills, keyed by their names, with so many points `left`."""
    keyed = {x.name.read("en"): replace(x, position=at) for at, x in enumerate(listed)}
    character = Character(Profile("Ana"), Build(skills=keyed, **build), in_play=in_play)
    budget = compute(character).points.spent + left
    character = replace(character, ledger=Ledger(starting_points=budget))
    return compute(character, Terms(rules or CampaignRules()))


def keys(buys):
    return [each.purchase.key for each in buys]


def test_a_gain_is_the_share_of_rolls_that_turn_into_successes():
    """Level 9 to 10 wins 27 of 216 throws, and 11 to 12 wins 25. The points weigh 1 to 4."""
    first, second, *_ = find_best_buys(sheet_of(skill("A", 1), skill("B", 4)), {}).affordable
    assert (first.purchase.key, first.cost, first.gain) == ("A", 1, Fraction(27, 216) / 5)
    assert (second.purchase.key, second.cost, second.gain) == ("B", 4, Fraction(25, 216) * 4 / 5)


def test_rolls_come_to_outweigh_points_and_an_attack_counts_for_its_skill():
    sword = Item(name=Text("Sword"), attacks=(Attack(defaults=(Default(skill=Text("A")),)),))
    sheet = sheet_of(skill("A", 4), skill("B", 16), items={"sword": ItemRow(entry=sword)})
    rolls = count_rolls(sheet, {Text("Sword"): 60, Text("a"): 20, Text("Will"): 10, Text("?"): 7})
    assert weigh(sheet, {}) == {"A": Fraction(1, 5), "B": Fraction(4, 5)}
    assert weigh(sheet, rolls) == {
        "A": Fraction(82, 100),
        "B": Fraction(8, 100),
        "will": Fraction(10, 100),
    }


def test_an_attribute_is_compared_with_the_skills_that_it_lifts():
    sheet = sheet_of(*(skill(name, 4) for name in "ABCDEF"), skill("G", 2), skill("Lore", 4, "iq"))
    (dx,) = (each for each in find_best_buys(sheet, {}).affordable if each.purchase.key == "dx")
    assert (dx.cost, len(dx.lifted), dx.cost_one_by_one) == (20, 7, 6 * 4 + 2)


def test_what_costs_more_than_is_left_is_only_to_save_for():
    found = find_best_buys(sheet_of(skill("A", 1), skill("B", 4), left=3), {})
    assert (keys(found.affordable), keys(found.to_save_for)) == (["A"], ["B", "dx"])


def test_a_trait_that_only_raises_an_attribute_at_its_price_is_not_listed_beside_it():
    bonus = AttributeBonus(to="attribute", attribute="dx", amount=1, per_level=True)
    nimble = TraitRow(entry=Trait(name=Text("Nimble"), cost_per_level=20, bonuses=(bonus,)))
    found = find_best_buys(sheet_of(skill("A", 1), traits={"nimble": nimble}), {})
    assert keys(found.affordable) == ["A", "dx"]


def test_nothing_passes_a_campaigns_caps():
    rules = CampaignRules(skill_cap=11)
    found = find_best_buys(sheet_of(skill("A", 1), skill("B", 4), rules=rules), {})
    assert keys(found.affordable) == ["A"]


def test_raising_an_attribute_may_give_the_same_levels_for_less():
    """DX costs 20. Six skills give back 4 each, and a quarter of Basic Speed 5."""
    bought = {"basic_speed": Decimal("0.5")}
    sheet = sheet_of(*(skill(name, 8) for name in "ABCDEF"), adjustments=bought)
    (saving,) = find_best_buys(sheet, {}).savings
    after = sheet.after(take_saving(sheet, saving.purchase))
    assert (saving.points, after.points.unspent, after.attributes["dx"].value) == (9, 109, 11)
    assert {(x.level.value, x.row.points) for x in after.skills.values()} == {(12, 4)}
    assert after.attributes["basic_speed"].value == Decimal("5.5")


def test_so_may_a_talent_and_points_that_buy_nothing():
    sheet = sheet_of(skill("A", 8), skill("B", 8), skill("C", 3))
    savings = find_best_buys(sheet, {}, [lifting("A", "B", cost_per_level=5)]).savings
    assert [(x.points, x.lowered) for x in savings] == [(4, ("A", "B", "C")), (1, ("C",))]


def test_nothing_is_sold_back_in_play():
    sheet = sheet_of(*(skill(name, 9) for name in "ABCDEF"), in_play=True)
    assert find_best_buys(sheet, {}).savings == []
    with pytest.raises(Refusal):
        take_saving(sheet, None)


def random_sheet(seed):
    """Bundled entries, and invented ones that default in circles, feed formulas and feel a load."""
    dice = random.Random(seed)

    def points():
        return dice.choice([0, 1, 1, 2, 3, 4, 8, 12, 16])

    def defaults():
        others = (Default(skill=Text(x), modifier=-dice.randint(0, 3)) for x in "ABCD")
        return tuple(dice.sample([*others, Default("dx", -5), Default("dodge")], 2))

    echo = SkillBonus(to="skill", name=Match("F"), amount=Decimal("0.5"), per_level=True)
    listed = [
        *(SkillRow(entry=entry, points=points()) for entry in dice.sample(SKILLS, 9)),
        *(skill(name, points(), defaults=defaults()) for name in "ABCD"),
        skill("E", points(), kind="technique", defaults=(Default(skill=Text("A"), modifier=-3),)),
        skill("F", points(), dice.choice(["per", "ht"]), encumbrance_penalty=1),
        skill("G", points(), bonuses=(echo,) * (seed % 3 == 0)),
        skill("H", points(), "grip" if seed % 4 == 0 else "will"),
    ]
    dice.shuffle(listed)
    grip = Attribute("grip", Text("Grip"), 'entity.skillLevel("B")', 3)
    keen = AttributeBonus(to="attribute", attribute="per", amount=1, per_level=True)
    held = [
        *map(TraitRow.first, dice.sample(TRAITS, 3)),
        TraitRow(entry=Trait(name=Text("Keen"), cost_per_level=4, bonuses=(keen,))),
        lifting("A", "C", cost_per_level=3, max_level=dice.choice([1, 4])),
    ]
    sheet = sheet_of(
        *listed,
        left=dice.choice([0, 3, 8, 25, 60]),
        rules=CampaignRules(skill_cap=dice.choice([None, 15]), attribute_cap=12),
        adjustments={id: Decimal(dice.randint(0, 2)) for id in ("dx", "iq", "per")},
        traits={f"trait-{at}": row for at, row in enumerate(held)},
        items={"pack": ItemRow(entry=Item(name=Text("Pack"), weight=dice.choice([0, 11])))},
        ruleset=Ruleset((*STANDARD_ATTRIBUTES, grip) if seed % 4 == 0 else None),
    )
    names = [line.name for line in (*sheet.skills.values(), *sheet.attributes.values())]
    talents = [row for row in TALENTS if all(row.entry != each.entry for each in held)]
    return sheet, Counter(dice.choices(names, k=dice.choice([0, 5, 60]))), talents


def try_every_purchase(sheet, weights, talents):
    """Yield the cost and gain of each that is allowed, from the builder's edits and new sheets."""

    def expected_success(of):
        chances = {key: line.chance or 0 for key, line in of.skills.items()}
        chances |= {key: success_chance(int(line.value)) for key, line in of.attributes.items()}
        return sum(weight * chances[key] for key, weight in weights.items())

    steps = {"skills": skills.step, "attributes": attributes.step, "traits": traits.step}
    edits = [(step, key, 1) for name, step in steps.items() for key in getattr(sheet, name)]
    seen = []
    for edit, *arguments in (*edits, *((rows.add, "traits", "new", row) for row in talents)):
        try:
            after = compute(edit(sheet, *arguments), sheet.terms)
        except Refusal:
            continue
        cost = after.points.spent - sheet.points.spent
        gain = expected_success(after) - expected_success(sheet)
        problems = {each.code for each in worsened_problems(sheet, after)}
        levels = [x.level and x.level.value for x in after.skills.values()]
        result = cost, levels, [x.value for x in after.attributes.values()]
        if cost > 0 and gain > 0 and problems <= {"overspent"} and result not in seen:
            seen.append(result)
            yield cost, gain


def assert_same_as_trying_everything(sheet, rolled, talents):
    weights, left = weigh(sheet, count_rolls(sheet, rolled)), sheet.points.unspent
    every = sorted(try_every_purchase(sheet, weights, talents), key=lambda x: (-x[1] / x[0], -x[1]))
    found = find_best_buys(sheet, rolled, talents)
    assert [(x.cost, x.gain) for x in found.affordable] == [x for x in every if x[0] <= left][:10]
    assert [(x.cost, x.gain) for x in found.to_save_for] == [x for x in every if x[0] > left][:3]
    for saving in found.savings:
        after = compute(take_saving(sheet, saving.purchase), sheet.terms)
        assert after.points.spent == sheet.points.spent - saving.points < sheet.points.spent
        assert all(
            (after.skills[k].chance or 0) >= (x.chance or 0) for k, x in sheet.skills.items()
        )
        assert all(after.attributes[k].value >= x.value for k, x in sheet.attributes.items())
        assert worsened_problems(sheet, after) == []


@pytest.mark.parametrize(
    "seed", [*range(4), *(pytest.param(each, marks=pytest.mark.slow) for each in range(4, 24))]
)
def test_the_list_is_what_trying_every_purchase_gives(seed):
    assert_same_as_trying_everything(*random_sheet(seed))
