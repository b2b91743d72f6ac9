import pytest

from charsheet.campaigns.models import Campaign
from charsheet.characters.models import Character
from charsheet.supplements.models import Supplement
from tests.factories import CharacterFactory, UserFactory
from tests.pages import Builder, form_values, select, shown, texts
from tests.table import logged_in


def test_whoever_starts_a_campaign_is_its_gm(client, user):
    values = form_values(client.get("/campaigns/new/")) | {"name": "Ruins"}
    page = client.post("/campaigns/new/", values, follow=True)
    (invite,) = select(page, "#party .empty a")
    assert "/join/" in shown(client.get(invite.attributes["href"]), "#invitation")
    assert user.memberships.get().campaign.supplements.count() == 5


def test_a_revoked_link_lets_nobody_in(table):
    link, newcomer = shown(table.gm.get(table.url + "settings/"), "#invitation"), UserFactory()
    table.gm.post(table.url + "invitation/")
    assert logged_in(newcomer).post(link).status_code == 404
    table.gm.post(table.url + "invitation/", {"open": ""})
    assert logged_in(newcomer).post(link).status_code == 404
    logged_in(newcomer).post(shown(table.gm.get(table.url + "settings/"), "#invitation"))
    assert not newcomer.memberships.get().is_gm


def test_a_character_that_is_brought_gets_the_campaigns_budget(table, client, builder):
    builder.post("points/starting/", value="200")
    builder.post("points/award/", points="50")
    builder.post("attributes/dx/level/", value="16")
    builder.post("state/", in_play="true")
    client.post(f"/join/{table.campaign.invitation}/")
    client.post(table.url + "characters/add/", {"character": builder.record.pk})
    assert shown(builder.get(), "#problems") == "20 points over the budget."
    assert not builder.sheet.character.in_play


def test_pickers_offer_only_the_allowed_supplements(table):
    table.player.add("items", "assault-rifle")
    table.send("settings/", supplements=[Supplement.objects.get(slug="medieval").pk])
    assert texts(table.player.get("pick/items/", q="knife"), "button.result") == []
    assert table.player.pick("items", "combat-knife").status_code == 404
    assert "doesn't allow" in shown(table.player.get(), "#problems")


def test_a_gms_own_supplement_reaches_players_once_it_is_allowed(table):
    table.gm.post("/supplements/modern/copy/")
    own = table.gm_member.user.supplements.get()
    assert table.player.client.get(own.get_absolute_url()).status_code == 404
    table.send("settings/", supplements=[own.pk])
    assert table.player.client.get(own.get_absolute_url()).status_code == 200


def test_a_gm_can_change_the_unarmed_attacks(table):
    table.send("unarmed/", damage_0="1D6", modifier_0="1")
    fist = table.player.sheet.attacks["unarmed-0"]
    assert (str(fist.damage), fist.level.value) == ("1d6", 11)


def test_players_never_receive_npcs_or_notes(table):
    table.gm.post(table.url + "npcs/add/", {"name": "The Ferryman"})
    table.gm.post(
        table.url + "notes/",
        form_values(table.gm.get(table.url + "table/"), "#at-notes") | {"notes": "A secret"},
    )
    table.send("settings/", open_sheets="on")
    secrets = {"": "The Ferryman", "table/": "A secret", "settings/": table.campaign.invitation}
    for tab, secret in secrets.items():
        assert secret in table.gm.get(table.url + tab).text
        page = table.player.client.get(table.url + tab)
        assert (page.status_code, [x for x in secrets.values() if x in page.text]) == (200, [])
    npc = Character.objects.get(npc=True)
    assert table.player.client.get(npc.get_absolute_url()).status_code == 404


def test_open_sheets_are_read_only_and_show_no_comments(table):
    fellow = Builder(table.seat("Inés").client, table.player.record)
    assert texts(fellow.client.get(table.url), "#party h2 a") == ["Inés"]
    table.decide(**{"return": "", "on-": "Between us"})
    table.send("settings/", open_sheets="on")
    page = fellow.get()
    assert select(page, "#sheet-body[disabled]")
    assert "Between us" not in page.text
    assert fellow.post("attributes/st/step/", steps="1").status_code == 404


