"""What GCS files may hold, though few do."""

from dataclasses import replace
from decimal import Decimal

import pytest

from charsheet.formats.character_file import read_character
from charsheet.formats.results import sheet_results
from charsheet.wording import explain
from rules.core.refusals import Refusal
from rules.edits import items
from rules.sheet import compute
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
    sheet_file,
    skill,
    weapon,
)
from tests.formats.test_gcs_engine import attributes, levels


def test_fractional_and_negative_figures():
    assert figures("traits", "points", traits=[row("t", "Half", base_points=2.5)]) == [3]
    odd = [gear("Balloon", base_weight="-5 lb", base_value=".5")]
    assert [figures("equipment", f, equipment=odd) for f in ("weight_kg", "value")] == [[0], [0.5]]


def test_a_default_from_any_other_specialization():
    others = from_skill("Guns", -2, specialization={"compare": "is_not", "qualifier": "Rifle"})
    rifle = skill("Guns", points=0, specialization="Rifle", defaults=[others])
    assert levels(skill("Guns", points=20, specialization="Pistol"), rifle) == [15, 13]


def test_a_chosen_default_that_is_no_longer_offered_is_dropped():
    stale = skill(
        "Sabre", defaults=[{"type": "dx", "modifier": -5}], defaulted_from=from_skill("Sword", -1)
    )
    assert levels(skill("Sword", points=20), stale) == [15, 9]


def test_granted_points_count_as_training():
    gift = granting({"type": "skill_point_bonus", "name": is_("Sword"), "amount": 4})
    sabre = skill("Sabre", points=0, defaults=[from_skill("Sword", -2)])
    assert levels(skill("Sword", points=0), sabre, traits=[gift]) == [11, 9]


def test_a_modifier_that_follows_a_trait_at_level_0_adds_nothing():
    following = [modifier("50%", use_level_from_trait=True)]
    assert figures(
        "traits",
        "points",
        traits=[row("t", "T", base_points=10, can_level=True, modifiers=following)],
    ) == [10]


def test_size_remainders_and_roots_in_formulas():
    formulas = attributes(a="$sm * 2", b="-7 % 4", c="Math.sqrt(17)")
    assert figures("attributes", "value", profile={"SM": 3}, settings=formulas) == [6, -3, 4]


@pytest.mark.parametrize(
    ("damage", "written"),
    [({"base": "6d×10"}, "6dx10"), ({"st": "tk_thr", "base": "1", "type": "cr"}, "tk_thr 1 cr")],
)
def test_damage_that_cannot_be_worked_out_shows_as_written(damage, written):
    assert figures("weapons", "damage", traits=[row("t", "T", weapons=[weapon(damage)])]) == [
        written
    ]


def test_what_would_change_figures_and_is_not_applied_is_reported():
    bulk = {"type": "weapon_bulk_bonus", "selection_type": "this_weapon", "amount": 1}
    odd = {"type": "attribute_bonus", "attribute": "st", "amount": 1, "at_night": True}
    moody = row("t", "Moody", local_notes="Often <script>x</script>", features=[bulk, odd], mood=3)
    read = read_character(sheet_file(traits=[moody], bought={"luck": 2}))
    assert [explain(each) for each in read.unsupported] == [
        "Moody: a script in its notes is kept, but not run.",
        "Moody: a bonus to a weapon figure that isn't used here, such as Bulk or Recoil, is only "
        "kept.",
        "Moody: the option “at night” is not known here. It is kept, but not applied.",
        "Moody: the option “mood” is not known here. It is kept, but not applied.",
        "Ana: “luck” was bought, but is not among the sheet's attributes.",
    ]
    assert read.character.build.traits[moody["id"]].entry.description.en == "Often …"


@pytest.mark.parametrize(
    ("content", "message"),
    [
        (b'<?xml version="1.0"?><character version="3"/>', "Open it in GCS 4.37"),
        (b'{"version": 5, "id": "B1234", "traits": []}', "a GCS template"),
        (sheet_file(traits=[row("t", "Huge", base_points=10**9)]), "In “Huge”"),
    ],
)
def test_a_refusal_says_what_to_do_or_where_to_look(content, message):
    with pytest.raises(Refusal) as refused:
        read_character(content)
    assert message in explain(refused.value)


def attack_of(*features, damage=None, letter="W", st=10, **fields):
    arm = gear("Arm", features=list(features), weapons=[weapon(damage or {}, letter, **fields)])
    return computed(equipment=[arm], bought={"st": st - 10}).attacks[f"{arm['id']}-0"]


def to_this_weapon(kind, amount, **fields):
    return {
        "type": f"weapon_{kind}_bonus",
        "selection_type": "this_weapon",
        "amount": amount,
        **fields,
    }


