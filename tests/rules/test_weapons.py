from decimal import Decimal
from fractions import Fraction

import icepool
import pytest
from hypothesis import given
from hypothesis import strategies as st

import rules
from rules.attributes.defaults import Default
from rules.core.refusals import Refusal
from rules.core.text import Text
from rules.dice import Dice
from rules.weapons import ammunition, effects, reach
from rules.weapons.ammunition import Rounds
from rules.weapons.attacks import Attack
from rules.weapons.damage import parse_damage
from rules.weapons.hits import Blow
from rules.weapons.qualities import die_of, step_up_dice
from tests.rules.sheets import attack

BURST_6 = attack(burst=6)


def blow(damage="1d8", broken=False, burst_bonus=0, **options):
    return Blow(attack(damage, **options), parse_damage(damage), burst_bonus, broken)


def test_quality_1_to_5_is_d4_to_d12():
    assert [str(die_of(q)) for q in range(1, 6)] == ["1d4", "1d6", "1d8", "1d10", "1d12"]


@pytest.mark.parametrize(
    ("crushing", "piercing", "left"),
    [(0, 0, 13), (1, 0, 7), (2, 0, 0), (0, 3, 10), (1, 3, 4), (0, 20, 0)],
)
def test_dr_13_against_crushing_and_piercing(crushing, piercing, left):
    assert rules.weapons.effective_dr(13, crushing=crushing, piercing=piercing) == left


def test_an_armor_divisor_comes_first_and_rounds_down():
    assert blow("5d(2)", crushing=1).against(13, 20).dr == 3


def test_a_broken_weapon_does_at_most_1_and_loses_its_properties():
    broken = blow("2d", broken=True, burst_bonus=3, crushing=2, damage_type=Text("imp"))
    assert [broken.against(dr, 12).injury.value for dr in (0, 1)] == [1, 0]


@pytest.mark.parametrize(
    ("damage", "kind", "roll", "injury"),
    [
        ("2d", "cut", 5, 7),
        ("2d", "pi+", 5, 7),
        ("2d", "imp", 5, 10),
        ("2d", "pi++", 5, 10),
        ("2d", "pi-", 5, 2),
        ("1d", "pi-", 1, 1),
        ("2d", "cr", 5, 5),
        ("1d8", "cut", 5, 5),
    ],
)
def test_wounding_multipliers_apply_only_to_gurps_notation(damage, kind, roll, injury):
    assert blow(damage, damage_type=Text(kind)).against(0, roll).injury.value == injury


def test_the_distribution_of_a_d8_against_dr_5():
    eighth = Fraction(1, 8)
    assert blow().distribution(5) == {0: 5 * eighth, 1: eighth, 2: eighth, 3: eighth}
    assert blow().expected(5) == Fraction(3, 4)


@given(st.integers(1, 6), st.sampled_from([2, 4, 6, 12]), st.integers(-5, 5), st.integers(0, 20))
def test_the_distribution_agrees_with_icepool(count, sides, adds, dr):
    die = (count @ icepool.d(sides) + adds).map(lambda roll: max(roll - max(dr - 2, 0), 0))
    expected = {hurt: Fraction(ways, die.denominator()) for hurt, ways in die.items()}
    assert blow(f"{count}d{sides}{adds:+}", piercing=2).distribution(dr) == expected


def test_gurps_notation():
    damage = parse_damage("2d-1(2)")
    assert (damage.dice, damage.armor_divisor, damage.dice_alone) == (Dice(2, 6, -1), 2, "2d6-1")
    assert str(parse_damage("sw+2").with_basic_damage(Dice(1, adds=1))) == "1d+3"


@pytest.mark.parametrize("text", ["", "d", "0d6", "1d1", "101d6", "1d101", "x3", "1d(0)", "sw+1d8"])
def test_what_is_not_damage_is_refused(text):
    with pytest.raises(Refusal):
        parse_damage(text)


@pytest.mark.parametrize(("one", "two"), [("1d4", "1d6"), ("2d10", "2d12"), ("1d12", "1d12")])
def test_two_hands_step_each_die_up(one, two):
    assert str(step_up_dice(parse_damage(one).dice)) == two