@pytest.mark.parametrize("way", ["leave", "remove", "withdraw", "delete"])
def test_parting_never_deletes_a_character(table, way):
    table.send("settings/", starting_points="150")
    table.send("award/", points="5", reason="The crypt")
    table.player.post("attributes/dx/level/", value="17")
    member = table.player.record.owner.memberships.get()
    client, path = {
        "leave": (table.player.client, "leave/"),
        "remove": (table.gm, f"members/{member.pk}/remove/"),
        "withdraw": (table.gm, f"characters/{table.player.record.pk}/withdraw/"),
        "delete": (table.gm, "delete/"),
    }[way]
    client.post(table.url + path)
    assert shown(table.player.get(), "#unspent") == "15"
    assert table.as_gm.get().status_code == 404


def test_the_last_gm_stays_and_npcs_stay_with_the_campaign(table):
    table.gm.post(table.url + "npcs/add/", {"name": "The Ferryman"})
    assert "needs a GM" in shown(table.gm.post(table.url + "leave/", {"x": ""}), ".refusal")
    member = table.player.record.owner.memberships.get()
    table.gm.post(f"{table.url}members/{member.pk}/role/", {"gm": ""})
    table.gm.post(table.url + "leave/")
    npc = Campaign.objects.get().characters.get(npc=True).get_absolute_url()
    assert (table.gm.get(npc).status_code, table.player.client.get(npc).status_code) == (404, 200)


def test_a_player_cannot_pass_on_a_gms_supplement(table):
    table.gm.post("/supplements/modern/copy/")
    own = table.gm_member.user.supplements.get()
    assert str(own.pk) not in form_values(table.gm.get("/campaigns/new/"))["supplements"]
    table.send("settings/", supplements=[own.pk])
    assert "(copy)" not in table.player.client.get("/campaigns/new/").text


def test_a_gms_own_character_stays_theirs_when_it_is_brought_as_an_npc(table):
    own = CharacterFactory(owner=table.gm_member.user)
    table.gm.post(table.url + "npcs/add/", {"character": own.pk})
    own.refresh_from_db()
    assert (own.campaign, Character.objects.filter(npc=True).count()) == (None, 1)


def test_a_gms_new_supplement_offers_itself_to_their_campaign(table):
    page = table.gm.post("/supplements/modern/copy/", follow=True)
    (button,) = select(page, "#not-allowed button")
    assert "The Salt Road" in button.text()
    assert not select(table.gm.post(button.attributes["formaction"], follow=True), "#not-allowed")
    assert table.campaign.supplements.filter(owner=table.gm_member.user).exists()


def test_making_a_gm_asks_first(table):
    member = table.campaign.memberships.get(is_gm=False)
    role = f"{table.url}members/{member.pk}/role/"
    assert not select(table.gm.get(table.url + "settings/"), f"button[formaction='{role}']")
    assert shown(table.gm.get(role), "main button[name=gm]") == "Make a GM"
    assert table.campaign.memberships.filter(is_gm=True).count() == 1


def test_settings_and_awards_take_what_makes_sense_and_no_more(table):
    assert table.send("settings/", starting_points="-5").status_code == 422
    assert table.send("award/", points="0", reason="Nothing").status_code == 422
    new = table.gm.post("/characters/new/", {"name": "Kit", "starting_points": "-5"})
    assert new.status_code == 422
    table.send("settings/", disadvantage_limit="−30")
    assert table.player.sheet.terms.rules.disadvantage_limit == 30


@pytest.mark.parametrize("path", ["", "board/", "award/", "table/", "encounters/new/"])
def test_names_are_sorted_without_accents_or_case(table, path):
    for name in ("Zed", "Álvaro", "carla"):
        table.seat(name)
    page = shown(table.gm.get(table.url + path), "main")
    assert page.index("Álvaro") < page.index("Bruna") < page.index("carla") < page.index("Zed")


def test_an_absurdly_long_id_brings_no_character(table):
    answer = table.player.client.post(table.url + "characters/add/", {"character": "9" * 5000})
    assert (answer.status_code, table.campaign.characters.count()) == (422, 1)