@pytest.mark.parametrize(
    ("written", "half", "nearest", "farthest"),
    [
        ("10-330", None, 10, 330),
        ("17/50 mi", 17 * 1760, 0, 50 * 1760),
        ("160/30-1,800", 160, 30, 1800),
        ("x10/x15", 120, 0, 180),
    ],
)
def test_ranges(written, half, nearest, farthest):
    line = attack_of(range=written, st=12)
    assert (line.half_range, line.attack.number("minimum_range"), line.range) == (
        half,
        nearest,
        farthest,
    )


def test_bonuses_to_range_shots_and_rate_of_fire():
    line = attack_of(
        to_this_weapon("max_range", 20),
        to_this_weapon("half_damage_range", -50, percent=True),
        to_this_weapon("non_chamber_shots", 50, percent=True),
        to_this_weapon("rof_mode_1_shots", 2),
        to_this_weapon("reload_time", -1),
        range="x10/x15",
        shots="30(3)",
        rate_of_fire="1",
    )
    assert (line.half_range, line.range, line.burst) == (50, 170, 3)
    assert (line.rounds.magazine, line.rounds.loaded, line.attack.number("reload")) == (45, 45, 2)


@pytest.mark.parametrize(("reach", "longer"), [("C", "C,1-2"), ("1", "1-3"), ("1,2*", "1-4*")])
def test_a_bonus_to_reach(reach, longer):
    assert attack_of(to_this_weapon("max_reach", 2), letter="w", reach=reach).attack.reach == longer


def test_st_is_multiplied_before_the_table_is_read():
    assert str(attack_of(damage={"st": "sw", "st_mul": 2}).damage) == "3d+2"


def test_a_mark_alone_is_a_parry():
    line = attack_of(letter="w", parry="F", defaults=[{"type": "dx"}])
    assert (line.parry.value, line.attack.balance) == (8, "fencing")


@pytest.mark.parametrize(
    ("fields", "price"),
    [
        ({"cost": "+1 cf", "cost_type": "to_base_cost"}, 200),
        ({"cost": "+10", "cost_is_per_pound": True}, 130),
        ({"cost": "+10", "cost_is_per_level": True}, 140),
    ],
)
def test_what_a_modifier_adds_to_a_price(fields, price):
    option = row("f", "Option", **fields)
    axe = gear("Axe", base_value="100", base_weight="2.5 lb", level=4, modifiers=[option])
    assert figures("equipment", "value", equipment=[axe]) == [price]


def test_a_price_and_a_weight_follow_from_a_blank():
    gem = gear(
        "Gem",
        base_value="(@carats@ ** 2 + 4 * @carats@) * 5",
        base_weight="`${@carats@ * 0.2} g`",
        replacements={"carats": "10"},
    )
    sight = gear("Sight", base_value='Math.max(~~"@Acc@", 1) * 100', replacements={"Acc": "3"})
    assert figures("equipment", "value", equipment=[gem, sight]) == [700, 300]
    assert figures("equipment", "weight_kg", equipment=[gem]) == [Decimal("0.002")]


def test_a_bare_weight_is_in_the_sheets_own_unit():
    parts = {
        "equipment": [gear("Sack", base_weight="3")],
        "settings": {"default_weight_units": "kg"},
    }
    assert figures("equipment", "weight_kg", **parts) == [3]


def test_a_bonus_to_one_optional_specialization():
    bonus = {"type": "skill_bonus", "name": is_("Lore"), "amount": 2}
    skills = [skill("Lore", optional_specialization="Owls"), skill("Lore", specialization="Owls")]
    traits = [granting(bonus | {"optional_specialization": is_("Owls")})]
    assert figures("skills", "level", skills=skills, traits=traits) == [12, 9]


@pytest.mark.parametrize(("on", "st"), [(False, 10), (True, 13)])
def test_a_switchable_bonus_counts_only_while_it_is_on(on, st):
    rage = {"type": "attribute_bonus", "attribute": "st", "amount": 3, "switchable": True}
    assert computed(traits=[granting(rage, switched_on=on)]).attributes["st"].value == st


@pytest.mark.parametrize(
    ("effect", "number", "amount", "merchant"),
    [
        ("reaction_penalty", 6, -4, 9),
        ("fright_check_bonus", 12, 2, 9),
        ("minor_cost_of_living_increase", 9, 15, 9),
        ("major_cost_of_living_increase", 9, 40, 6),
    ],
)
def test_what_follows_a_self_control_number(effect, number, amount, merchant):
    habit = row("t", "Habit", cr=number, cr_adj=effect)
    sheet = computed(traits=[habit], skills=[skill("Merchant", "iq/a")])
    assert [each for _, each in sheet.situations] == [amount]
    assert [line.level.value for line in sheet.skills.values()] == [merchant]


