from dataclasses import replace
from decimal import Decimal

import pytest

from rules.core.refusals import Refusal
from rules.core.text import Text
from rules.edits import items, rows, updates
from rules.entries.bonuses import DRBonus
from tests.rules.sheets import after, attack, item, sheet, skill, to_attribute

SPEAR_SKILL = skill("Spear", "dx", "A", points=8)
THRUST = attack(
    "1d6", defaults=SPEAR_SKILL.entry.attack_defaults(), parry=0, versatile=True, thrown=True
)
SPEAR = item("Spear", weight=2, length=2, hands=1, integrity=8, attacks=(THRUST,))
SHIELD = item(
    "Shield",
    kind="shield",
    hands=1,
    bonuses=(to_attribute("block", 2),),
    attacks=(attack(block=0, defaults=skill("Shield", "dx", "E").entry.attack_defaults()),),
)
PISTOL = item(
    "Pistol",
    weight=1,
    magazine=12,
    ammunition=Text("Rounds"),
    attacks=(attack(ranged=True, burst=8),),
)


@pytest.mark.parametrize(
    ("kg", "level", "move", "dodge"),
    [
        (10, 0, 5, 8),
        ("10.1", 1, 4, 7),
        (30, 2, 3, 6),
        (60, 3, 2, 5),
        (100, 4, 1, 4),
        (101, 4, 1, 4),
    ],
)
def test_encumbrance_at_st_10(kg, level, move, dodge):
    body = sheet(items=[item(weight=kg)]).physique
    assert (body.encumbrance, body.move.value, body.dodge.value) == (level, move, dodge)
    assert body.overloaded == (kg == 101)


def test_dropping_a_backpack_drops_its_contents_and_keeps_their_value():
    packed = sheet(
        items=[
            item(weight=1, price=20, container=True),
            item(weight=4, price=5, quantity=3, parent="i0"),
        ]
    )
    dropped = after(packed, (items.put, "i0", "left"))
    assert (packed.physique.load.value, dropped.physique.load.value) == (13, 0)
    assert (dropped.items["i1"].whereabouts, dropped.total_value) == ("left", 35)


def test_what_is_wielded_leaves_its_container():
    packed = sheet(items=[item(container=True), replace(SPEAR, parent="i0")])
    assert after(packed, (items.put, "i1", "ready"), (items.put, "i0", "left")).items["i1"].ready


def test_a_container_cannot_go_into_its_own_contents_and_spills_when_removed():
    nested = sheet(items=[item(container=True), item(container=True, parent="i0")])
    with pytest.raises(Refusal, match="cannot_hold"):
        items.pack(nested, "i0", "i1")
    assert after(nested, (rows.remove, "items", "i0")).items["i1"].row.parent == ""


def test_rows_that_contain_each_other_still_show():
    assert len(sheet(items=[item(parent="i1"), item(parent="i0")]).items) == 2


def test_the_attack_table():
    line = sheet([SPEAR_SKILL], items=[SPEAR]).attacks["i0-0"]
    assert (line.level.value, line.parry.value, line.reach) == (12, 9, Decimal("2.7"))
    assert sheet(items=[SPEAR]).attacks["i0-0"].level.value == 5


def test_everyone_has_four_unarmed_attacks_at_brawling_or_dx():
    lines = sheet([skill(Text(es="Pelea"), "dx", "E", points=4)]).attacks.values()
    assert [(line.level.value, str(line.damage), str(line.reach)) for line in lines] == [
        (12, "1d4", "0.7"),
        (12, "1d4", "0.7"),
        (12, "1d4", "0.9"),
        (10, "1d6", "0.9"),
    ]
    assert sheet(dx=1).attacks["unarmed-0"].level.value == 11


def test_two_hands_and_a_shield_exclude_each_other():
    gripped = after(sheet(items=[SPEAR, SHIELD]), (items.put, "i0", "two_hands"))
    assert str(gripped.attacks["i0-0"].damage) == "1d8"
    with pytest.raises(Refusal, match="hands_full"):
        after(gripped, (items.put, "i1", "ready"))
    guarded = after(gripped, (items.put, "i0", "ready"), (items.put, "i1", "ready"))
    assert (str(guarded.attacks["i0-0"].damage), guarded.block.block.value) == ("1d6", 3 + 3 + 2)


def test_armor_gives_dr_while_it_is_worn_and_whole():
    plate = DRBonus(to="dr", amount=Decimal(4), places=("torso", "skull"))
    worn = sheet(items=[item(kind="armor", integrity=5, bonuses=(plate,))])
    assert [worn.places[place].dr.value for place in ("torso", "skull", "leg")] == [4, 6, 0]
    assert after(worn, (items.put, "i0", "carried")).places["torso"].dr.value == 0
    ruined = after(worn, (items.set_integrity, "i0", 0))
    assert ruined.places["torso"].dr.value == 0
    assert after(ruined, (items.repair, "i0")).places["torso"].dr.value == 4


