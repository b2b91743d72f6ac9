from dataclasses import replace
from decimal import Decimal
from fractions import Fraction

import pytest

from rules.attributes.defaults import Default
from rules.combat.odds.trials import armor_dr, try_weapon
from rules.core.text import Text
from rules.entries.bonuses import DRBonus
from rules.gear import Item, balance
from rules.sheet import compute
from tests.rules.fights import armor, fighter, weapon
from tests.rules.sheets import attack, sheet, skill

SWORD = Text("Sword")


def sword(damage="1d8", price=100, weight=1, integrity=None, skill=SWORD, **options):
    way = attack(damage, defaults=(Default(skill=skill),), **options)
    figures = {"price": Decimal(price), "weight": Decimal(weight), "integrity": integrity}
    return Item(name=SWORD, kind="weapon", hands=1, attacks=(way,), **figures)


@pytest.mark.parametrize(
    "worse",
    [sword("1d6"), sword(price=101), sword(weight=2), sword(integrity=9), sword(minimum_range=1)],
)
def test_a_weapon_that_is_worse_in_one_way_and_better_in_none_is_beaten(worse):
    assert balance.find_outclassed({"worse": worse, "plain": sword()}) == {"worse": "plain"}


@pytest.mark.parametrize(
    "other",
    [
        sword(),
        sword("1d6", price=99),
        sword("1d6", piercing=3),
        sword("1d6", nonlethal=True),
        sword("1d6", skill=Text("Axe")),
        # More on average, but nothing through DR 6.
        sword("1d2+4"),
        sword("sw-2"),
    ],
)
def test_one_with_anything_going_for_it_is_not(other):
    assert balance.find_outclassed({"other": other, "plain": sword()}) == {}


def test_outliers_lie_beyond_the_fences_of_damage_for_the_price():
    usual = {price: (Fraction(5), Decimal(price)) for price in range(100, 200, 10)}
    odd = {"cheap": (Fraction(5), Decimal(10)), "weak": (Fraction(1, 2), Decimal(150))}
    assert balance.find_outliers(usual | odd | {"free": (Fraction(5), Decimal(0))}) == {
        "cheap": True,
        "weak": False,
    }
    assert balance.find_outliers(odd) == {}


def test_five_times_the_next_best_is_an_outlier_however_wide_the_rest_are_spread():
    spread = {price: (Fraction(5), Decimal(price)) for price in (60 * 2**n for n in range(9))}
    assert balance.find_outliers(spread | {"cheap": (Fraction(5), Decimal(10))}) == {"cheap": True}
    assert balance.find_outliers(spread | {"cheap": (Fraction(5), Decimal(15))}) == {}


def test_few_weapons_are_judged_beside_the_reference_ones_of_their_kind_or_not_at_all():
    reference = [balance.value_of(sword(price=x), "price", 0) for x in range(100, 200, 10)]
    weapons = {
        "cheap": sword("3d12", price=1),
        "fair": sword(price=150),
        "bow": sword(price=1, ranged=True),
        "free": sword(price=0),
    }
    values = {key: balance.value_of(item, "price", 0) for key, item in weapons.items()}
    assert balance.judge_values(values, reference) == balance.Verdict(
        {"cheap": True}, by_reference={"cheap", "fair"}, unjudged={"bow", "free"}
    )
    assert balance.judge_values(values, []) == balance.Verdict(unjudged=set(weapons))


def test_armor_gives_its_dr_where_it_is_worn_and_against_the_type_of_damage():
    helmet = DRBonus(to="dr", amount=Decimal(4), places=("skull",))
    padding = replace(helmet, amount=Decimal(2), against="crushing")
    item = Item(name=Text("Helmet"), kind="armor", bonuses=(helmet, padding))
    assert [armor_dr(item, attack("1d6", damage_type=Text(x))) for x in ("cut", "cr")] == [4, 6]


def test_a_trial_takes_the_wielders_skill_and_st_and_the_targets_parry_and_armor():
    wielder = sheet([skill(SWORD, "dx", points=8)], st=3)
    tried = try_weapon(sword("sw"), wielder, compute(fighter(weapon(), armor(4))))
    # At 12, 4 throws are critical and 156 more hit. A Parry of 9 fails on 135.
    lands = Fraction(4, 216) + Fraction(156 * 135, 216**2)
    assert (tried.level, str(tried.blow.damage), tried.dr) == (12, "2d-1", 4)
    # 2d-1 beats 4 on a 6 or more: 26 throws of 36.
    assert tried.wounds == lands * Fraction(26, 36)


def test_a_weapon_that_the_wielder_cannot_roll_for_has_no_trial():
    assert try_weapon(sword(), sheet(), None) is None
