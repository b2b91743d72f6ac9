"""Each mechanism of the engine, on a sheet small enough to work out by hand."""

from decimal import Decimal

import pytest

from charsheet.wording import explain
from rules.attributes import strength
from rules.core.refusals import Refusal
from rules.edits import skills
from tests.formats.gcs import (
    at_least,
    computed,
    figures,
    from_skill,
    gear,
    granting,
    is_,
    modifier,
    needing,
    row,
    skill,
    weapon,
)
from tests.rules.sheets import after


@pytest.mark.parametrize(
    ("trait", "modifiers", "points"),
    [
        ({"base_points": 15}, [modifier("x1/3")], 5),
        (
            {"base_points": 10},
            [modifier("+50%"), modifier("-20%"), modifier("100%", disabled=True)],
            13,
        ),
        ({"base_points": 100}, [modifier("-60%"), modifier("-50%")], 20),
        ({"base_points": 10}, [modifier("5"), modifier("10%", levels=2)], 18),
        ({"base_points": -5, "cr": 9, "round_down": True}, [], -8),
        ({"base_points": -100, "cr": 7}, [], -183),
        (
            {"base_points": 10, "points_per_level": 5, "levels": 2, "can_level": True},
            [modifier("100%", affects="base_only")],
            30,
        ),
        (
            {"points_per_level": 5, "levels": 3, "can_level": True},
            [modifier("1", affects="levels_only")],
            18,
        ),
        (
            {"points_per_level": 10, "levels": 2, "can_level": True},
            [modifier("10%", use_level_from_trait=True)],
            24,
        ),
    ],
)
def test_trait_cost(trait, modifiers, points):
    (line,) = computed(traits=[row("t", "Trait", modifiers=modifiers, **trait)]).traits.values()
    assert line.points.value == sum(part.amount for part in line.points.parts) == points


def test_multiplicative_modifiers():
    trait = row("t", "Trait", base_points=100, modifiers=[modifier("+50%"), modifier("-50%")])
    assert figures(
        "traits", "points", traits=[trait], settings={"use_multiplicative_modifiers": True}
    ) == [75]


def test_containers_pass_modifiers_down_and_alternatives_cost_a_fifth():
    children = [row("t", "Fire", base_points=40), row("t", "Ice", base_points=22)]
    power = row(
        "T",
        "Power",
        container_type="alternative_abilities",
        children=children,
        modifiers=[modifier("-50%")],
    )
    assert figures("traits", "points", traits=[power]) == [23, 20, 11]
    assert figures("traits", "points", traits=[{**power, "disabled": True}]) == [0, 0, 0]


def test_a_group_is_split_into_categories_and_an_ancestry_has_its_own():
    def children():
        return [row("t", "Good", base_points=10), row("t", "Bad", base_points=-5)]

    traits = [
        row("T", "Group", children=children()),
        row("T", "Elf", container_type="ancestry", children=children()),
    ]
    totals = computed(traits=traits).points.categories
    assert [totals[name].value for name in ("advantages", "disadvantages", "ancestry")] == [
        10,
        -5,
        5,
    ]


def test_size_and_cost_reductions_discount_st_by_at_most_80_percent():
    hooves = granting({"type": "cost_reduction", "attribute": "st", "percentage": 40})
    costs = [
        figures("attributes", "points", profile={"SM": sm}, bought={"st": 10}, traits=[hooves])[0]
        for sm in (0, 2, 6)
    ]
    assert costs == [60, 40, 20]


def test_st_10_with_lifting_st_12_lifts_29_pounds():
    porter = granting(
        {"type": "attribute_bonus", "attribute": "st", "limitation": "lifting_only", "amount": 2}
    )
    sheet = computed(traits=[porter])
    assert (sheet.physique.basic_lift * 2, sheet.attributes["st"].value) == (29, 10)


@pytest.mark.parametrize(
    ("progression", "st", "thrust", "swing", "pounds"),
    [
        ("knowing_your_own_strength", 10, "1d-2", "1d", 20),
        ("knowing_your_own_strength", 20, "3d", "3d+2", 200),
        ("no_school_grognard_damage", 10, "1d-2", "1d", 20),
        ("no_school_grognard_damage", 20, "2d-1", "2d+1", 80),
        ("no_school_grognard_damage", 0, "1d-7", "1d-5", 0),
    ],
)
def test_the_other_damage_progressions(progression, st, thrust, swing, pounds):
    damage = (strength.thrust(st, progression).short, strength.swing(st, progression).short)
    assert (*damage, strength.basic_lift(st, progression) * 2) == (thrust, swing, pounds)


def attributes(**formulas):
    return {
        "attributes": [{"id": id, "type": "integer", "base": base} for id, base in formulas.items()]
    }


def test_a_formula_reads_skills_and_traits():
    grip = (
        'entity.skillLevel("WRESTLING") + iff(entity.hasTrait("Gift"), 100, 0)'
        ' + entity.traitLevel("None")'
    )
    values = figures(
        "attributes",
        "value",
        settings=attributes(dx="10", grip=grip),
        skills=[skill("Wrestling", points=4)],
        traits=[granting()],
    )
    assert values == [10, 110]


