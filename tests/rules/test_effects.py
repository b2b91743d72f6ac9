"""What effects do to a sheet, and how the rounds of a fight run them down."""

from dataclasses import replace
from decimal import Decimal

import pytest

from rules.character import Profile
from rules.character.effects import visible
from rules.combat.npcs import automatic
from rules.combat.turns import turn_order
from rules.core import limits
from rules.core.criteria import Match
from rules.core.durations import duration_text, parse_duration
from rules.core.refusals import Refusal
from rules.core.text import Text
from rules.edits import attributes, effects, health, spells
from rules.entries.bonuses import Discount, TraitBonus
from rules.sheet.differences import build_differences
from rules.skills.spells import Casting
from tests.rules.effects import buff, poison
from tests.rules.fights import Combat, dice, fighter, spell
from tests.rules.sheets import after, sheet, skill, trait


def under(base, *active):
    return after(base, *((effects.put_on, each) for each in active))


def scores(sheet, ids):
    return [sheet.attributes[id].value for id in ids.split()]


def names(play):
    return [each.name.en for _, each in visible(play.effects)]


def test_strength_moves_damage_and_lift_and_leaves_hp():
    strong, bought = under(sheet(), buff(st=2)), sheet(st=2).physique
    own = strong.physique
    assert (own.thrust, own.swing, own.basic_lift) == (
        bought.thrust,
        bought.swing,
        bought.basic_lift,
    )
    assert scores(strong, "st hp") == [12, 10]
    assert strong.attributes["st"].score.parts[-1][1:] == (2, Text("Might"))


def test_the_other_attributes_move_rolls_and_skills_and_leave_fp_and_speed():
    keen = under(sheet(skills=[skill(points=2)]), buff(dx=4, ht=4, iq=1))
    assert scores(keen, "dx ht will per fp basic_speed") == [14, 14, 11, 11, 10, 5]
    assert keen.skills["s0"].level.value == 11


def test_a_bonus_to_hp_or_speed_itself_counts():
    quick = under(sheet(), buff(hp=3, basic_speed=1))
    assert (scores(quick, "hp basic_move"), quick.physique.dodge.value) == ([13, 6], 9)


def test_an_effect_gives_levels_of_a_trait():
    base = sheet(traits=[trait("Keen", levels=1, cost_per_level=2)])
    levels = TraitBonus(to="trait", name=Match("Keen"), amount=Decimal(2))
    keener = under(base, replace(buff(), effect=replace(buff().effect, bonuses=(levels,))))
    assert (keener.traits["t0"].level, keener.points) == (3, base.points)


def test_costs_problems_and_differences_never_see_it():
    base = sheet(st=3)
    cheap = Discount(to="discount", attribute="st", amount=Decimal(50))
    discounted = replace(buff(), effect=replace(buff().effect, bonuses=(cheap,)))
    changed = under(base, buff("Huge", sm=3, dx=-20), discounted)
    assert (changed.points, changed.problems) == (base.points, base.problems)
    assert changed.attributes["st"].points == base.attributes["st"].points
    assert build_differences(base, changed) == []
    raised = changed.without_effects.after(attributes.step(changed, "dx", 1))
    assert raised.attributes["dx"].value == 11


def test_of_two_from_one_source_the_stronger_counts_and_others_add_up():
    spelled = {"source": Text("Vigor")}
    twice = under(sheet(), buff(st=3, active=spelled), buff("Lesser", st=1, dx=1, active=spelled))
    assert scores(twice, "st dx") == [13, 11]
    assert scores(under(twice, buff("Potion", st=2)), "st") == [15]


def test_the_same_effect_again_starts_over():
    again = under(sheet(), replace(buff(st=2), elapsed=40), buff(st=2))
    assert [each.seconds_left for each in again.character.play.effects.values()] == [60]


def test_there_is_a_limit():
    full = under(sheet(), *(buff(str(n)) for n in range(limits.EFFECTS)))
    with pytest.raises(Refusal, match="too_many_effects"):
        under(full, buff())


def test_the_dead_show_nothing_else():
    dead = after(under(sheet(), poison()), (health.set_condition, "dead", True))
    assert names(dead.character.play) == ["Dead"]


@pytest.mark.parametrize(
    ("mending", "conditions"),
    [
        ((health.heal, 2), ("unconscious",)),
        ((health.heal, 3), ()),
        ((attributes.set_current, "hp", 10), ()),
        ((health.remove_wound, 0, 12), ()),
    ],
)
def test_hp_raised_above_0_wake_the_unconscious(mending, conditions):
    felled = after(sheet(), (health.injure, 12, "arm"), (health.set_condition, "unconscious", True))
    assert after(felled, mending).character.play.conditions == conditions