def test_a_hit_table_of_other_dice_keeps_its_odds():
    halves = [{"id": "head", "slots": 3}, {"id": "tail", "slots": 3}]
    read = read_character(sheet_file(settings={"body_type": {"roll": "1d", "locations": halves}}))
    assert [each.rolls for each in read.character.build.ruleset.places] == [
        tuple(range(3, 11)),
        tuple(range(11, 19)),
    ]
    assert "rolls 1d" in explain(read.unsupported[0])


def test_a_skill_may_be_based_on_10():
    sheet = computed(skills=[skill("Dabbling", "10/e", points=2)], bought={"dx": 3})
    assert ([line.level.value for line in sheet.skills.values()], sheet.problems) == ([11], ())


@pytest.mark.parametrize("written", ["No", "-", "—", "N/A"])
def test_a_weapon_that_cannot_parry(written):
    assert attack_of(letter="w", parry=written, defaults=[{"type": "dx"}]).parry is None


@pytest.mark.parametrize(
    ("base", "percent", "damage"),
    [("4d", 50, "6d"), ("4d", -50, "2d"), ("3d", 50, "4d+2"), ("2d+2", 100, "4d+4")],
)
def test_a_percent_bonus_scales_the_dice(base, percent, damage):
    bonus = {"type": "weapon_bonus", "selection_type": "this_weapon", "percent": True}
    assert str(attack_of(bonus | {"amount": percent}, damage={"base": base}).damage) == damage


def test_a_percent_bonus_to_parry_is_of_the_whole_parry():
    bonus = to_this_weapon("parry", 50, percent=True)
    assert attack_of(bonus, letter="w", parry="0", defaults=[{"type": "dx"}]).parry.value == 12


@pytest.mark.parametrize(
    ("defaults", "asked", "damage"),
    [
        ([from_skill("Stick"), {"type": "parry", "name": "Guns"}], {"name": is_("Guns")}, "1d"),
        ([from_skill("Whip")], {"name": is_("Whip")}, "1d+1"),
        ([from_skill("Whip")], {"name": is_("Whip"), "level": at_least(-9)}, "1d"),
        ([from_skill("Guns")], {"specialization": is_("Pistol")}, "1d"),
        ([from_skill("Guns", specialization="Pistol")], {"specialization": is_("Pistol")}, "1d+1"),
    ],
)
def test_a_bonus_by_skill_goes_by_the_default_as_the_weapon_writes_it(defaults, asked, damage):
    bonus = {"type": "weapon_bonus", "selection_type": "weapons_with_required_skill", "amount": 1}
    skills = [
        skill("Stick", points=4),
        skill("Guns", points=20, specialization="Pistol"),
        skill("Whip", points=0, defaults=[{"type": "dx", "modifier": -5}]),
    ]
    arm = gear("Arm", weapons=[weapon({"base": "1d"}, defaults=defaults)])
    parts = {"skills": skills, "traits": [granting(bonus | asked)], "equipment": [arm]}
    assert figures("weapons", "damage", **parts) == [damage]


@pytest.mark.parametrize("equipped", [True, False])
def test_a_weapon_has_its_own_bonus_by_name_once_wherever_it_is(equipped):
    bonus = {"type": "weapon_bonus", "selection_type": "weapons_with_name", "name": is_("Axe")}
    parts = {"features": [bonus | {"amount": 2}], "weapons": [weapon({"base": "1d"})]}
    axe = gear("Axe", equipped=equipped, **parts)
    assert figures("weapons", "damage", equipment=[axe]) == ["1d+2"]


def test_half_a_level_gives_no_dice():
    bolt = row("t", "Bolt", can_level=True, levels=1.5, weapons=[weapon({"base_leveled": "2d"})])
    assert figures("weapons", "damage", traits=[bolt]) == ["2d"]


def test_a_weapon_may_be_both_fencing_and_unbalanced():
    attack = attack_of(letter="w", parry="0UF", defaults=[{"type": "dx"}]).attack
    assert (attack.parry_mark, attack.fencing, attack.unbalanced) == ("FU", True, True)


def test_a_default_to_dodge_follows_the_load():
    anvil, tumble = gear("Anvil", base_weight="30 lb"), skill("Tumble", points=0)
    sheet = computed(equipment=[anvil], skills=[tumble | {"defaults": [{"type": "dodge"}]}])
    assert sheet.skills[tumble["id"]].level.value == 7
    unloaded = sheet.after(items.with_state(sheet.character, anvil["id"], whereabouts="left"))
    assert unloaded.skills[tumble["id"]].level.value == 8