def test_a_formula_that_feeds_its_own_skill_is_a_named_problem():
    sheet = computed(settings=attributes(dx='entity.skillLevel("Run") + 5'), skills=[skill("Run")])
    assert [problem.code for problem in sheet.problems] == ["never_settles"]


def levels(*rows, **parts):
    return figures("skills", "level", skills=list(rows), **parts)


def test_a_default_gives_nothing_while_the_other_skill_is_untrained():
    def sword(points):
        return skill("Sword", points=points, defaults=[{"type": "dx", "modifier": -5}])

    sabre = skill("Sabre", points=0, defaults=[from_skill("Sword", -2)])
    assert (levels(sword(0), sabre), levels(sabre, sword(20))) == ([5, None], [13, 15])


def test_of_two_skills_that_default_to_each_other_only_one_lifts_the_other():
    sword = skill("Sword", points=20, defaults=[from_skill("Sabre", -2)])
    sabre = skill("Sabre", points=4, defaults=[from_skill("Sword", -2)])
    assert levels(sword, sabre) == [15, 14]
    assert levels({**sword, "defaulted_from": from_skill("Sabre", -2)}, sabre) == [15, 11]


def test_buying_up_from_a_default_pays_only_the_difference():
    sabre = skill("Sabre", points=0, defaults=[from_skill("Sword", -2)])
    sheet = after(
        computed(skills=[skill("Sword", points=20), sabre]), (skills.step, sabre["id"], 1)
    )
    assert (sheet.skills[sabre["id"]].level.value, sheet.skills[sabre["id"]].row.points) == (14, 4)


def test_a_default_leaves_out_the_other_skills_bonuses():
    talent = granting(
        {
            "type": "skill_bonus",
            "selection_type": "skills_with_name",
            "tags": is_("Blade, Axe"),
            "amount": 3,
        }
    )
    sword, sabre = (
        skill("Sword", points=20, tags=["blade"]),
        skill("Sabre", points=0, defaults=[from_skill("Sword", -2)]),
    )
    assert levels(sword, sabre, traits=[talent]) == [18, 13]


def test_a_wildcard_costs_three_times_and_load_hampers_some_skills():
    rows = (skill("Spy!", "dx/w", 24), skill("Climb", points=2, encumbrance_penalty_multiplier=1))
    assert levels(*rows, equipment=[gear("Anvil", base_weight="50 lb")]) == [10, 8]
    assert levels(
        *rows, equipment=[gear("Suit", base_weight="50 lb", ignore_weight_for_skills=True)]
    ) == [10, 10]


def test_a_technique_builds_on_its_skill_up_to_its_limit():
    karate = skill("Karate", points=8)
    kick = row("q", "Kick", difficulty="h", points=2, default=from_skill("Karate", -2), limit=0)
    assert (levels(karate, kick), levels(karate, {**kick, "points": 9}), levels(kick)) == (
        [12, 11],
        [12, 12],
        [None],
    )
    at_limit = after(computed(skills=[karate, kick]), (skills.step, kick["id"], 1))
    assert at_limit.skills[kick["id"]].row.points == 3
    with pytest.raises(Refusal, match="trait_too_high"):
        skills.step(at_limit, kick["id"], 1)


def test_spells_and_ritual_spells():
    magery = granting(
        {
            "type": "spell_bonus",
            "match": "college_name",
            "name": is_("Fire"),
            "amount": 1,
            "per_level": True,
        },
        can_level=True,
        levels=2,
    )
    spells = [
        row("p", "Spark", difficulty="iq/h", points=1, college=["Fire"]),
        row("p", "Drip", difficulty="iq/h", points=0, college=["Water"]),
        row(
            "r",
            "Blaze",
            difficulty="h",
            points=2,
            college=["Fire"],
            base_skill="Rite",
            prereq_count=3,
        ),
        row("r", "Flood", difficulty="h", college=["Water"], base_skill="Rite", prereq_count=1),
    ]
    rites = [skill("Rite", "iq/a", 8, specialization="Fire"), skill("Rite", "iq/a", 20)]
    assert figures("spells", "level", spells=spells, skills=rites, traits=[magery]) == [
        10,
        None,
        12,
        8,
    ]


def test_free_points_and_free_levels():
    gift = granting(
        {"type": "skill_point_bonus", "name": is_("Run"), "amount": 3},
        {"type": "trait_bonus", "name": is_("Status"), "amount": 1},
    )
    sheet = computed(
        skills=[skill("Run")],
        traits=[gift, row("t", "Status", can_level=True, levels=1, points_per_level=5)],
    )
    (run,), (_, status) = sheet.skills.values(), sheet.traits.values()
    assert (run.level.value, status.level, sheet.points.spent) == (11, 2, 6)