def test_healing_wakes_nobody_from_a_sleep_that_has_its_own_time():
    asleep = after(under(sheet(), buff("Sleep", condition="unconscious")), (health.injure, 2, ""))
    play = after(asleep, (health.heal, 2)).character.play
    assert (play.conditions, play.posture) == (("unconscious",), "prone")


@pytest.mark.parametrize(
    ("written", "seconds", "again"),
    [("10 min", 600, "10 min"), ("1 Hora 90s", 3690, "1 h 1 min 30 s"), ("2 días", 172800, "2 d")],
)
def test_a_time_is_read_and_written(written, seconds, again):
    assert (parse_duration(written), duration_text(seconds).en) == (seconds, again)


@pytest.mark.parametrize("written", ["", "Varies", "1d6 min", "10", "3 moons", "1 h/level"])
def test_other_words_are_no_time(written):
    assert parse_duration(written) is None


def duel(*active, ana=None):
    combat = Combat(ana=ana or fighter(), bea=fighter())
    for each in active:
        combat.edit("ana", effects.put_on, each)
    return combat


def play_rounds(combat, count):
    """Everybody does nothing, and what needs no dice happens."""
    for _ in range(2 * count):
        combat.do(turn_order.end_turn)
        *_, combat.scene = combat.scene, *automatic.play(combat.scene, dice())
    return combat


def test_a_minute_is_sixty_rounds():
    combat = play_rounds(duel(buff(st=2)), 59)
    assert scores(combat.scene.sheets["ana"], "st") == [12]
    assert scores(play_rounds(combat, 1).scene.sheets["ana"], "st") == [10]
    assert combat.last("effect_ends").what == Text("Might")


def test_a_fixed_injury_comes_at_each_interval_without_a_tap():
    combat = duel(poison("2", every=3, seconds=6))
    assert [play_rounds(combat, 1).hp("ana") for _ in range(7)] == [10, 10, 8, 8, 8, 6, 6]
    assert (combat.play("ana").effects, combat.play("ana").wounds) == ({}, ())


@pytest.mark.parametrize(("success", "left"), [("resists", ["Poison"]), ("ends", [])])
def test_a_roll_resists_it_or_ends_it(success, left):
    combat = play_rounds(duel(poison("1d6", every=2, roll="ht", modifier=-2, success=success)), 2)
    assert combat.waiting == ("resist_effect", "ana")
    assert combat.roll(9).roll(4).hp("ana") == 6
    play_rounds(combat, 2).roll(8)
    assert (combat.hp("ana"), names(combat.play("ana")), combat.waiting[0]) == (6, left, None)


def test_a_repeat_calls_for_the_roll_to_stay_alive():
    assert play_rounds(duel(poison("20", every=2)), 2).waiting == ("survive", "ana")


def test_healing_each_second_comes_as_the_turn_starts():
    combat = duel(poison(every=1, seconds=2, heals=True)).edit("ana", health.injure, 5, "arm")
    assert [play_rounds(combat, 1).hp("ana") for _ in range(3)] == [6, 7, 7]


def sustained(upkeep):
    """Ana keeps up a spell of 2 s, at no cost to cast, that makes Bea stronger."""
    caster = sheet(skills=[spell(duration="2 s")]).character
    combat = duel(ana=replace(caster, profile=Profile("ana")))
    combat.edit("ana", spells.cast, Casting("s0", 0, upkeep=upkeep), "success")
    tied = buff(st=2, seconds=2, active={"giver": 0, "spell": "s0-1"})
    return combat.edit("bea", effects.put_on, tied)


def test_upkeep_falls_due_until_it_cannot_be_paid():
    combat = play_rounds(sustained(upkeep=4), 5)
    assert (combat.play("ana").damage, names(combat.play("bea"))) == ({"fp": 8}, ["Might"])
    play_rounds(combat, 1)
    assert (combat.play("ana").kept_up, combat.play("bea").effects) == ({}, {})
    assert combat.play("ana").damage == {"fp": 8}


def test_upkeep_that_was_paid_ahead_is_not_asked_again():
    combat = sustained(upkeep=1).edit("ana", spells.pay_upkeep, "s0-1")
    assert [play_rounds(combat, 2).play("ana").damage["fp"] for _ in range(2)] == [1, 2]


def test_a_caster_who_goes_down_keeps_up_no_spell():
    combat = sustained(upkeep=1).edit("ana", health.set_condition, "unconscious", True)
    assert (combat.play("ana").kept_up, combat.play("bea").effects) == ({}, {})