@pytest.mark.parametrize(
    ("loaded", "declared", "shots", "left"),
    [
        (30, [5], [(5, 3, 0)], 25),
        (2, [5], [(2, 1, 0)], 0),
        (30, [3, 2, 1], [(3, 2, 0), (2, 1, 1), (1, 0, 2)], 24),
        (30, [1] * 5, [(1, 0, misfortune) for misfortune in (0, 1, 2, 3, 3)], 25),
        (4, [3, 2, 1], [(3, 2, 0), (1, 0, 1)], 0),
    ],
)
def test_bursts_and_sweeps(loaded, declared, shots, left):
    assert ammunition.fire(BURST_6, Rounds(30, loaded, 9), declared) == (shots, Rounds(30, left, 9))


@pytest.mark.parametrize(
    ("rounds", "declared", "code"),
    [
        (Rounds(30, 30, 0), [4, 3], "over_burst"),
        (Rounds(30, 30, 0), [2, 0], "no_rounds_declared"),
        (Rounds(30, 0, 5), [1], "magazine_empty"),
        (Rounds(None, 0, 0), [1], "no_ammunition"),
    ],
)
def test_what_cannot_be_fired(rounds, declared, code):
    with pytest.raises(Refusal, match=code):
        ammunition.fire(BURST_6, rounds, declared)


def test_a_reload_takes_what_there_is():
    assert ammunition.reload(Rounds(12, 4, 5)) == Rounds(12, 9, 0)
    with pytest.raises(Refusal, match="no_ammunition"):
        ammunition.reload(Rounds(12, 9, 0))


def test_a_bow_shoots_from_the_quiver_and_needs_no_reload():
    _, left = ammunition.fire(attack(), Rounds(None, 0, 3), [1])
    assert left.spare == 2
    with pytest.raises(Refusal, match="nothing_to_reload"):
        ammunition.reload(left)


def test_reload_3_is_refused_after_attacking():
    with pytest.raises(Refusal, match="no_time_to_reload"):
        ammunition.actions_after_reload(attack(reload=3), actions_left=2)
    assert ammunition.actions_after_reload(attack(), actions_left=2) == 1
    assert [ammunition.turns_to_reload(attack(reload=n)) for n in (3, 4)] == [1, 2]


@pytest.mark.parametrize(("first_turn", "misfortunes"), [(True, (0, 1)), (False, (1, 0))])
def test_long_spear_against_dagger(first_turn, misfortunes):
    spear, dagger = reach.reach(Decimal("2.5")), reach.reach(Decimal("0.3"))
    assert (
        reach.reach_misfortune(attack(minimum_range=1), spear, dagger, first_turn),
        reach.reach_misfortune(attack(), dagger, spear, first_turn),
    ) == misfortunes


def test_the_reach_rule_starts_at_half_a_metre():
    foes = (Decimal("1.49"), Decimal("1.5"))
    assert [reach.reach_misfortune(attack(), Decimal(1), each, True) for each in foes] == [0, 1]


def test_minimum_range():
    rifle = attack(minimum_range=5, max_range=Decimal(100))
    assert [reach.range_misfortune(rifle, Decimal(metres)) for metres in (4, 5)] == [1, 0]


def test_an_incendiary_hit_burns_only_if_it_hurts():
    flamer = attack(incendiary=2)
    assert [effects.burning_turns(flamer, damage) for damage in (3, 1, 0)] == [2, 2, 0]


def test_shieldbreaker_lowers_the_shield_bonus_to_no_less_than_0():
    assert [effects.shield_bonus_against(attack(shieldbreaker=2), b) for b in (3, 1)] == [1, 0]


def test_an_area_catches_all_within_its_radius():
    distances = {"ana": Decimal(0), "bea": Decimal(2), "cid": Decimal("2.1")}
    assert effects.targets_in_area(attack(area=2), distances) == ["ana", "bea"]
    assert effects.area_defenses(can_be_deflected=False) == ("dodge",)


def test_a_weapons_own_skill_is_the_one_with_no_penalty():
    defaults = (Default(skill=Text("Force Sword"), modifier=-4), Default(skill=Text("Broadsword")))
    assert Attack(defaults=defaults).skill == Text("Broadsword")
