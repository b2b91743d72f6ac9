"""Passing time and resting, outside a fight."""

from dataclasses import replace
from random import Random

import pytest

from rules.core.durations import DAY, HOUR, MINUTE
from rules.core.refusals import Refusal
from rules.edits import effects, health, spells
from rules.edits.time import Passage, pass_time
from rules.skills.spells import Casting
from tests.rules.effects import buff, poison
from tests.rules.fights import spell
from tests.rules.sheets import after, sheet

MONTH = 30 * DAY


def always(face):
    return lambda count, sides: [min(face, sides)] * count


def under(*active, **options):
    return after(sheet(**options), *((effects.put_on, each) for each in active))


def later(own, seconds, face=3, **options):
    """The sheet after some time, in which every die shows `face`."""
    return own.after(pass_time({1: own}, Passage(seconds, **options), always(face)).characters[1])


def left(own):
    return {each.name.en: each.seconds_left for each in own.character.play.effects.values()}


def fp(own):
    return own.attributes["fp"].current.value


def test_a_poison_takes_what_its_intervals_come_to():
    poisoned = later(under(poison()), 25 * MINUTE)
    assert (health.hp_left(poisoned), left(poisoned)) == (8, {"Poison": 35 * MINUTE})
    assert health.hp_left(later(poisoned, 5 * MINUTE)) == 7
    over = later(poisoned, DAY)
    assert (health.hp_left(over), left(over)) == (4, {})


def test_a_buff_runs_out():
    assert later(under(buff(st=2)), 59).attributes["st"].value == 12
    assert later(under(buff(st=2)), 60).attributes["st"].value == 10


def test_of_two_poisons_of_one_name_the_stronger_counts_while_it_lasts():
    both = under(poison("1"), poison("2", seconds=20 * MINUTE))
    assert health.hp_left(later(both, 40 * MINUTE)) == 10 - 2 - 2 - 1 - 1


@pytest.mark.parametrize(
    ("face", "success", "hp", "lasts"),
    [(3, "resists", 10, True), (3, "ends", 10, False), (4, "ends", 8, True)],
)
def test_a_roll_resists_or_ends_it(face, success, hp, lasts):
    own = later(under(poison(roll="ht", success=success)), 25 * MINUTE, face)
    assert (health.hp_left(own), bool(left(own))) == (hp, lasts)


def test_a_roll_loses_the_bonus_of_an_effect_that_has_ended():
    own = under(poison(roll="ht"), buff(ht=2, seconds=25 * MINUTE))
    assert health.hp_left(later(own, HOUR, face=4)) == 6


def test_ten_minutes_of_rest_give_back_a_point_of_fatigue():
    tired = sheet(damage={"fp": 8}, fp=2)
    rested = later(tired, 45 * MINUTE, resting=True)
    assert (fp(rested), fp(later(tired, 45 * MINUTE))) == (8, 4)
    assert fp(later(rested, 5 * MINUTE, resting=True)) == 9
    assert fp(later(later(rested, 1), 5 * MINUTE, resting=True)) == 8
    assert later(tired, DAY, resting=True).character.play == sheet().character.play


@pytest.mark.parametrize(
    ("hours", "face", "hp"), [(7, 3, 5), (8, 3, 6), (8, 4, 5), (31, 3, 6), (32, 3, 7), (720, 3, 10)]
)
def test_eight_hours_give_a_roll_to_heal_once_a_day(hours, face, hp):
    own = later(after(sheet(), (health.injure, 5, "arm")), hours * HOUR, face, resting=True)
    assert health.hp_left(own) == hp
    assert sum(each.damage for each in own.character.play.wounds) == 10 - hp


def test_a_second_night_heals_only_after_a_day():
    first = later(sheet(damage={"hp": 5}), 8 * HOUR, resting=True)
    assert health.hp_left(later(first, 8 * HOUR, resting=True)) == 6
    assert health.hp_left(later(later(first, 16 * HOUR), 8 * HOUR, resting=True)) == 7


def test_stunned_ends_at_once_and_other_conditions_stay():
    conditions = ((health.set_condition, each, True) for each in ("stunned", "bleeding"))
    assert left(later(after(sheet(), *conditions), 1)) == {"Bleeding": None}


