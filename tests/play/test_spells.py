import pytest

from tests.pages import select, shown, texts
from tests.play.fights import EncounterPage, equip, npc
from tests.play.test_rolls import log_of, roll
from tests.rules.fights import armor, bolt, fighter, spell, weapon


def fp(builder):
    return builder.sheet.attributes["fp"].current.value


@pytest.fixture
def duel(table):
    equip(table.player, fighter(skills=[bolt(casting_time="2 s")]))
    return EncounterPage(table, table.player, npc(table, fighter(weapon(), armor(3))))


def test_casting_fills_in_the_cost_and_takes_it_off_fp(builder):
    equip(builder, fighter(skills=[spell(15, maintenance_cost="2")]))
    assert (
        shown(builder.get("play/roll/spells/s0/"), "#cost")
        == "It costs 2 FP, with 1 off for skill."
    )
    assert "Bruna pays 2 FP" in shown(roll(builder, "spells/s0", dice="10"), "#result")
    page = builder.post("play/spells/s0-1/upkeep/")
    assert (fp(builder), texts(page, "#kept-up button")) == (7, ["Pay 1 FP", "End it"])
    assert shown(builder.get("play/roll/spells/s0/"), ".odds b") == "14"
    assert not select(builder.post("play/spells/s0-1/end/"), "#kept-up")


def test_a_cost_that_varies_must_be_typed(builder):
    equip(builder, fighter(skills=[spell(casting_cost="1-3")]))
    (field,) = select(builder.get("play/roll/spells/s0/"), "[name=roll-cost_s0]")
    assert field.attributes["placeholder"] == "1-3"
    assert shown(roll(builder, "spells/s0", dice="10"), ".refusal") == "Type a number."
    roll(builder, "spells/s0", dice="10", cost_s0="2")
    assert fp(builder) == 8


def test_a_tired_caster_is_told_and_nothing_is_rolled(table):
    equip(table.player, fighter(skills=[spell()], damage={"fp": 9}))
    assert "short by 2" in shown(roll(table.player, "spells/s0", dice="10"), ".refusal")
    assert log_of(table, table.gm) == []
    assert "pays 2 HP" in shown(roll(table.player, "spells/s0", dice="10", hp_s0="on"), "#result")


def test_dice_that_cannot_be_read_are_refused(builder):
    equip(builder, fighter(skills=[bolt()]))
    assert roll(builder, "spells/s0", dice="10", damage_s0="lots").status_code == 422
    assert fp(builder) == 10


def test_in_a_fight_a_spell_waits_for_its_turn(table, duel):
    assert "on its caster's turn" in shown(table.player.get("play/roll/spells/s0/"), "p")


def test_a_spell_is_cast_over_two_turns_and_thrown_on_the_third(table, duel):
    player = table.player.client
    duel.act(player, maneuver="cast", spell="s0", cost_s0="3", seconds_s0="2", damage_s0="3d6")
    duel.act(maneuver="do_nothing")
    duel.act(player, dice="10")
    duel.act(maneuver="do_nothing")
    assert (fp(table.player), shown(duel.page(player), "#go")) == (7, "Attack Bandit 12 74.1%")
    duel.hit(12)
    assert duel.hp("Bandit") == 1


def test_undoing_a_cast_gives_back_its_cost_and_its_spell(table, duel):
    before = duel.state()
    duel.act(maneuver="cast", spell="s0", cost_s0="3", seconds_s0="1", dice="10")
    assert fp(table.player) == 7
    duel.undo()
    assert duel.state() == before


def test_a_player_compares_maneuvers_without_the_targets_figures(table, duel):
    own, gms = (
        texts(duel.page(each), "#outlooks tr")[:2] for each in (table.player.client, table.gm)
    )
    # A fist of 1d4 at DX 10, against a Parry of 9 and DR 3.
    assert own == ["Maneuver Chance to hit Mean damage Gives up", "Attack 50.0% 1.3 –"]
    assert gms == ["Maneuver To wound Mean injury Gives up", "Attack 8.0% 0.1 –"]
