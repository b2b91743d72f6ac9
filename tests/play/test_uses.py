"""Items and spells that heal, injure or put on an effect, out of a fight and in one."""

from dataclasses import replace
from decimal import Decimal

import pytest

from charsheet.characters.models import Action
from charsheet.formats.effect_notation import read_effect
from charsheet.play.models import LogEntry
from charsheet.supplements.models import Supplement
from charsheet.supplements.services.bundled import bundled_row
from rules.character import with_rows
from rules.character.effects import ActiveEffect
from rules.combat.moves.declaring import declare
from rules.combat.rolls.weapons import in_hand
from rules.combat.steps import defenses
from rules.combat.turns.orders import Order, Target
from rules.core.figures import Part
from rules.core.text import Text
from rules.edits.effects import with_effects
from rules.entries.uses import Use
from rules.gear import Item, ItemRow
from tests.pages import HTMX, Builder, form_values, select, shown, texts
from tests.play.fights import EncounterPage, equip, npc, send
from tests.play.test_rolls import at_the_table, log_of, roll
from tests.rules.fights import fighter, gun, weapon

POTION = bundled_row("medieval", "items", "healing-potion")
CURSE = {
    f"{name}_weight-of-the-grave": n for name, n in (("cost", 3), ("seconds", 1), ("upkeep", 2))
} | {"spell": "weight-of-the-grave", "keep_weight-of-the-grave": "yes"}
DIZZY = replace(read_effect("Attacks -2, Dodge -1"), name=Text("Dizzy"))
ACID = ItemRow(entry=Item(name=Text("Acid"), use=Use(amount="2d6")))


def carrying(row, quantity=1, **play):
    return with_rows(fighter(**play), "items", {"p": replace(row, quantity=Decimal(quantity))})


def mage(*spells, **play):
    """A caster with each of these bundled spells at IQ, which is 10."""
    rows = {id: replace(bundled_row("magic", "skills", id), points=4) for id in spells}
    return with_rows(fighter(**play), "skills", rows)


def pool(builder, id="hp"):
    return builder.sheet.attributes[id].current.value


def left(builder):
    return sum(line.count for line in builder.sheet.items.values())


def dr(sheet):
    return sheet.places["torso"].dr.value


def undo(builder, result):
    return builder.client.post(select(result, "#undo-roll")[0].attributes["action"], headers=HTMX)


@pytest.fixture
def friend(table):
    table.campaign.supplements.add(*Supplement.objects.filter(slug__in=["magic", "medieval"]))
    return equip(table.seat("Carlos"), fighter(damage={"hp": 7}))


def test_two_potions_heal_up_to_full_and_both_are_spent(builder):
    equip(builder, carrying(POTION, 2, damage={"hp": 7}))
    assert shown(builder.get("play/roll/items/p/"), "#does") == "Heals 1d6 HP"
    told = texts(roll(builder, "items/p", amount_dice="6"), "#result .event")
    assert told == ["Bruna uses Healing Potion", "Bruna regains 6 HP 6 1d6 → 6"]
    assert pool(builder) == 9
    assert "regains 1 HP" in shown(roll(builder, "items/p", amount_dice="6"), "#result")
    assert (pool(builder), left(builder)) == (10, 0)
    assert "no Healing Potion at hand" in shown(builder.get("play/roll/items/p/"), "p")


def test_a_potion_on_a_friend_is_one_action_that_undo_takes_back(table, friend):
    player = equip(table.player, carrying(POTION))
    table.approve()
    actions = Action.objects.count()
    result = roll(player, "items/p", target=friend.record.pk, amount_dice="4")
    assert log_of(table, friend.client)[0] == "Bruna uses Healing Potion on Carlos"
    assert (pool(friend), player.sheet.items, Action.objects.count()) == (7, {}, actions + 1)
    assert "uses Healing Potion" in shown(undo(player, result), "#log .undone")
    assert (pool(friend), left(player)) == (3, 1)
    player.post(f"play/undo/{Action.objects.latest('pk').pk}/")
    assert (pool(friend), LogEntry.objects.get().undone) == (7, False)


