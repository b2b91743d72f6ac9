from fractions import Fraction

import pytest
from hypothesis import given
from hypothesis import strategies as st

import rules
from rules.skills import BelowTable, cost, relative_level, upgrade_cost
from tests.rules.sheets import sheet, skill, to_skill, trait

COLUMNS = {
    "E": [None, None, None, 1, 2, 4, 8, 12, 16],
    "A": [None, None, 1, 2, 4, 8, 12, 16, 20],
    "H": [None, 1, 2, 4, 8, 12, 16, 20, 24],
    "VH": [1, 2, 4, 8, 12, 16, 20, 24, 28],
}
CELLS = [
    (difficulty, level, points)
    for difficulty, column in COLUMNS.items()
    for level, points in enumerate(column, start=-3)
]
difficulties = st.sampled_from(list(COLUMNS))


@pytest.mark.parametrize(("difficulty", "level", "points"), [c for c in CELLS if c[2]])
def test_each_cell_of_the_table_reads_both_ways(difficulty, level, points):
    assert cost(difficulty, level) == points
    assert relative_level(difficulty, points) == level


@pytest.mark.parametrize(("difficulty", "level"), [c[:2] for c in CELLS if not c[2]] + [("VH", -4)])
def test_a_level_below_the_table_is_a_value_error(difficulty, level):
    assert issubclass(BelowTable, ValueError)
    with pytest.raises(BelowTable):
        cost(difficulty, level)


def test_the_fixed_api_is_reached_from_the_package():
    assert rules.skills.cost("A", 3) == 12
    assert rules.skills.upgrade_cost("A", 3, 5) == 8
    assert rules.dice.success_chance(12, misfortune=0) == Fraction(20, 27)


def test_an_unknown_difficulty_is_named():
    with pytest.raises(ValueError, match="difficulty=X"):
        cost("X", 0)


def test_no_points_buy_no_level():
    with pytest.raises(BelowTable):
        relative_level("E", 0)


@given(difficulties, st.integers(5, 200))
def test_the_table_goes_on_at_four_points_a_level(difficulty, level):
    assert upgrade_cost(difficulty, level, level + 1) == 4


@given(difficulties, st.integers(1, 500))
def test_points_buy_the_highest_level_that_they_cover(difficulty, points):
    level = relative_level(difficulty, points)
    assert cost(difficulty, level) <= points < cost(difficulty, level + 1)


@pytest.mark.parametrize(("points", "relative", "level"), [(12, "IQ+3", 13), (20, "IQ+5", 15)])
def test_the_worked_example_of_architecture(points, relative, level):
    line = sheet([skill(points=points)]).skills["s0"]
    assert (line.relative.read("es"), line.level.value) == (relative, level)


def test_a_line_says_what_the_next_level_costs_and_buys():
    line = sheet([skill(points=8)]).skills["s0"]
    assert (line.chance, line.upgrade.chance) == (Fraction(160, 216), Fraction(181, 216))
    assert line.upgrade.points == 4


def test_points_between_two_steps_give_the_lower_level_and_count_toward_the_next():
    line = sheet([skill(points=3)]).skills["s0"]
    assert (line.level.value, line.spare_points, line.upgrade.points) == (10, 1, 1)


@pytest.mark.parametrize(("difficulty", "level"), [("E", 6), ("A", 5), ("H", 4), ("VH", None)])
def test_untrained_use(difficulty, level):
    line = sheet([skill(difficulty=difficulty, points=0)]).skills["s0"]
    assert (line.level and line.level.value) == level


def test_the_engine_assumes_no_default():
    assert sheet([skill(points=0, defaults=())]).skills["s0"].level is None


def test_a_default_counts_an_attribute_up_to_20():
    assert sheet([skill(points=0)], iq=15).skills["s0"].level.value == 15


@pytest.mark.parametrize("name", ["Architecture", "ARQUITECTURA", "arquitectúra"])
def test_a_bonus_finds_its_skill_in_either_language(name):
    talent = trait(cost_per_level=5, levels=2, bonuses=(to_skill(name, 1, per_level=True),))
    lines = sheet([skill(points=2), skill("Acting", points=2)], [talent]).skills
    assert (lines["s0"].level.value, lines["s0"].relative_level) == (12, 2)
    assert lines["s1"].level.value == 10
