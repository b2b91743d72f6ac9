"""What a campaign bans and requires."""

import pytest

from charsheet.campaigns.models import Campaign
from charsheet.supplements.models import Entry
from charsheet.supplements.services import editing
from rules.catalogue.supplements import Supplement
from rules.core.text import Text
from rules.traits import Trait
from tests.pages import select, shown, texts


def press(table, button, key):
    entry = Entry.objects.filter(key=key).latest("pk")
    return table.gm.post(table.url + "bans/", {button: entry.pk})


def problems(builder):
    return texts(builder.get("checklist/"), ".problem > span")


def rules(table):
    return Campaign.objects.get(pk=table.campaign.pk).rules


def offer_flight(table):
    flight = Trait(id="flight", name=Text("Flight"), cost=40, tags=("Exótico",))
    supplement = Supplement(name=Text("Wings"), traits=(flight,))
    wings = editing.create(owner=table.gm_member.user, supplement=supplement)
    table.gm.post(f"{table.url}allow/{wings.slug}/")


def test_a_banned_entry_says_so_in_the_pickers_and_is_not_listed_as_available(table):
    press(table, "ban", "greed")
    player = table.player
    assert texts(player.get("pick/traits/", q="greed"), ".tag.bad") == ["Banned"]
    assert texts(player.get("catalogue/", q="greed"), ".listing .tag.bad") == ["Banned"]
    assert texts(player.get("pick/traits/", q="proud"), ".tag.bad") == []
    available = texts(player.get("catalogue/", kind="disadvantages", available="on"), ".listing b")
    assert ("Curious" in available, any("Greed" in each for each in available)) == (True, False)


def test_a_ban_and_a_requirement_block_until_they_are_waived(table):
    table.player.add("traits", "greed")
    press(table, "ban", "greed")
    press(table, "require", "stealth")
    assert problems(table.player) == [
        "Greed is banned in this campaign.",
        "This campaign requires Stealth.",
    ]
    assert table.decide(approve="").status_code == 422
    table.decide(waive=select(table.review(), "[name=waive]")[0].attributes["value"])
    table.approve()


def test_the_checklist_leads_to_what_is_required(table):
    press(table, "require", "stealth")
    (link,) = select(table.player.get("checklist/"), ".problem a")
    assert "Stealth" in texts(table.player.client.get(link.attributes["href"]), ".listing b")
    table.player.add("skills", "stealth")
    assert problems(table.player) == []


def test_neither_a_new_name_nor_a_home_made_copy_gets_round_a_ban(table):
    press(table, "ban", "greed")
    table.player.edit(f"traits/{table.player.add('traits', 'greed')}/edit/", name="Thrift")
    table.player.edit("define/traits/", name="GREED", cost="-15")
    assert [each.code for each in table.player.sheet.problems] == ["entry_banned"] * 2


def test_a_tag_is_banned_whatever_its_case_and_accents_and_can_be_lifted(table):
    offer_flight(table)
    table.player.add("traits", "flight")
    table.gm.post(table.url + "bans/", {"tag": "exotico"})
    assert problems(table.player) == ["Flight is banned in this campaign."]
    assert "both banned and required" in shown(press(table, "require", "flight"), ".refusal")
    table.gm.post(table.url + "bans/", {"lift_tag": "exotico"})
    assert problems(table.player) == []


def test_in_play_what_is_banned_is_refused(table):
    table.approve()
    press(table, "ban", "stealth")
    assert "banned" in shown(table.player.pick("skills", "stealth"), ".refusal")


def test_the_checklist_does_not_offer_to_learn_a_banned_skill(table):
    table.player.add("items", "mace")
    assert "Learn it" in shown(table.player.get("checklist/"), "#checklist")
    for skill in Entry.objects.filter(kind="skills", name_en__contains="mace"):
        press(table, "ban", skill.key)
    assert "Learn it" not in shown(table.player.get("checklist/"), "#checklist")


def test_bans_outlast_the_other_settings_count_once_and_spare_npcs(table):
    for _ in range(2):
        press(table, "ban", "greed")
    press(table, "require", "stealth")
    table.send("settings/", starting_points="150")
    table.send("unarmed/", modifier_0="1")
    page = table.gm.get(table.url + "bans/")
    assert texts(page, "#ban-list li > span") == ["Greed", "Stealth"]
    assert (bool(rules(table).for_npcs().bans), rules(table).for_npcs().required) == (False, ())
    for button in select(page, "[name=lift]"):
        table.gm.post(table.url + "bans/", {"lift": button.attributes["value"]})
    assert (bool(rules(table).bans), rules(table).required) == (False, ())


@pytest.mark.parametrize("data", [{}, {"tag": " "}, {"tag": "x" * 201}, {"ban": "9" * 30}])
def test_bad_input_is_refused(table, data):
    assert table.gm.post(table.url + "bans/", data).status_code == 422


def test_gear_cannot_be_required(table):
    assert "only a trait or a skill" in shown(press(table, "require", "mace"), ".refusal")


def test_a_player_reads_the_lists_and_cannot_change_them(table):
    press(table, "ban", "greed")
    player = table.player.client
    assert texts(player.get(table.url + "settings/"), "#ban-list li") == ["Greed"]
    assert player.post(table.url + "bans/", {"tag": "Exotic"}).status_code == 404
