from decimal import Decimal

import pytest
from hypothesis import given
from hypothesis import strategies as st

from rules.attributes import Attribute, strength
from rules.character import Ruleset
from rules.core.text import Text
from tests.rules.sheets import sheet, skill, to_attribute, to_skill, trait

COSTS = {"st": 10, "dx": 20, "iq": 20, "ht": 10, "will": 5, "per": 5, "hp": 2, "fp": 3}


@pytest.mark.parametrize(("id", "points"), [*COSTS.items(), ("basic_speed", 20), ("basic_move", 5)])
def test_what_each_point_costs_and_gives_back(id, points):
    assert sheet(**{id: 2}).points.spent == 2 * points
    assert sheet(**{id: -1}).points.spent == -points


def test_secondary_figures_follow_the_primary_ones():
    bruna = sheet(st=2, dx=3, iq=1, ht=2)
    values = {id: line.value for id, line in bruna.attributes.items()}
    assert [values[id] for id in ("hp", "fp", "will", "per", "vision")] == [12, 12, 11, 11, 11]
    assert values["basic_speed"] == Decimal("6.25")
    assert (bruna.physique.move.value, bruna.physique.dodge.value) == (6, 9)


def test_a_quarter_of_basic_speed_costs_five():
    assert sheet(basic_speed="0.25").points.spent == 5


def test_a_bonus_raises_what_depends_on_it_and_costs_nothing():
    lifted = sheet(traits=[trait(bonuses=(to_attribute("iq", 2), to_attribute("dodge", 1)))])
    assert (lifted.attributes["will"].value, lifted.physique.dodge.value) == (12, 9)
    assert lifted.points.spent == 0


@pytest.mark.parametrize(
    ("st", "thrust", "swing"),
    [
        (1, "1d-6", "1d-5"),
        (9, "1d-2", "1d-1"),
        (10, "1d-2", "1d"),
        (13, "1d", "2d-1"),
        (19, "2d-1", "3d+1"),
        (27, "3d-1", "5d+1"),
        (40, "4d+1", "7d-1"),
        (60, "7d-1", "9d"),
        (100, "11d", "13d"),
    ],
)
def test_basic_damage(st, thrust, swing):
    assert (strength.thrust(st).short, strength.swing(st).short) == (thrust, swing)


@pytest.mark.parametrize(("st", "pounds"), [(0, 0), (6, "7.2"), (10, 20), (11, 24), (13, 34)])
def test_basic_lift_is_rounded_in_pounds(st, pounds):
    assert strength.basic_lift(st) == Decimal(pounds) / 2


def test_st_10_with_lifting_st_12_lifts_29_pounds_and_hits_no_harder():
    porter = sheet(traits=[trait(bonuses=(to_attribute("lifting_st", 2),))])
    assert (porter.physique.basic_lift * 2, porter.physique.swing.short) == (29, "1d")


@pytest.mark.parametrize(("hp_left", "move", "dodge"), [(4, 5, 8), (3, 3, 4)])
def test_below_a_third_of_hp_move_and_dodge_are_halved(hp_left, move, dodge):
    hurt = sheet(hp=2, damage={"hp": 12 - hp_left}).physique
    assert (hurt.move.value, hurt.dodge.value) == (move, dodge)


def test_a_circular_formula_is_a_named_problem():
    loop = (Attribute("a", Text("A"), "$b + 1"), Attribute("b", Text("B"), "$a"))
    assert [p.code for p in sheet(ruleset=Ruleset(loop)).problems] == ["circular_formula"]


@given(
    st.dictionaries(st.sampled_from(list(COSTS)), st.integers(-9, 20)),
    st.integers(0, 60),
    st.sampled_from([6, 9, 12, 15]),
    st.decimals(-3, 3, places=1),
    st.integers(0, 30),
)
def test_every_figure_is_the_sum_of_its_parts(bought, points, control, bonus, damage):
    bonuses = (to_attribute("dx", bonus), to_attribute("dodge", bonus), to_skill("Knife", bonus))
    odd = trait(cost=-5, control="self_control", control_number=control, bonuses=bonuses)
    made = sheet([skill("Knife", "dx", "E", points)], [odd], damage={"hp": damage}, **bought)
    figures = [
        *(figure for line in made.attributes.values() for figure in (line.score, line.points)),
        *made.points.categories.values(),
        made.skills["s0"].level,
        made.traits["t0"].points,
        made.physique.move,
        made.physique.dodge,
    ]
    for figure in figures:
        assert sum(part.amount for part in figure.parts) == figure.value
