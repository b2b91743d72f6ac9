from decimal import Decimal

import pytest

from rules.core.refusals import Refusal
from rules.core.text import Text
from rules.edits import attributes, character, rows, skills, traits
from tests.rules import sheets
from tests.rules.sheets import sheet, skill, to_skill, trait


def allowed(before, edit, *arguments):
    return sheets.after(before, (edit, *arguments))


def refused(before, edit, *arguments):
    with pytest.raises(Refusal) as caught:
        allowed(before, edit, *arguments)
    return caught.value


def test_while_being_created_overspending_is_a_problem_and_no_refusal():
    after = allowed(sheet(budget=10), attributes.step, "dx", 1)
    assert [(p.code, p.size) for p in after.problems] == [("overspent", 10)]


def test_a_problem_blocks_finishing():
    assert refused(sheet(budget=10, dx=1), character.set_in_play, True).code == "unfinished"


def test_in_play_a_purchase_is_refused_with_what_it_needs():
    refusal = refused(sheet([skill(points=12)], budget=14, in_play=True), skills.step, "s0", 1)
    assert (refusal.code, refusal.arguments) == ("not_enough_points", {"needed": 4, "left": 2})


def test_in_play_the_last_points_can_be_spent():
    before = sheet([skill(points=12)], budget=16, in_play=True)
    assert allowed(before, skills.step, "s0", 1).points.unspent == 0


def test_in_play_a_change_that_worsens_no_problem_is_allowed():
    in_debt = sheet(budget=10, in_play=True, dx=2)
    assert allowed(in_debt, attributes.step, "dx", -1).points.unspent == -10
    assert allowed(in_debt, attributes.step_current, "hp", -1).character.play.damage == {"hp": 1}
    assert refused(in_debt, attributes.step, "hp", 1).code == "not_enough_points"


def test_in_play_buying_off_a_disadvantage_needs_the_points():
    before = sheet(traits=[trait(cost=-10)], budget=0, in_play=True, st=1)
    assert refused(before, rows.remove, "traits", "t0").arguments == {"needed": 10, "left": 0}


def test_in_play_the_budget_cannot_drop_below_what_is_spent():
    before = sheet(in_play=True, dx=2)
    assert refused(before, character.set_starting_points, 30).code == "budget_already_spent"


def test_a_level_below_the_table_is_always_refused():
    assert refused(sheet([skill()]), skills.step, "s0", -1).code == "skill_too_low"
    assert refused(sheet([skill()]), skills.set_level, "s0", 8).arguments["level"] == 9


def test_a_missing_specialization_is_always_refused():
    engineer = skill("Engineer", needs_specialization=True)
    assert refused(sheet(), rows.add, "skills", "new", engineer).code == "needs_specialization"


def test_a_duplicate_is_always_refused_whatever_its_language():
    again = skill(Text(es="arquitectura"))
    assert refused(sheet([skill()]), rows.add, "skills", "new", again).code == "duplicate_skill"


def test_each_specialization_is_a_skill_of_its_own():
    before = sheet([skill("Guns", specialization="Pistol")])
    rifle = skill("Guns", specialization="Rifle")
    assert len(allowed(before, rows.add, "skills", "new", rifle).skills) == 2


def test_a_sheet_that_came_with_a_duplicate_is_flagged_and_can_still_change():
    after = allowed(sheet([skill(), skill()], in_play=True), skills.step, "s1", 1)
    assert [problem.code for problem in after.problems] == ["duplicate_skill"]


def test_a_typed_level_counts_bonuses():
    before = sheet([skill()], [trait(bonuses=(to_skill("Architecture", 2),))])
    assert allowed(before, skills.set_level, "s0", 15).skills["s0"].row.points == 12


def test_raising_an_untrained_skill_buys_its_first_point():
    assert allowed(sheet([skill(points=0)]), skills.step, "s0", 1).points.spent == 1


def test_an_attribute_cannot_be_pushed_below_its_minimum_through_another():
    refusal = refused(sheet(hp=-9), attributes.step, "st", -1)
    assert (refusal.code, refusal.arguments["name"].en) == ("attribute_too_low", "HP")


def test_basic_speed_moves_in_quarters():
    assert allowed(sheet(), attributes.step, "basic_speed", 1).points.spent == 5
    assert refused(sheet(), attributes.set_value, "basic_speed", Decimal("6.3")).code == (
        "between_steps"
    )


def test_trait_levels_and_control_numbers_keep_to_the_entry():
    before = sheet(traits=[trait(cost_per_level=5, max_level=1), trait(control="frequency")])
    assert refused(before, traits.step, "t0", 1).code == "trait_too_high"
    assert refused(before, traits.step, "t0", -1).code == "trait_too_low"
    assert refused(before, traits.step, "t1", 1).code == "no_levels"
    assert refused(before, traits.set_control, "t1", 7).code == "no_such_control_number"
