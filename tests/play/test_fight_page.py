from rules.core.text import Text
from tests.pages import HTMX, select, shown, texts
from tests.play.fights import EncounterPage, equip, npc
from tests.rules.fights import fighter, shield, weapon


def test_a_player_is_told_who_is_next_and_the_fallen_are_left_out(table):
    fight = EncounterPage(table, table.player, npc(table, fighter()), table.seat("Ana"), copies=3)
    fight.gm.post(f"{fight.url}combatants/{fight.key('Bandit 1')}/pools/hp/level/", {"value": "0"})
    page = fight.page(table.player.client)
    assert texts(page, "#coming-up > span") == ["Bandit 2 +1", "Ana"]
    assert texts(page, "#order .label") == ["Bruna", "Bandit ×3", "Ana"]


def test_with_the_foes_down_no_friend_is_preselected_and_the_gm_can_end_and_loot(table):
    equip(table.player, fighter(weapon()))
    fight = EncounterPage(table, table.player, table.seat("Ana"), npc(table, fighter()))
    assert len(select(fight.page(), "[name$=target_0][checked]")) == 1
    fight.gm.post(f"{fight.url}combatants/{fight.key('Bandit')}/pools/hp/level/", {"value": "-50"})

    page = fight.page(table.player.client)
    assert shown(page, "#side-down") == "No foe is left standing."
    assert texts(page, ".target") == ["Ana Friend", "Bandit Down"]
    assert not select(page, "[name$=target_0][checked], #carry-on[open], #end-and-loot")
    assert fight.act(table.player.client).status_code == 422

    (button,) = select(fight.page(), "#end-and-loot")
    ended = fight.gm.post(button.attributes["formaction"], {"loot": "1"}, headers=HTMX)
    assert ended.headers["HX-Redirect"] == fight.url + "loot/"
    assert fight.opened.encounter.stage == "ended"


def test_two_hands_on_a_weapon_say_that_the_shield_is_put_away(table):
    equip(table.player, fighter(weapon(versatile=True), shield()))
    fight = EncounterPage(table, table.player, npc(table, fighter()))
    preview = fight.act(maneuver="ready", preview="")
    assert shown(preview, ".put-away") == "This puts away Shield."
    (task,) = select(preview, "[name$=option] [value^=wield_in_two]")
    fight.act(maneuver="ready", option=task.attributes["value"])
    assert "Bruna puts away Shield" in fight.log()


def test_a_defense_with_a_named_attack_nests_no_brackets(table):
    buckler = weapon(name="Medium Shield", usage=Text("Shield Bash"), parry=None, block=0)
    equip(table.player, fighter(buckler))
    fight = EncounterPage(table, npc(table, fighter(weapon())), table.player)
    (block,) = select(fight.act(dice="10"), ".defense[value^=block]")
    page = fight.answer(defense=block.attributes["value"], dice="5")
    assert "Block (Medium Shield, Shield Bash)" in shown(page, "#log .defends")


def test_a_bundled_creature_is_named_in_each_readers_language_and_an_npc_as_typed(table):
    fight = EncounterPage(table, table.player, npc(table, fighter(), name="Skeleton"))
    fight.gm.post(fight.url + "add/", {"creature_medieval-wolf": 2})
    fight.act(table.player.client, dice="17", target_0=fight.key("Wolf 2"))

    spanish = table.player.client.get(fight.url, headers={"Accept-Language": "es"})
    assert texts(spanish, "#order .label") == ["Bruna", "Skeleton", "Lobo ×2"]
    assert "Lobo 2" in spanish.text
    assert "Wolf" not in spanish.text
    assert "Bruna attacks Wolf 2" in fight.log()[0]
