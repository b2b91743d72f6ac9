import pytest

from tests.rules.sheets import sheet, skill, to_attribute, trait


def points(**options):
    return sheet(traits=[trait(**options)]).traits["t0"].points.value


@pytest.mark.parametrize(("number", "cost"), [(6, -10), (9, -7), (12, -5), (15, -2), (None, -5)])
def test_curious_at_each_self_control_number(number, cost):
    assert points(cost=-5, control="self_control", control_number=number) == cost


@pytest.mark.parametrize(("number", "cost"), [(6, 3), (9, 5), (12, 10), (15, 15), (None, 5)])
def test_an_ally_at_each_frequency(number, cost):
    assert points(cost=5, control="frequency", control_number=number) == cost


def test_levels_add_to_the_base_cost():
    assert points(cost=5, cost_per_level=10, levels=3) == 35


def test_a_trait_that_is_switched_off_costs_and_does_nothing():
    off = sheet(traits=[trait(cost=-10, enabled=False, bonuses=(to_attribute("st", -2),))])
    assert (off.points.spent, off.attributes["st"].value) == (0, 10)
    assert off.traits["t0"].category == "disadvantages"


def test_points_are_totalled_by_category():
    traits = [trait(cost=15), trait(cost=-10), trait(cost=-1), trait(cost=-1)]
    totals = sheet([skill(points=12)], traits, iq=1).points
    assert {name: figure.value for name, figure in totals.categories.items()} == {
        "attributes": 20,
        "advantages": 15,
        "disadvantages": -10,
        "quirks": -2,
        "skills": 12,
    }
    assert (totals.spent, totals.unspent) == (35, 65)