@pytest.mark.parametrize(
    ("figures", "reports"),
    [
        ({"shots": "6(3i)"}, ["gcs_reload_by_round"]),
        ({"shots": "15+1(3)"}, ["gcs_chamber"]),
        ({"shots": "5+1(2i)"}, ["gcs_reload_by_round", "gcs_chamber"]),
        ({"shots": "4x3s"}, ["gcs_shot_duration"]),
        ({"rate_of_fire": "2x7"}, ["gcs_projectiles"]),
        ({"rate_of_fire": "3/12!"}, ["gcs_fire_modes"]),
        ({"accuracy": "4+2"}, ["gcs_scope"]),
        ({"shots": "1(3i)", "rate_of_fire": "3", "accuracy": "2"}, []),
    ],
)
def test_what_a_ranged_figure_says_beyond_its_number_is_reported(figures, reports):
    gun = gear("Gun", weapons=[weapon({}, "W", **figures)])
    read = read_character(sheet_file(equipment=[gun]))
    assert [each.arguments["what"].code for each in read.unsupported] == reports
    assert all(next(iter(figures.values())) in explain(each) for each in read.unsupported)


@pytest.mark.parametrize(("optional", "problems"), [("Owls", 0), ("Bats", 1)])
def test_a_prerequisite_may_ask_for_an_optional_specialization(optional, problems):
    need = {"type": "skill_prereq", "has": True, "optional_specialization": is_("Owls")}
    hoot = row("t", "Hoot", prereqs=needing(need | {"name": is_("Lore")}))
    sheet = computed(traits=[hoot], skills=[skill("Lore", optional_specialization=optional)])
    assert len(sheet.problems) == problems


def test_unknown_keys_of_prerequisites_and_defaults_are_reported():
    need = {"type": "skill_prereq", "has": True, "mood": is_("Grim")}
    lore = skill("Lore", prereqs=needing(need), defaults=[{"type": "iq", "at_night": True}])
    reports = [explain(each) for each in read_character(sheet_file(skills=[lore])).unsupported]
    assert [report.split("“")[1].split("”")[0] for report in reports] == ["mood", "at night"]


def test_rows_and_weapons_that_repeat_an_id_are_all_in_the_results():
    blade = weapon({"base": "1d"})
    knife = gear("Knife", weapons=[blade, blade | {"damage": {"base": "2d"}}])
    read = read_character(sheet_file(equipment=[knife, knife]))
    results = sheet_results(compute(read.character), read.own_ids)
    assert [each["damage"] for each in results["weapons"].values()][:4] == ["1d", "2d"] * 2
    assert (results["weapons"][blade["id"]]["damage"], len(results["equipment"])) == ("1d", 2)


@pytest.mark.parametrize(("stored", "differs"), [("1d6+1 cr", False), ("1d8+1 cr", True)])
def test_damage_is_compared_by_its_dice_however_they_are_written(stored, differs):
    club = gear("Club", weapons=[weapon({"base": "1d6+1", "type": "cr"}, calc={"damage": stored})])
    read = read_character(sheet_file(equipment=[club]))
    assert [each.differs for each in read.compare_with(compute(read.character))] == [differs]


@pytest.mark.parametrize(
    ("name", "with_skill", "tags", "spare"),
    [
        ("Longbow", "Bow", ["UsesAmmoType:Arrow"], 1 + 2),
        ("Old bow", "Bow", [], 1 + 2),
        ("Hand crossbow", "Crossbow", [], 4),
        ("Service pistol, 9×19mm", "Guns", [], 8),
        ("Model 8 .22 revolver", "Guns", [], 16),
        ("Ray gun", "Beam Weapons", [], 0),
    ],
)
def test_a_bow_or_a_gun_finds_and_spends_the_ammunition_on_its_sheet(name, with_skill, tags, spare):
    shooter = gear(name, tags=tags, weapons=[weapon({}, "W", defaults=[from_skill(with_skill)])])
    carried = [
        gear("Bodkin", quantity=1, tags=["AmmoType:Arrow"]),
        gear("Flaming Arrows", quantity=2),
        gear("Little Dart", quantity=4, tags=["AmmoType:Bolt"]),
        gear("Ammo, 9 mm", quantity=8),
        gear(".22 Short", quantity=16, tags=["Ammunition"]),
        *(gear(other, quantity=100) for other in ("Arrowhead", "Bolt cutters", ".223 Rounds")),
    ]
    sheet, key = computed(equipment=[shooter, *carried]), shooter["id"]
    rounds = sheet.attacks[f"{key}-0"].rounds
    assert rounds.spare == spare
    spent = sheet.after(
        items.with_rounds(sheet, sheet.items[key], rounds, replace(rounds, spare=0))
    )
    assert sum(line.state.used for line in spent.items.values()) == spare