def test_a_potion_wakes_a_friend_whom_it_brings_above_0(table, friend):
    equip(table.player, carrying(POTION))
    Builder(table.gm, friend.record).post("play/pools/hp/level/", value="-1")
    Builder(table.gm, friend.record).post("play/conditions/unconscious/", on="true")
    roll(table.player, "items/p", target=friend.record.pk, amount_dice="2")
    assert (pool(friend), friend.sheet.character.play.conditions) == (1, ())


@pytest.mark.parametrize(
    ("damage", "dice", "why"), [({}, "3", "nothing to heal"), ({"hp": 2}, "7", "each die shows")]
)
def test_a_refused_use_spends_nothing(builder, damage, dice, why):
    equip(builder, carrying(POTION, damage=damage))
    assert why in shown(roll(builder, "items/p", amount_dice=dice), ".refusal")
    assert (left(builder), LogEntry.objects.count()) == (1, 0)


def test_without_scripts_the_last_one_still_shows_what_it_did(table):
    player = equip(table.player, carrying(POTION, damage={"hp": 2}))
    table.approve()
    form = {"roll-sent": "", "roll-target": player.record.pk}
    page = player.client.post(f"{player.url}play/roll/items/p/", form, follow=True)
    assert "Bruna regains" in shown(page, "#result")


def test_only_a_gm_harms_anothers_character_out_of_a_fight(table, friend):
    equip(table.player, carrying(ACID, 2))
    bandit = npc(table, fighter())
    offered = texts(table.player.get("play/roll/items/p/"), "option")
    assert offered == ["Bruna", "Someone else: the GM says what it does"]
    for target in (friend.record.pk, bandit.pk):
        assert roll(table.player, "items/p", target=target).status_code == 422
    roll(table.as_gm, "items/p", target=friend.record.pk, amount_dice="1 1")
    assert (pool(friend), len(friend.sheet.character.play.wounds), left(table.player)) == (1, 1, 1)


def test_what_no_gm_has_seen_is_not_used_on_a_friend(table, friend):
    elixir = ItemRow(entry=Item(name=Text("Elixir"), use=Use(amount="99", heals=True)))
    equip(table.player, carrying(elixir))
    assert "must approve" in shown(
        roll(table.player, "items/p", target=friend.record.pk), ".refusal"
    )
    table.approve()
    roll(table.player, "items/p", target=friend.record.pk)
    assert pool(friend) == 10


def test_an_item_with_a_use_is_a_proposal(table):
    table.approve()
    fields = {"name": "Elixir", "use-0-change": "heals hp", "use-0-amount": "9d6"}
    url = f"{table.player.url}define/items/?shelf=gear"

    table.player.client.post(url, form_values(table.player.client.get(url)) | fields)
    assert (table.player.sheet.items, table.player.record.proposals.count()) == ({}, 1)


@pytest.mark.parametrize(("dice", "hp", "fp"), [("10", 7, 8), ("11", 3, 9)])
def test_the_healing_spell_gives_2_hp_for_each_fp_if_it_works(table, friend, dice, hp, fp):
    equip(table.player, mage("unseen-stitches"))
    asked = {"cost_unseen-stitches": "2", "target": friend.record.pk}
    roll(table.player, "spells/unseen-stitches", dice=dice, **asked)
    assert (pool(friend), pool(table.player, "fp")) == (hp, fp)


@pytest.mark.parametrize("cost", ["0", "4"])
def test_a_typed_cost_must_be_within_its_range(builder, cost):
    equip(builder, mage("unseen-stitches", damage={"hp": 9}))
    response = roll(builder, "spells/unseen-stitches", **{"cost_unseen-stitches": cost})
    assert shown(response, ".refusal") == "Unseen Stitches costs from 1 to 3."
    assert (pool(builder), pool(builder, "fp")) == (1, 10)


