from dataclasses import replace

import pytest

from rules.combat import moves
from rules.combat.rolls import checks, weapons
from rules.combat.steps.answers import Answer
from rules.combat.turns.orders import Order
from rules.core.refusals import Refusal
from rules.edits import health, rows, spells
from rules.skills.spells import Casting, SpellStats
from tests.rules.fights import FAILED, HIT, Combat, bolt, dice, fighter, spell, weapon
from tests.rules.sheets import after, attack, sheet

BOLT = Casting("s0", cost=3, seconds=2)


def fp(own):
    return own.attributes["fp"].current.value


def cast(fight, casting=BOLT, roll=HIT):
    return fight.do(moves.act, Order("concentrate", casting=casting), Answer(), dice(roll))


@pytest.fixture
def duel():
    return Combat(Mage=fighter(skills=[bolt()]), Orc=fighter(weapon()))


@pytest.mark.parametrize(
    ("facts", "figures"),
    [
        ({"casting_cost": "4", "casting_time": "2 sec"}, (4, 2, False, None)),
        ({"casting_cost": "1-3", "casting_time": "1-3 sec"}, (None, None, False, None)),
        ({"casting_cost": "2/area", "casting_time": "5 min"}, (None, 300, False, None)),
        ({"casting_cost": "Varies", "maintenance_cost": "Same"}, (None, 1, True, 5)),
        ({"casting_cost": "5", "maintenance_cost": "Half"}, (5, 1, True, 3)),
        ({"casting_time": "3 seg.", "maintenance_cost": "2"}, (3, 3, True, 2)),
        ({"maintenance_cost": "-"}, (3, 1, False, None)),
    ],
)
def test_only_a_plain_number_is_filled_in(facts, figures):
    listed = SpellStats.of(spell(**facts).entry)
    assert (listed.cost, listed.seconds, listed.can_be_kept_up, listed.upkeep_at(5)) == figures


@pytest.mark.parametrize(
    ("cost", "outcome", "left"),
    [
        (3, "success", 7),
        (3, "critical_success", 10),
        (3, "failure", 9),
        (0, "failure", 10),
        (3, "critical_failure", 7),
    ],
)
def test_the_outcome_sets_what_is_paid(cost, outcome, left):
    assert fp(after(sheet([spell()]), (spells.cast, Casting("s0", cost), outcome))) == left


@pytest.mark.parametrize(
    ("level", "kind", "cost", "upkeep"),
    [
        (14, "", 3, 2),
        (15, "", 2, 1),
        (20, "", 1, 0),
        (25, "", 0, 0),
        (30, "", 0, 0),
        (20, "Blocking", 3, 2),
    ],
)
def test_skill_lowers_the_cost_and_the_upkeep(level, kind, cost, upkeep):
    own = sheet([spell(level, spell_class=kind)], budget=500)
    own = after(own, (spells.cast, Casting("s0", 3, upkeep=2), "success"))
    assert (fp(own), fp(after(own, (spells.pay_upkeep, "s0-1")))) == (10 - cost, 10 - cost - upkeep)


def test_hp_pay_what_fp_cannot_only_if_the_caster_says_so():
    tired = sheet([spell()], damage={"fp": 9})
    with pytest.raises(Refusal, match="short=2"):
        spells.cast(tired, Casting("s0", 3), "success")
    own = after(tired, (spells.cast, Casting("s0", 3, with_hp=True), "success"))
    assert (fp(own), health.hp_left(own)) == (0, 8)


def test_each_spell_kept_up_is_one_off_the_next():
    kept = (spells.cast, Casting("s0", 1, upkeep=1), "success")
    own = after(sheet([spell(), spell(name="Light")]), kept, kept)
    assert checks.check_for(own, "spells", "s1").level.value == 10
    assert checks.check_for(after(own, (spells.end, "s0-1")), "spells", "s1").level.value == 11
    forgotten = after(own, (rows.remove, "skills", "s0"))
    assert checks.check_for(forgotten, "spells", "s1").level.value == 12


def test_a_failed_spell_is_not_kept_up_or_held():
    own = after(sheet([bolt()]), (spells.cast, Casting("s0", 1, upkeep=1), "failure"))
    assert (own.character.play.kept_up, own.character.play.held_spell) == ({}, None)


def test_a_two_second_spell_is_rolled_at_the_end_of_the_second_turn(duel):
    cast(duel)
    assert (duel.last("keeps_casting").amount, fp(duel.scene.sheets["Mage"])) == (1, 10)
    cast(duel.wait_a_turn())
    assert (duel.last("casts").outcome, fp(duel.scene.sheets["Mage"])) == ("success", 7)
    assert duel.turn == "Orc"


def test_a_spell_gives_its_attack_once_cast_and_for_one_use(duel):
    with pytest.raises(Refusal, match="not_cast"):
        weapons.find_in_hand(duel.scene.sheets["Mage"], "s0-0")
    cast(duel, replace(BOLT, seconds=1, damage="1d4")).wait_a_turn().hit(4)
    assert (duel.last("hits").damage.dice, duel.hp("Orc")) == ("1d4", 6)
    assert "s0-0" not in weapons.in_hand(duel.scene.sheets["Mage"])


def test_a_spell_that_costs_nothing_gives_its_attack_too(duel):
    cast(duel, Casting("s0", 0)).wait_a_turn().hit(7)
    assert duel.last("hits").damage.dice == "2d6"


def test_an_attack_with_no_skill_of_its_own_is_rolled_against_the_spell():
    fight = Combat(Mage=fighter(skills=[spell(13, attacks=(attack("1d6"),))]), Orc=fighter())
    assert cast(fight, Casting("s0", 1)).wait_a_turn().attack().level == 13


def test_before_it_is_cast_only_a_ranged_attack_shows_the_spells_level():
    """GCS stores no level for an area spell's attack, such as that of Create Fire."""
    mage = sheet(skills=[spell(13, attacks=(attack("1d6", ranged=True), attack("1d6")))])
    dart, area = (line for line in mage.attacks.values() if line.uncast)
    assert (dart.level.value, area.level) == (13, None)


def test_a_held_spell_is_not_both_blows_of_a_double():
    fight = Combat(Mage=fighter(skills=[spell(attacks=(attack("1d6"),))]), Orc=fighter())
    with pytest.raises(Refusal, match="one_use"):
        cast(fight, Casting("s0", 1)).wait_a_turn().act("all_out_attack", "double")


@pytest.mark.parametrize(("will", "done"), [(HIT, True), (FAILED, False)])
def test_losing_concentration_starts_the_spell_over(duel, will, done):
    cast(duel).hit(1)
    assert duel.waiting == ("keep_concentration", "Mage")
    cast(duel.roll(will))
    assert bool(duel.play("Mage").held_spell) == done


@pytest.mark.parametrize("between", ["do_nothing", "concentrate"])
def test_doing_anything_else_starts_the_spell_over(duel, between):
    cast(cast(duel).wait_a_turn().act(between).wait_a_turn())
    assert duel.play("Mage").held_spell is None


def test_a_caster_short_of_fp_is_told_before_the_first_second():
    fight = Combat(Mage=fighter(skills=[bolt()], damage={"fp": 8}), Orc=fighter())
    with pytest.raises(Refusal, match="short_of_fp"):
        cast(fight)
