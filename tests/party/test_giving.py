"""Gifts, the stash and loot."""

import pytest

from charsheet.characters.models import Character
from tests.pages import HTMX, select, shown, texts
from tests.party.test_money import money, refusal, state
from tests.play.fights import EncounterPage


@pytest.fixture
def pair(table):
    pair = table.player, table.seat("Kit")
    table.keep_accounts(500)
    for each in pair:
        table.approve_of(each)
    return pair


def held(builder):
    return [(line.name.en, line.count) for line in builder.sheet.items.values()]


def stashed(table, client=None):
    return texts((client or table.player.client).get(table.url + "stash/"), ".stashed summary")


def take(table, builder, key, **data):
    url = f"{table.url}stash/items/{key}/take/"
    return builder.client.post(url, {"character": builder.record.pk, **data})


def stash_key():
    return Character.objects.get(kind="stash").items.get().key


def test_a_gift_takes_its_contents_rounds_and_integrity_and_arrives_carried(pair):
    bruna, kit = pair
    pack, bow = bruna.add("items", "backpack"), bruna.add("items", "crossbow")
    bruna.post(f"attacks/{bow}-0/fire/", rounds=1)
    bruna.post(f"items/{bow}/integrity/level/", value=3)
    bruna.post(f"items/{bow}/pack/", container=pack)
    bruna.post(f"items/{pack}/put/", value="left")
    bruna.post(f"items/{pack}/give/", to=kit.record.pk)
    outer, inner = kit.sheet.items.values()
    assert (held(bruna), inner.row.parent, inner.loaded, inner.integrity) == ([], outer.key, 0, 3)
    assert (outer.whereabouts, money(kit), state(kit), state(bruna)) == (
        "carried",
        500,
        "approved",
        "approved",
    )


def test_part_of_a_stack_joins_the_takers_and_is_in_both_histories(pair):
    bruna, kit = pair
    arrows = bruna.add("items", "arrows")
    kit.add("items", "arrows")
    assert "there are 20" in refusal(
        bruna.post(f"items/{arrows}/give/", to=kit.record.pk, count=21)
    )
    bruna.post(f"items/{arrows}/give/", to=kit.record.pk, count=5)
    assert (held(bruna), held(kit)) == ([("Arrows", 15)], [("Arrows", 25)])
    latest = [texts(each.get("history/"), ".history p")[0] for each in pair]
    assert latest == ["Gave to Kit", "Received from Bruna"]
    bruna.post("undo/")
    assert held(bruna) == held(kit) == [("Arrows", 20)]


@pytest.mark.parametrize("meanwhile", ["spent", "left", "deleted"])
def test_a_transfer_is_undone_whole_or_not_at_all(table, pair, meanwhile):
    bruna, kit = pair
    bruna.post("give/", to=kit.record.pk, count=50)
    if meanwhile == "spent":
        kit.add("items", "dagger")
    else:
        kit.client.post(table.url + "leave/" if meanwhile == "left" else kit.url + "delete/")
    assert (refusal(bruna.post("undo/")) != "", money(bruna)) == (True, 450)


def test_nobody_trades_while_being_created_nor_with_an_npc_or_a_stranger(table, pair):
    new, (bruna, _) = table.seat("New"), pair
    table.gm.post(table.url + "npcs/add/", {"name": "Secret"})
    assert texts(bruna.get("give/"), "#id_to label") == ["Kit", "The stash"]
    assert "once the GM has approved" in refusal(new.post("give/", to="stash", count=1))
    bruna.post("give/", to=Character.objects.get(name="Secret").pk, count=1)
    assert money(bruna) == 500


def test_the_last_one_goes_to_the_first_who_asks_and_only_to_their_own_character(table, pair):
    bruna, kit = pair
    bruna.post(f"items/{bruna.add('items', 'dagger')}/give/", to="stash")
    key = stash_key()
    assert take(table, bruna, key, character=kit.record.pk).status_code == 404
    take(table, kit, key)
    assert refusal(take(table, bruna, key)) == "Somebody has just taken that."
    assert (held(bruna), held(kit)) == ([], [("Dagger", 1)])


def test_coins_are_split_evenly_and_the_stash_follows_live(table, pair):
    bruna, kit = pair
    poll = select(kit.client.get(table.url + "stash/"), "#poll")[0].attributes["hx-get"]
    bruna.post("give/", to="stash", count=101)
    assert shown(kit.client.get(poll, headers=HTMX), "#stash-money") == "$101"
    page = kit.client.post(table.url + "stash/money/split/", follow=True)
    assert (money(bruna), money(kit), shown(page, "#stash-money")) == (449, 550, "$1")
    (undo,) = select(page, ".history button")
    kit.client.post(undo.attributes["formaction"])
    assert (money(bruna), money(kit)) == (399, 500)


