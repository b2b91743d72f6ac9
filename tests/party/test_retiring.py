"""Retiring a character, and what else passes through the stash."""

from charsheet.characters.models import Action, Character
from tests.pages import form_values, select, shown, texts


def post(table, path, client=None, **values):
    url = f"{table.url}characters/{table.player.record.pk}/{path}/"
    return (client or table.gm).post(url, {"request_key": "", **values})


def stash(table):
    return table.gm.get(table.url + "stash/")


def award(table, to, money):
    table.gm.post(table.url + "award/", {"reason": "Pay", "money": money, **to})


def equip(table):
    table.player.add("items", "mace")
    award(table, {"characters": table.player.record.pk}, "40")
    table.approve()


def test_a_gm_retires_a_character_and_its_goods_in_one_action(table):
    equip(table)
    before = Action.objects.count()
    post(table, "retire", to_stash="on")
    sheet = table.player.sheet
    assert (table.player.record.archived, sheet.items, sheet.character.play.money) == (True, {}, 0)
    assert Action.objects.count() == before + 1
    page = stash(table)
    assert (texts(page, ".stashed .label"), shown(page, "#stash-money")) == (["Mace"], "$40")
    assert not select(table.gm.get(table.url), ".party-card")
    assert "already retired" in shown(post(table, "retire"), ".refusal")


def test_a_retirement_can_be_taken_back_whole(table):
    equip(table)
    post(table, "retire", to_stash="on")
    undo = f"{table.url}stash/undo/{Action.objects.latest('pk').pk}/"
    assert table.gm.post(undo).status_code == 422
    post(table, "bring-back")
    table.gm.post(undo)
    sheet = table.player.sheet
    assert (table.player.record.archived, len(sheet.items)) == (False, 1)
    assert (sheet.character.play.money, shown(stash(table), "#stash-money")) == (40, "$0")


def test_a_player_may_retire_their_own_with_its_goods(table):
    equip(table)
    assert post(table, "retire", table.seat("Inés").client).status_code == 404
    post(table, "retire", table.player.client)
    assert (len(table.player.sheet.items), table.player.record.archived) == (1, True)


def test_starting_money_is_not_left_to_the_stash_by_a_character_who_never_played(table):
    table.keep_accounts()
    assert select(post(table, "retire", table.player.client, to_stash="on"), ".refusal")
    assert not Character.objects.filter(archived=True).exists()


def test_the_dead_take_no_share_and_are_not_ticked(table):
    ines = table.seat("Inés")
    table.as_gm.post("pools/hp/level/", value="-60")
    assert form_values(table.gm.get(table.url + "award/"))["characters"] == [str(ines.record.pk)]
    award(table, {"to_stash": "on"}, "30")
    assert shown(stash(table), "#split") == "Split among 1"
    table.gm.post(table.url + "stash/money/split/")
    assert [each.sheet.character.play.money for each in (ines, table.player)] == [30, 0]


def test_deleting_a_campaign_says_who_gets_the_stash(table):
    assert "stash" not in shown(table.gm.get(table.url + "delete/"), "main")
    award(table, {"to_stash": "on"}, "30")
    heir = table.gm_member.user
    assert f"goes to {heir.username}" in shown(table.gm.get(table.url + "delete/"), "main")
    table.gm.post(table.url + "delete/")
    assert heir.characters.get().name == "The stash"


def test_the_ledger_names_an_undone_transfer(table):
    equip(table)
    table.player.post("give/", to="stash", count="15")
    table.gm.post(f"{table.url}stash/undo/{Action.objects.latest('pk').pk}/")
    latest = texts(table.player.get("versions/"), "#payments th")[1]
    assert latest.startswith("Undid an earlier change: Gave to the stash")


def test_two_guns_in_the_stash_show_their_rounds(table):
    for rounds in ("2", "1"):
        gun = table.player.add("items", "service-pistol")
        table.player.post(f"attacks/{gun}-0/fire/", rounds=rounds)
        table.player.post(f"items/{gun}/give/", to="stash")
    assert sorted(texts(stash(table), ".rounds")) == ["Ammunition 13/15", "Ammunition 14/15"]