def test_beetle_coat_gives_dr_until_its_caster_ends_it_and_upkeep_is_logged(table, friend):
    equip(table.player, mage("beetle-coat"))
    roll(table.player, "spells/beetle-coat", dice="10", target=friend.record.pk)
    (coat,) = friend.sheet.character.play.effects.values()
    assert (dr(friend.sheet), coat.name.en, coat.seconds_left) == (2, "Beetle Coat", 60)
    table.player.post("play/spells/beetle-coat-1/upkeep/")
    assert log_of(table, table.gm)[0] == "Bruna pays 1 to keep up Beetle Coat"
    table.player.post("play/spells/beetle-coat-1/end/")
    assert (log_of(table, table.gm)[0], dr(friend.sheet)) == ("Bruna ends Beetle Coat", 0)


def test_a_spell_ends_what_it_cures(table, friend):
    equip(table.player, mage("quiet-the-blood"))
    Builder(table.gm, friend.record).post("play/conditions/bleeding/", on="true")
    roll(table.player, "spells/quiet-the-blood", dice="10", target=friend.record.pk)
    assert (friend.sheet.character.play.effects, pool(friend)) == ({}, 4)


@pytest.mark.parametrize(("dice", "conditions"), [("10", ()), ("11", ("unconscious",))])
def test_a_gms_spell_is_resisted_out_of_a_fight(table, friend, dice, conditions):
    witch = Builder(table.gm, npc(table, mage("leaden-eyelids")))
    roll(witch, "spells/leaden-eyelids", dice="10", target=friend.record.pk, their_dice=dice)
    assert friend.sheet.character.play.conditions == conditions


def test_in_a_fight_a_potion_takes_a_ready_and_one_undo_takes_it_back(table, friend):
    player = equip(table.player, carrying(POTION))
    fight = EncounterPage(table, player, friend, npc(table, fighter(weapon())))
    page = player.client.get(player.get("play/roll/items/p/")["HX-Redirect"])
    send(player.client, page, "#act-form", recipient=fight.key("Carlos"))
    fight.answer(player.client, dice="5")
    assert (fight.hp("Carlos"), left(player)) == (8, 0)
    assert fight.scene.fight.awaited == fight.key("Carlos")
    fight.undo()
    assert (fight.hp("Carlos"), left(player)) == (3, 1)
    fight.act(player.client, maneuver="do_nothing")
    assert "takes a Ready" in shown(player.get("play/roll/items/p/"), "p")


def test_in_a_fight_a_curse_waits_for_its_targets_roll(table):
    witch = npc(table, mage("weight-of-the-grave"), "Witch")
    fight = EncounterPage(table, witch, equip(table.player, fighter(weapon())))
    before = table.player.sheet
    fight.act(maneuver="cast", dice="10", **CURSE, recipient=fight.key("Bruna"))
    assert "must roll to resist Weight of the Grave" in shown(fight.page(), "#waiting")
    fight.answer(table.player.client, dice="11")
    after = table.player.sheet
    assert after.physique.move.value == before.physique.move.value - 2
    assert [x.level.value + 2 for x in after.attacks.values()] == [
        x.level.value for x in before.attacks.values()
    ]


def test_each_numbered_copy_keeps_up_its_own_spell(table):
    witch = npc(table, mage("weight-of-the-grave"), "Witch")
    fight = EncounterPage(table, witch, equip(table.player, fighter()), copies=2)
    for _ in range(2):
        fight.act(maneuver="cast", dice="10", **CURSE, recipient=fight.key("Bruna"))
        fight.answer(table.player.client, dice="11")
    for name, curses in (("Witch 1", 1), ("Witch 2", 0)):
        fight.gm.post(f"{fight.url}combatants/{fight.key(name)}/spells/weight-of-the-grave-1/end/")
        assert len(table.player.sheet.character.play.effects) == curses


def test_attacks_and_defenses_in_a_fight_name_their_effects(table):
    dizzy = with_effects(fighter(weapon()), {"e1": ActiveEffect(DIZZY)})
    fight = EncounterPage(table, npc(table, dizzy), equip(table.player, dizzy))
    scene = fight.scene
    key, held = next(iter(in_hand(scene.sheets[fight.key("Bandit")]).items()))
    order = Order("attack", weapon=key, targets=(Target(fight.key("Bruna")),))
    strike = declare(scene, order).fight.steps[0].strike
    dodge = defenses.available(scene, strike)["dodge"].check
    assert Part("bonus", -2, DIZZY.name) in strike.check.parts
    assert Part("bonus", -1, DIZZY.name) in dodge.parts
    assert (strike.check.level.value, dodge.level.value) == (held.line.level.value, 7)