def test_firing_and_reloading_spend_carried_rounds_and_leave_the_build_alone():
    armed = sheet(items=[PISTOL, item("Rounds", weight="0.1", quantity=5)])
    reloaded = after(armed, (items.fire, "i0-0", 8), (items.reload, "i0"))
    rounds = reloaded.attacks["i0-0"].rounds
    assert (rounds.loaded, rounds.spare, reloaded.physique.load.value) == (9, 0, 1)
    assert reloaded.character.build == armed.character.build


def test_rounds_that_were_left_behind_cannot_be_loaded():
    armed = sheet(items=[PISTOL, item("Rounds", quantity=5)])
    with pytest.raises(Refusal, match="no_ammunition"):
        after(armed, (items.fire, "i0-0", 1), (items.put, "i1", "left"), (items.reload, "i0"))


def test_a_weapon_with_no_ammunition_type_counts_its_own():
    bow = sheet(items=[item(attacks=(attack(ranged=True),))])
    assert (
        after(bow, (items.set_spare, "i0", 3), (items.fire, "i0-0", 1)).items["i0"].state.spare == 2
    )


def test_a_thrown_weapon_is_gone_until_recovered():
    thrown = after(sheet(items=[SPEAR]), (items.put, "i0", "ready"), (items.throw, "i0"))
    assert (thrown.physique.load.value, thrown.attacks["i0-0"].ready) == (0, False)
    with pytest.raises(Refusal, match="out_of_reach"):
        items.throw(thrown, "i0")
    assert after(thrown, (items.recover, "i0")).physique.load.value == 2


@pytest.mark.parametrize(("magazine", "rounds"), [(30, (12, 0)), (10, (10, 2))])
def test_an_update_neither_makes_nor_loses_rounds(magazine, rounds):
    newer = replace(PISTOL.entry, magazine=magazine)
    line = after(sheet(items=[PISTOL]), (updates.take_update, "items", "i0", newer, "2")).attacks[
        "i0-0"
    ]
    assert (line.rounds.loaded, line.rounds.spare) == rounds


def test_a_calibre_finds_the_rounds_that_are_named_after_it():
    gun = replace(PISTOL, entry=replace(PISTOL.entry, ammunition=Text("9 mm")))
    boxes = [item(name, kind="ammunition", quantity=5) for name in ("9 mm rounds", "19 mm rounds")]
    assert sheet(items=[gun, *boxes]).attacks["i0-0"].rounds.spare == 5


def packed(*contents, quantity=1):
    """A pack of 1 kg, as i0, with the contents in it."""
    pack = item("Pack", quantity, weight=1, container=True)
    return sheet(items=[pack, *(replace(row, parent="i0") for row in contents)])


def test_armor_that_is_put_on_leaves_its_pack():
    worn = after(packed(item("Mail", weight=8, kind="armor")), (items.put, "i1", "ready"))
    dropped = after(worn, (items.put, "i0", "left"))
    assert (dropped.items["i1"].whereabouts, dropped.physique.load.value) == ("ready", 8)


def test_the_contents_of_a_dropped_pack_stay_behind_when_it_is_removed():
    dropped = after(packed(item(weight=5)), (items.put, "i0", "left"))
    assert after(dropped, (rows.remove, "items", "i0")).physique.load.value == 0
    assert after(packed(item(weight=5)), (rows.remove, "items", "i0")).physique.load.value == 5


def test_one_more_of_a_full_pack_is_an_empty_one():
    three = after(packed(item(weight=5)), (items.step_count, "i0", 1), (items.step_count, "i0", 1))
    assert ([x.count for x in three.items.values()], three.physique.load.value) == ([1, 1, 2], 8)
    # As GCS means it.
    assert packed(item(weight=5), quantity=2).physique.load.value == 12


def test_a_thing_goes_into_one_pack_of_a_stack():
    loose = sheet(items=[item("Pack", 3, weight=1, container=True), item(weight=5)])
    assert after(loose, (items.pack, "i1", "i0")).physique.load.value == 8


def test_a_bow_is_not_fired_nor_a_dagger_thrown_with_full_hands():
    bow = item("Bow", hands=2, attacks=(attack(ranged=True),))
    dagger = item("Dagger", hands=1, attacks=(attack(thrown=True),))
    archer = after(sheet(items=[bow, dagger, item("Pike", hands=2)]), (items.set_spare, "i0", 3))
    assert after(archer, (items.fire, "i0-0", 1)).items["i0"].state.spare == 2
    for use in ((items.fire, "i0-0", 1), (items.throw, "i1")):
        with pytest.raises(Refusal, match="hands_full"):
            after(archer, (items.put, "i2", "ready"), use)


def test_the_last_of_a_full_pack_is_not_counted_away():
    with pytest.raises(Refusal, match="not_empty"):
        after(packed(item(weight=5)), (items.step_count, "i0", -1))


def test_what_removed_containers_held_moves_to_the_nearest_that_is_left():
    bags = [item(container=True, parent=parent) for parent in ("", "i0", "i1")]
    nested = sheet(items=[*bags, item(parent="i2")])
    left = after(nested, (rows.remove_all, "items", {"i1", "i2"})).items
    assert {key: line.row.parent for key, line in left.items()} == {"i0": "", "i3": "i0"}
