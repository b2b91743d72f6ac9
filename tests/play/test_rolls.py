import pytest

from charsheet.play.forms.dice import DiceRoller
from charsheet.play.models import LogEntry
from tests.pages import HTMX, select, shown, texts
from tests.play.fights import equip, npc, send
from tests.rules.fights import fighter, shield, weapon


def roll(builder, path, **changes):
    return send(builder.client, builder.get(f"play/roll/{path}/"), "form.stack", **changes)


def at_the_table(table, path, client=None, **changes):
    client = client or table.gm
    return send(client, client.get(table.url + path, headers=HTMX), "form.stack", **changes)


def log_of(table, client):
    return texts(client.get(table.url + "table/"), "#log .event")


@pytest.mark.parametrize(
    ("modifier", "misfortune", "odds"),
    [("", "", "50.0%"), ("2", "", "74.1%"), ("2", "1", "51.2%"), ("2", "3", "21.8%")],
)
def test_the_odds_show_before_the_roll(builder, modifier, misfortune, odds):
    choices = {"roll-modifier": modifier, "roll-misfortune": misfortune}
    assert shown(builder.get("play/roll/attributes/dx/", **choices), ".percent") == odds
    assert not LogEntry.objects.exists()


@pytest.mark.parametrize(
    ("dice", "told"),
    [
        ("2 3 5", "5 3 2 Success 10 against 14, margin +4"),
        ("2,3,5", "5 3 2 Success 10 against 14, margin +4"),
        ("235", "5 3 2 Success 10 against 14, margin +4"),
        ("4", "Critical success 4 against 14, margin +10"),
        ("17", "Critical failure 17 against 14, margin -3"),
    ],
)
def test_real_dice_are_typed_as_faces_or_as_a_total(builder, dice, told):
    builder.post("attributes/dx/level/", value="14")
    assert shown(roll(builder, "attributes/dx", dice=dice), "#result") == f"Bruna rolls DX {told}"


@pytest.mark.parametrize("dice", ["2", "19", "1 2", "1 2 7", "three", "777", "1 " * 300])
def test_impossible_dice_are_refused(builder, dice):
    response = roll(builder, "attributes/dx", dice=dice)
    assert (response.status_code, LogEntry.objects.count()) == (422, 0)
    assert "what each die shows" in shown(response, ".refusal")


def test_misfortune_drops_the_lowest_die(builder):
    response = roll(builder, "attributes/dx", misfortune="1", dice="6 1 2 4")
    assert (texts(response, ".dice b"), shown(response, ".dice s")) == (["6", "4", "2"], "1")
    assert shown(response, "#result .tag") == "Failure"


def test_the_cup_shows_every_face_and_no_other():
    assert set(DiceRoller()(2000, 8)) == set(range(1, 9))


def test_every_figure_of_the_play_view_rolls(builder):
    equip(builder, fighter(weapon(), shield()))
    builder.add("skills", "stealth")
    builder.add("traits", "curious")
    links = [a.attributes["href"] for a in select(builder.get("play/"), "a[href*='/roll/']")]
    kinds = {link.split("/")[5] for link in links}
    assert kinds == {
        "attributes",
        "skills",
        "traits",
        "attacks",
        "damage",
        "dodge",
        "parry",
        "block",
    }
    for link in links:
        page = builder.client.get(link, headers=HTMX)
        assert select(send(builder.client, page, "form.stack"), "#result .dice b")
    assert builder.record.log.count() == len(links)


def test_damage_shows_its_arithmetic(builder):
    equip(builder, fighter(weapon("2d6+1")))
    key = next(iter(builder.sheet.attacks))
    response = roll(builder, f"damage/{key}", dice="3 4", modifier="2")
    assert shown(response, ".sums") == "2d6+1 → 8, +2 modifier: 10 damage"


def test_a_row_that_is_gone_says_so(builder):
    assert "no longer on the sheet" in builder.get("play/roll/skills/gone/").text


def test_everyone_sees_a_roll_and_only_gms_a_secret_one(table):
    other = table.seat("Inés")
    roll(table.player, "attributes/st", dice="9", secret="on")
    roll(table.as_gm, "attributes/per", dice="12", secret="on")
    assert log_of(table, other.client) == ["Bruna rolls ST Success 9 against 10, margin +1"]
    assert len(log_of(table, table.gm)) == 2
    assert "rolls Per" not in table.player.get("play/").text


def test_a_roll_wakes_the_pages_that_show_the_log(table):
    for client, url in ((table.gm, table.url + "table/"), (table.gm, table.player.url + "play/")):
        poll = select(client.get(url), "#poll")[0].attributes["hx-get"]
        assert client.get(poll).status_code == 204
        roll(table.player, "dodge")
        assert client.get(poll).status_code == 200


def test_an_npcs_open_roll_shows_players_only_how_it_went(table):
    record = npc(table, fighter(dx=3))
    page = table.gm.get(f"{record.get_absolute_url()}play/roll/attributes/dx/", headers=HTMX)
    assert select(page, "[name=roll-secret][checked]")
    send(table.gm, page, "form.stack", secret=None, dice="3 4 5")
    assert log_of(table, table.player.client) == ["Bandit rolls DX Success"]


@pytest.mark.parametrize(
    ("first", "second", "verdict"),
    [("8", "9", "Bruna beats Inés"), ("12", "11", "Inés beats Bruna"), ("9", "9", "and Inés tie")],
)
def test_a_quick_contest(table, first, second, verdict):
    table.seat("Inés")
    at_the_table(table, "contest/", first_dice=first, second_dice=second)
    assert verdict in log_of(table, table.player.client)[-1]


def test_a_player_rolls_both_sides_only_with_sheets_that_are_open(table):
    table.seat("Inés")
    npc(table, fighter())
    assert not select(table.player.client.get(table.url + "contest/"), "[name=roll-second_what]")
    table.send("settings/", open_sheets="on")
    page = table.player.client.get(table.url + "contest/")
    assert texts(page, "[name=roll-first_who] option") == ["Bruna"]
    assert texts(page, "[name=roll-second_who] option") == ["Inés", "Bruna", "An NPC: ask the GM"]


def test_the_gm_rolls_for_the_party(table):
    other, absent = table.seat("Inés").record, table.seat("Kit").record
    dice = {f"dice_{table.player.record.pk}": "7", f"dice_{other.pk}": "13"}
    at_the_table(table, "party-roll/", **dice, **{f"with_{absent.pk}": None})
    assert log_of(table, table.player.client) == [
        "Bruna rolls Per Success 7 against 10, margin +3",
        "Inés rolls Per Failure 13 against 10, margin -3",
    ]


def test_a_party_roll_uses_the_default_of_those_without_the_skill(table):
    table.seat("Inés")
    table.player.add("skills", "stealth")
    page = table.gm.get(table.url + "party-roll/")
    stealth = select(page, "[name=roll-what] option")[-1].attributes["value"]
    page = table.gm.get(table.url + "party-roll/", {"roll-what": stealth})
    assert texts(page, ".roller .odds > b") == ["9", "5"]