@pytest.mark.parametrize(
    ("lost", "minutes", "is_out"), [(9, 14, True), (9, 15, False), (10, 600, True)]
)
def test_the_unconscious_wake_after_a_quarter_hour_above_0_hp(lost, minutes, is_out):
    out = after(sheet(damage={"hp": lost}), (health.set_condition, "unconscious", True))
    assert later(later(out, MINUTE), (minutes - 1) * MINUTE).character.play.is_out == is_out


def test_rest_that_raises_hp_above_0_wakes():
    out = after(sheet(damage={"hp": 10}), (health.set_condition, "unconscious", True))
    assert not later(out, 8 * HOUR, resting=True).character.play.is_out


def test_a_fire_burns_out_as_one_wound():
    burned = later(after(sheet(), (health.ignite, "arm", 2), (health.ignite, "arm", 1)), HOUR, 2)
    (wound,) = burned.character.play.wounds
    assert (wound.place, wound.damage, wound.burn, left(burned)) == ("arm", 6, True, {})


@pytest.mark.parametrize(("face", "minutes", "hp"), [(4, 20, -10), (3, 60, -50)])
def test_a_month_of_poison_stops_for_everybody_at_a_death(face, minutes, hp):
    party = {1: under(poison(every=MINUTE, seconds=None)), 2: under(buff(seconds=2 * HOUR))}
    passed = pass_time(party, Passage(MONTH), always(face))
    dead, friend = (party[id].after(passed.characters[id]) for id in party)
    assert (passed.seconds, passed.died, health.hp_left(dead)) == (minutes * MINUTE, (1,), hp)
    assert "dead" in dead.character.play.conditions
    assert left(friend) == {"Might": (120 - minutes) * MINUTE}
    assert later(dead, MONTH).character == dead.character


def test_what_has_nothing_to_do_costs_no_time():
    regrowth = poison(every=1, seconds=None, name="Regrowth", heals=True)
    weariness = poison(every=1, seconds=None, name="Weariness", pool="fp")
    own = later(under(regrowth, weariness, poison(every=DAY, seconds=None)), 365 * DAY + 1)
    assert (health.hp_left(own), fp(own)) == (10, -10)


@pytest.mark.slow
def test_a_time_in_which_too_much_happens_is_refused():
    regrowth = poison(every=1, seconds=None, name="Regrowth", heals=True)
    with pytest.raises(Refusal, match="too_much_happens"):
        later(under(regrowth, poison(every=1, seconds=None)), MONTH)


def sustained():
    """The first keeps up a spell, for 3 FP a minute, that makes the second stronger."""
    casting = Casting("s0", 0, upkeep=3)
    caster = after(sheet(skills=[spell(duration="1 min")]), (spells.cast, casting, "success"))
    return {1: caster, 2: under(buff(st=2, active={"giver": 1, "spell": "s0-1"}))}


@pytest.mark.parametrize(
    ("seconds", "pays", "lost", "time_left"),
    [(59, False, 0, 1), (60, False, 0, None), (230, True, 9, 10), (240, True, 9, None)],
)
def test_a_spell_and_its_effect_last_while_the_upkeep_is_paid(seconds, pays, lost, time_left):
    passed = pass_time(sustained(), Passage(seconds, pays_upkeep=pays), always(3))
    caster, friend = (each.play for each in passed.characters.values())
    times = [each.seconds_left for each in (*caster.kept_up.values(), *friend.effects.values())]
    assert (caster.damage.get("fp", 0), times) == (lost, [time_left] * 2 if time_left else [])


def test_a_caster_whom_poison_fells_keeps_up_no_spell():
    party = sustained()
    party[1] = after(party[1], (effects.put_on, poison("10", every=30, seconds=30)))
    caster, friend = pass_time(party, Passage(40), always(3)).characters.values()
    assert (caster.play.is_out, caster.play.kept_up, friend.play.effects) == (True, {}, {})


@pytest.mark.parametrize("seed", range(20))
def test_time_passed_in_pieces_comes_to_the_same(seed):
    chance = Random(seed)

    def any_repeat(name):
        kind = {"heals": chance.random() < 0.5, "pool": chance.choice(("hp", "fp"))}
        return poison("1", chance.choice((7, 61, 601)), chance.randint(1, 900), name, **kind)

    whole = pieces = under(any_repeat("A"), any_repeat("B"), damage={"hp": 4, "fp": 6})
    times = [chance.randint(1, 60) for _ in range(6)]
    for seconds in times:
        pieces = later(pieces, seconds, resting=True)
    once = later(whole, sum(times), resting=True).character.play
    assert replace(pieces.character.play, rest=once.rest) == once