def test_marsh_breath_spoils_sight_and_shots_for_one_in_the_mist(builder):
    equip(builder, mage("marsh-breath"))
    roll(builder, "spells/marsh-breath", dice="10", target=builder.record.pk)
    cover = builder.sheet.workings.bonuses.to_attribute("cover")
    assert (builder.sheet.attributes["vision"].value, [x.amount for x in cover]) == (6, [4])


def test_a_contrary_wind_spoils_shots_at_its_bearer_and_no_blows(table):
    archer = npc(table, fighter(gun(), weapon()))
    equip(table.player, mage("contrary-wind"))
    roll(table.player, "spells/contrary-wind", dice="10")
    fight = EncounterPage(table, archer, table.player)
    bandit, bruna = fight.key("Bandit"), fight.key("Bruna")
    for key, held in in_hand(fight.scene.sheets[bandit]).items():
        order = Order("attack", weapon=key, targets=(Target(bruna),))
        check = declare(fight.scene, order).fight.steps[0].strike.check
        assert check.level.value == held.line.level.value - 4 * held.ranged


def test_a_gm_uses_an_item_by_hand_in_the_middle_of_a_fight(table):
    equip(table.player, carrying(ACID))
    fight = EncounterPage(table, table.player, npc(table, fighter()))
    roll(table.as_gm, "items/p", target=fight.key("Bandit"), amount_dice="2 2")
    assert (fight.hp("Bandit"), left(table.player)) == (6, 0)


@pytest.mark.parametrize(("dice", "fp"), [("10", 6), ("12", 9), ("3", 10)])
def test_a_spell_in_a_quick_contest_is_paid_for(table, friend, dice, fp):
    equip(table.player, mage("leaden-eyelids"))
    sides = {"first_who": table.player.record.pk, "first_what": "skills:leaden-eyelids"}
    at_the_table(table, "contest/", **sides, first_dice=dice, **{"first_cost_leaden-eyelids": "4"})
    assert pool(table.player, "fp") == fp


def test_a_challenge_with_a_spell_is_paid_for_when_it_is_answered(table):
    equip(table.player, mage("leaden-eyelids"))
    npc(table, fighter())
    asked = {"first_what": "skills:leaden-eyelids", "first_cost_leaden-eyelids": "4"}
    at_the_table(table, "contest/", table.player.client, **asked, first_dice="10", second_who="npc")
    assert pool(table.player, "fp") == 10
    at_the_table(table, f"challenges/{table.campaign.challenges.get().pk}/")
    assert pool(table.player, "fp") == 6


def test_gear_rows_show_use_only_where_there_is_one(table):
    ids = {"healing-potion": 1, "day-s-rations": 1, "healers-bag": 1, "lute": 1, "arrows": 0}
    rows = {
        id: replace(bundled_row("medieval", "items", id), quantity=Decimal(count))
        for id, count in ids.items()
    }
    page = equip(table.player, with_rows(fighter(), "items", rows)).get("play/")
    in_view = {id: texts(page, f"#gear > #at-{id} > :is(a, button)") for id in ids}
    assert in_view == {
        "healing-potion": ["Use"],
        "day-s-rations": ["Use one"],
        "healers-bag": ["Take it out"],
        "lute": [],
        "arrows": [],
    }
    assert texts(page, "#more-lute :is(a, button)") == ["Use one", "Sell", "Give"]
    assert texts(page, "#run-out .label") == ["Arrows"]


def test_gear_is_sold_from_the_play_view(builder):
    equip(builder, carrying(POTION))
    page = builder.post("play/items/p/sell/", count="1")
    assert (shown(page, "#money"), left(builder)) == ("$60", 0)