def test_the_missing_prerequisite_is_named():
    wants = needing(
        {"type": "attribute_prereq", "has": True, "which": "iq", "qualifier": at_least(10)},
        {"type": "trait_prereq", "has": False, "name": is_("gift")},
        needing(
            {"type": "trait_prereq", "has": True, "name": is_("magery"), "level": at_least(1)},
            {
                "type": "spell_prereq",
                "has": True,
                "sub_type": "college",
                "qualifier": is_("fire"),
                "quantity": at_least(1),
            },
            all=False,
        ),
    )
    blaze, spark = (
        row("p", name, difficulty="iq/h", points=1, college=["Fire"]) for name in ("Blaze", "Spark")
    )
    (problem,) = computed(spells=[{**blaze, "prereqs": wants}], traits=[granting()]).problems
    assert explain(problem) == "Blaze needs not Gift and (Magery ≥ 1 or spells of Fire ≥ 1)."
    assert computed(spells=[{**blaze, "prereqs": wants}, spark]).problems == ()


def test_a_skill_without_its_equipment_is_at_minus_five():
    picking = skill(
        "Pick", points=2, prereqs=needing({"type": "equipped_equipment", "name": is_("Picks")})
    )
    assert (levels(picking), levels(picking, equipment=[gear("Picks")])) == ([5], [10])


def test_equipment_modifiers_by_stage_and_lightened_contents():
    options = [
        row("f", "Fine", cost="x4", cost_type="to_base_cost"),
        row("f", "Ornate", cost="+1 CF", cost_type="to_base_cost"),
        row("f", "Bigger", cost="+10%", weight="+2 lb"),
        row("f", "Light", weight="x1/2", weight_type="to_final_weight"),
    ]
    sword = gear("Sword", base_value="100", base_weight="4 lb", quantity=2, modifiers=options)
    bag = gear(
        "Bag",
        "E",
        base_weight="16 oz",
        children=[sword],
        features=[{"type": "contained_weight_reduction", "reduction": "50%"}],
    )
    assert figures("equipment", "value", equipment=[bag]) == [1100, 1100]
    assert figures("equipment", "weight_kg", equipment=[bag]) == [2, 3]


def test_2d_minus_1_with_armor_divisor_2():
    claw = row("t", "Claw", weapons=[weapon({"type": "cut", "base": "2d-1", "armor_divisor": 2})])
    damage = next(iter(computed(traits=[claw]).attacks.values())).damage
    assert (damage.dice_alone, damage.armor_divisor) == ("2d6-1", Decimal(2))
    assert figures("weapons", "damage", traits=[claw]) == ["2d-1(2) cut"]


def test_weapon_level_parry_and_block():
    rapier = weapon(
        {"st": "thr"}, strength="11", parry="1F", block="0", defaults=[from_skill("Rapier")]
    )
    balanced = {"type": "skill_bonus", "selection_type": "this_weapon", "amount": 2}
    parts = {
        "skills": [skill("Rapier", points=16)],
        "equipment": [gear("Rapier", base_weight="30 lb", weapons=[rapier], features=[balanced])],
    }
    assert [figures("weapons", figure, **parts) for figure in ("level", "parry", "block")] == [
        [14],
        ["10F"],
        ["9"],
    ]


@pytest.mark.parametrize(
    ("damage", "options", "written"),
    [
        ({"st": "sw", "base": "1", "type": "cut"}, {}, "3d+9 cut"),
        (
            {"st": "sw", "base": "1", "type": "cut"},
            {"use_modifying_dice_plus_adds": True},
            "5d+2 cut",
        ),
        (
            {
                "base_leveled": "1d",
                "modifier_per_die": -1,
                "fragmentation": "1d",
                "fragmentation_type": "cut",
            },
            {},
            "2d+2 [1d cut]",
        ),
    ],
)
def test_damage_bonuses_by_skill_and_per_die(damage, options, written):
    master = granting(
        {
            "type": "weapon_bonus",
            "selection_type": "weapons_with_required_skill",
            "name": is_("Axe"),
            "level": at_least(2),
            "amount": 2,
            "per_die": True,
        }
    )
    blade = row(
        "t",
        "Blade",
        can_level=True,
        levels=2,
        weapons=[weapon(damage, defaults=[from_skill("Axe")])],
    )
    parts = {
        "bought": {"st": 10},
        "skills": [skill("Axe", points=8)],
        "traits": [master, blade],
        "settings": options,
    }
    assert figures("weapons", "damage", **parts) == [written]


def test_dr_by_place_with_inner_places_and_kinds_of_damage():
    body = {
        "locations": [
            {"id": "head", "dr_bonus": 1, "slots": 2, "sub_table": {"locations": [{"id": "ear"}]}},
            {"id": "tail"},
        ]
    }
    hide = granting(
        {"type": "dr_bonus", "locations": ["all"], "amount": 2},
        {"type": "dr_bonus", "locations": ["tail"], "amount": 5, "specialization": "Burning"},
    )
    places = computed(settings={"body_type": body}, traits=[hide]).places
    assert {id: (p.dr.value, p.extras) for id, p in places.items()} == {
        "head": (3, {}),
        "tail": (2, {"burning": 5}),
        "ear": (3, {}),
    }


def test_placeholders_are_filled_before_matching():
    knack = granting(
        {"type": "skill_bonus", "name": is_("@What@"), "amount": 2}, replacements={"What": "Run"}
    )
    assert levels(skill("Run"), traits=[knack]) == [11]