def test_the_stash_is_no_npc_and_outlives_its_campaign(table, pair):
    pair[0].post("give/", to="stash", count=5)
    stash = Character.objects.get(kind="stash")
    assert not select(table.gm.get(table.url), "#npcs li")
    assert table.gm.post(stash.get_absolute_url() + "delete/").status_code == 404
    table.gm.post(table.url + "delete/")
    assert shown(table.gm.get(stash.get_absolute_url()), "#money") == "5"


def test_the_gm_loots_what_they_choose_of_the_fallen_once(table, pair):
    fight = EncounterPage(table, *pair)
    table.gm.post(fight.url + "add/", {"creature_medieval-bandit": 3})
    for name in ("Bandit 1", "Bandit 2"):
        table.gm.post(f"{fight.url}combatants/{fight.key(name)}/pools/hp/level/", {"value": -60})
    table.gm.post(fight.url + "end/")
    ticks = [x.attributes["value"] for x in select(table.gm.get(fight.url + "loot/"), ":checked")]
    chosen = {"take": [each for each in ticks if "gambeson" not in each]}
    table.gm.post(fight.url + "loot/", chosen)
    assert "still there" in refusal(table.gm.post(fight.url + "loot/", chosen))
    assert stashed(table) == ["Hand Axe ×2 $70", "Day's Rations ×2 $4"]
    assert shown(table.gm.get(table.url + "stash/"), "#stash-money") == "$24"

    table.gm.post(select(table.gm.get(fight.url), "#undo")[0].attributes["formaction"])
    assert stashed(table) == []
    assert len(select(table.gm.get(fight.url + "loot/"), ":checked")) == len(ticks)


def test_an_npc_of_its_own_is_looted_from_its_sheet_without_the_gms_notes(table, pair):
    table.gm.post(table.url + "npcs/add/", {"name": "Archer"})
    archer = type(pair[0])(table.gm, Character.objects.get(name="Archer"))
    bow = archer.add("items", "longbow", choices="", **{"row-notes": "Cursed!"})
    fight = EncounterPage(table, archer)
    table.gm.post(fight.url + "loot/", {"take": f"{fight.key('Archer')} {bow}"})
    take(table, pair[0], stash_key())
    (line,) = pair[0].sheet.items.values()
    assert (held(archer), line.name.en, line.row.notes, state(pair[0])) == (
        [],
        "Longbow",
        "",
        "approved",
    )


def archer_of(table, like):
    table.gm.post(table.url + "npcs/add/", {"name": "Archer"})
    return type(like)(table.gm, Character.objects.get(name="Archer"))


def test_a_gift_from_an_npc_leaves_the_gms_notes_behind(table, pair):
    archer = archer_of(table, pair[0])
    dagger = archer.add("items", "dagger", choices="", **{"row-notes": "Cursed!"})
    assert archer.sheet.items[dagger].row.notes == "Cursed!"
    archer.post(f"items/{dagger}/give/", to=pair[0].record.pk)
    assert [line.row.notes for line in pair[0].sheet.items.values()] == [""]


def test_looting_an_npc_does_not_disarm_its_copies_nor_lose_what_was_in_a_bag(table, pair):
    archer = archer_of(table, pair[0])
    bag, dagger = archer.add("items", "backpack"), archer.add("items", "dagger")
    archer.post(f"items/{dagger}/pack/", container=bag)
    fight = EncounterPage(table, archer)
    table.gm.post(fight.url + "add/", {f"count_{archer.record.pk}": 1})
    for name in ("Archer", "Archer 2"):
        for row in (bag, dagger):
            table.gm.post(fight.url + "loot/", {"take": f"{fight.key(name)} {row}"})
    assert sorted(stashed(table)) == ["Backpack $20", "Backpack $20", "Dagger ×2 $40"]


def test_things_change_hands_whole_and_money_in_cents(pair):
    bruna, kit = pair
    dagger, to = bruna.add("items", "dagger"), kit.record.pk
    assert "whole numbers" in refusal(bruna.post(f"items/{dagger}/give/", to=to, count="0.5"))
    for amount in ("0", "0.001"):
        assert "whole cents" in refusal(bruna.post("give/", to=to, count=amount))


def test_a_stash_cannot_be_left_in_debt(table, pair):
    fine = table.send("award/", reason="Toll", money="-5", to_stash="on", characters=[])
    assert "only $0" in refusal(fine)


def test_a_custom_item_that_the_gm_accepted_passes_on_like_any_other(table, pair):
    bruna, kit = pair
    bruna.edit("define/items/?shelf=weapon", name="Wand")
    assert held(bruna) == []
    table.decide(accept=bruna.record.proposals.get().pk)
    bruna.post(f"items/{next(iter(bruna.sheet.items))}/give/", to="stash")
    take(table, kit, stash_key())
    assert (state(bruna), state(kit), held(kit)) == ("approved", "approved", [("Wand", 1)])
