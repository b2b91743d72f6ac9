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


@pytest.mark.parametrize(("fp_left", "label"), [(1, "Pay 1 FP and 1 HP"), (0, "Pay 2 HP")])
def test_upkeep_that_takes_hp_names_only_what_is_paid(builder, fp_left, label):
    equip(builder, fighter(skills=[spell(maintenance_cost="2")], damage={"fp": 7 - fp_left}))
    roll(builder, "spells/s0", dice="10")
    assert texts(builder.get("play/"), "#kept-up button") == [label, "End it"]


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
    fight = table.player.client.get(table.player.get("play/roll/spells/s0/")["HX-Redirect"])
    assert shown(fight, "#go") == "Cast · 3/10 FP Turns after this one: 1"
    duel.act(maneuver="do_nothing")
    assert "on its caster's turn" in shown(table.player.get("play/roll/spells/s0/"), "p")


def test_a_blocking_spell_is_cast_out_of_turn_as_one_move(table):
    equip(table.player, fighter(skills=[spell(spell_class="Blocking")]))
    fight = EncounterPage(table, npc(table, fighter()), table.player)
    roll(table.player, "spells/s0", dice="10")
    assert (fp(table.player), fight.log()[1:]) == (7, ["Bruna pays 3 FP", "Round 1"])
    assert "Bruna casts Bolt" in shown(fight.undo(), "#log .undone")
    assert fp(table.player) == 10


def test_upkeep_is_paid_and_ended_from_the_fight(table):
    equip(table.player, fighter(skills=[spell(casting_cost="Varies", maintenance_cost="Half")]))
    assert "“Varies”" in shown(table.player.get("play/roll/spells/s0/"), "#cost")
    roll(table.player, "spells/s0", dice="10", cost_s0="5")
    assert shown(table.player.get("play/"), "#at-spells .roll-list b") == "11"
    fight, player = EncounterPage(table, table.player, npc(table, fighter())), table.player.client
    assert "Bruna pays 3 to keep up Bolt" in shown(
        fight.press("spells/s0-1/upkeep/", player), "#latest"
    )
    assert fp(table.player) == 2
    assert not select(fight.press("spells/s0-1/end/", player), "#kept-up")


@pytest.mark.parametrize("rolls", [[("attacks", "17")], [("attacks", "10"), ("damage", "7")]])
def test_out_of_a_fight_too_a_spells_attack_is_for_one_use(builder, rolls):
    equip(builder, fighter(skills=[bolt()]))
    for _ in range(2):
        assert shown(builder.get("play/roll/attacks/s0-0/"), "p") == "Cast Bolt first."
        roll(builder, "spells/s0", dice="10")
        assert "loses Bolt" in shown(builder.get("play/roll/spells/s0/"), ".warning")
        for kind, dice in rolls:
            assert select(roll(builder, f"{kind}/s0-0", dice=dice), "#result")


def test_the_unconscious_cannot_cast(builder):
    equip(builder, fighter(skills=[spell()]))
    builder.post("play/conditions/unconscious/", on="true")
    assert (roll(builder, "spells/s0", dice="10").status_code, fp(builder)) == (422, 10)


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
    assert gms == ["Maneuver To wound Mean injury Gives up", "Attack 8.0% 0.08 –"]
