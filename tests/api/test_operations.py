import pytest

from charsheet.api.models import Answer
from charsheet.characters.models import Character
from charsheet.play.services import log
from charsheet.supplements.models import Supplement
from rules.combat.state.events import Event
from tests.api.bots import WEAPONS, Bot, refusal_of
from tests.factories import CharacterFactory
from tests.pages import select


def test_a_player_lists_their_own_characters_and_a_gm_the_campaigns(table, gm, player):
    CharacterFactory(owner=gm.user, campaign=table.campaign, npc=True, name="Spy")
    assert [each["name"] for each in gm.get("characters").json()] == ["Bruna", "Spy"]
    assert player.get("characters").json() == [
        {
            "id": table.player.record.pk,
            "name": "Bruna",
            "campaign_id": table.campaign.pk,
            "npc": False,
            "archived": False,
        }
    ]
    assert [each["is_gm"] for bot in (gm, player) for each in bot.get("campaigns").json()] == [
        True,
        False,
    ]


def test_a_sheet_has_its_computed_figures(table, player, bruna):
    stealth = table.player.add("skills", "stealth")
    table.player.post("attributes/dx/level/", value=12)
    sheet = player.get(bruna).json()
    # An Average skill at 1 point is one below its attribute.
    assert sheet["skills"][stealth] == {"name": "Stealth", "level": 11, "points": 1}
    assert sheet["points"]["spent"] == 41
    assert sheet["attributes"]["basic_speed"]["value"] == 5.5
    assert sheet["dodge"][0] == 8


@pytest.mark.parametrize(
    ("asked", "level", "total", "outcome"),
    [
        ({"what": "DX", "dice": [3, 3, 4]}, 10, 10, "success"),
        ({"what": "des", "modifier": -1, "dice": [10]}, 9, 10, "failure"),
        ({"what": "DX", "misfortune": 1, "dice": [1, 3, 4, 4]}, 10, 11, "failure"),
        # Untrained, an Average skill is five below its attribute.
        ({"what": "Sigilo", "dice": [1, 2, 2]}, 5, 5, "success"),
        ({"what": "Dodge", "dice": [1, 1, 1]}, 8, 3, "critical_success"),
        ({"what": "2d6+1", "modifier": 2, "dice": [3, 4]}, None, 10, None),
    ],
)
def test_a_roll_is_judged_and_logged(player, bruna, campaign, asked, level, total, outcome):
    entry = player.post(f"{bruna}/rolls", **asked).json()
    (line,) = entry["lines"]
    assert (line["level"], line["total"], line["outcome"]) == (level, total, outcome)
    assert entry["real_dice"]
    assert player.get(f"{campaign}/log").json() == {"entries": [entry], "next": None}


@pytest.mark.parametrize(
    ("asked", "code"),
    [
        ({"what": "Xyzzy"}, "nothing_to_roll"),
        ({"what": "s"}, "several_to_roll"),
        ({"what": "DX", "secret": True}, "only_gm_rolls_in_secret"),
        ({"what": "DX", "modifer": 1}, "mistyped"),
        ({"what": "D\0X"}, "mistyped"),
    ],
)
def test_a_roll_that_cant_be_made_says_why(player, bruna, campaign, asked, code):
    assert refusal_of(player.post(f"{bruna}/rolls", **asked)) == (422, code)
    assert player.get(f"{campaign}/log").json()["entries"] == []


def test_a_players_log_has_no_secret_roll_and_no_npcs_figures(table, gm, player, campaign):
    spy = CharacterFactory(owner=gm.user, campaign=table.campaign, npc=True, name="Spy")
    gm.post(f"characters/{spy.pk}/rolls", what="DX", dice=[3, 3, 3])
    gm.post(f"characters/{spy.pk}/rolls", what="IQ", dice=[3, 3, 3], secret=False)
    assert [x["secret"] for x in gm.get(f"{campaign}/log").json()["entries"]] == [False, True]
    (entry,) = player.get(f"{campaign}/log").json()["entries"]
    (line,) = entry["lines"]
    assert (line["level"], line["total"], line["dice"], line["arithmetic"]) == (None, None, [], "")


def test_the_logs_pages_hold_each_entry_once_while_it_grows(player, bruna, campaign):
    ids = [player.post(f"{bruna}/rolls", what="1d6").json()["id"] for _ in range(4)]
    first = player.get(f"{campaign}/log", limit=2).json()
    player.post(f"{bruna}/rolls", what="1d6")
    second = player.get(f"{campaign}/log", limit=2, before=first["next"]).json()
    assert [each["id"] for each in first["entries"] + second["entries"]] == ids[::-1]
    assert second["next"] is None


def test_long_runs_cut_a_page_short_and_the_next_goes_on_from_there(table, player, campaign):
    run = [Event("falls", "Bandit")] * 150
    ids = [log.write(user=None, to=table.campaign, events=run).pk for _ in range(3)][::-1]
    first = player.get(f"{campaign}/log").json()
    second = player.get(f"{campaign}/log", before=first["next"]).json()
    assert [[x["id"] for x in each["entries"]] for each in (first, second)] == [ids[:2], ids[2:]]

    newest = table.gm.get(table.url + "table/")
    older = table.gm.get(select(newest, "#roll-log [rel=next]")[0].attributes["href"])
    shown = [row.id for page in (newest, older) for row in select(page, "#log > li")]
    assert shown == [f"entry-{pk}" for pk in ids]
    assert not select(older, "#roll-log [rel=next], #poll")


def test_hp_and_fp_change_as_on_the_play_view(table, player, bruna):
    assert player.post(f"{bruna}/pools", change=-3).json() == {
        "pool": "hp",
        "current": 7,
        "maximum": 10,
    }
    assert player.post(f"{bruna}/pools", pool="fp", change=-1).json()["current"] == 9
    assert table.player.sheet.character.play.damage == {"hp": 3, "fp": 1}
    assert refusal_of(player.post(f"{bruna}/pools", change=4)) == (422, "above_maximum")
    assert refusal_of(player.post(f"{bruna}/pools", pool="st", change=-1)) == (422, "unknown_pool")


def test_a_sheet_lists_its_conditions(player, bruna):
    player.post(f"{bruna}/pools", change=-60)
    assert player.get(bruna).json()["effects"] == [{"name": "Dead", "seconds_left": None}]


def test_an_award_goes_to_the_living_or_to_those_named(table, gm, campaign):
    kit, dead = table.seat("Kit").record, table.seat("Old Tom")
    dead.post("pools/hp/level/", value=-50)
    awarded = gm.post(f"{campaign}/awards", points=3, money="16.20", reason="The mill").json()
    assert [(x["name"], x["unspent_points"], x["money"]) for x in awarded["characters"]] == [
        ("Bruna", 103, 16.2),
        ("Kit", 103, 16.2),
    ]
    only_kit = gm.post(f"{campaign}/awards", points=1, reason="r", characters=[kit.pk]).json()
    assert [x["unspent_points"] for x in only_kit["characters"]] == [104]


def test_a_bad_award_gives_nothing(table, gm, campaign):
    both = [table.player.record.pk, CharacterFactory().pk]
    url = f"{campaign}/awards"
    assert refusal_of(gm.post(url, points=1, reason="r", characters=both)) == (404, "not_found")
    assert refusal_of(gm.post(url, reason="r")) == (422, "nothing_to_award")
    assert gm.post(url, money=0.0049, reason="r").json()["message"].startswith("money: ")
    assert not Character.objects.filter(awards__isnull=False).exists()


def test_a_table_makes_a_supplement_and_then_updates_it(gm):
    assert gm.send_table(dry_run=True).json()["url"] is None
    assert not gm.user.supplements.exists()
    assert gm.send_table().json()["new"] == 1
    again = gm.send_table(WEAPONS.replace(b"1d6", b"1d8") + b"Flail,1d6,2 kg\n").json()
    assert (again["new"], again["changed"], again["same"]) == (1, 1, 0)
    assert again["url"].endswith(gm.user.supplements.get().get_absolute_url())


def test_a_table_never_goes_into_anothers_supplement(gm, player):
    gm.send_table()
    player.send_table()
    player.send_table(supplement="Core")
    assert Supplement.objects.filter(owner__isnull=False).count() == 3


def test_bad_rows_stop_an_import_unless_they_are_skipped(gm):
    table = WEAPONS + b"Flail,1d,,\nRake,3d0,1 kg\n"
    assert refusal_of(gm.send_table(table)) == (422, "table_has_errors")
    problems = gm.send_table(table, dry_run=True).json()["problems"]
    assert [(x["row"], x["column"]) for x in problems if x["severity"] == "error"] == [
        (4, "Damage")
    ]
    assert gm.send_table(table, skip_bad_rows=True).json()["failed"] == 1


def test_every_write_counts_once_by_its_key(table, gm, bruna, campaign):
    for send in (
        lambda: gm.post(f"{bruna}/pools", "a", change=-1),
        lambda: gm.post(f"{bruna}/rolls", "b", what="20d6"),
        lambda: gm.post(f"{campaign}/awards", "c", points=2, reason="r"),
        lambda: gm.send_table(key="d"),
    ):
        first, second = send(), send()
        assert (first.status_code, first.json()) == (200, second.json())
    sheet = table.player.sheet
    assert (sheet.character.play.damage, sheet.points.unspent) == ({"hp": 1}, 102)
    assert table.campaign.log.count() == 1


def test_a_key_is_for_one_request_of_one_user(gm, player, bruna):
    url = f"{bruna}/pools"
    assert refusal_of(player.post(url, "k", change=1)) == (422, "above_maximum")
    assert player.post(url, "k", change=-1).json()["current"] == 9
    assert refusal_of(player.post(url, "k", change=-2)) == (422, "key_reused")
    assert Bot(player.user).post(url, "k", change=-1).json()["current"] == 9
    assert gm.post(url, "k", change=-1).json()["current"] == 8
    assert gm.send_table(key="t").status_code == 200
    assert refusal_of(gm.send_table(WEAPONS.replace(b"6", b"8"), key="t")) == (422, "key_reused")


def test_a_repeat_whose_first_answer_was_never_stored_does_nothing(table, player, bruna):
    player.post(f"{bruna}/pools", "k", change=-1)
    Answer.objects.all().delete()
    assert refusal_of(player.post(f"{bruna}/pools", "k", change=-1)) == (409, "already_done")
    assert table.player.sheet.character.play.damage == {"hp": 1}


def test_an_error_is_in_the_callers_language(player, bruna):
    answer = player.client.post(
        f"/api/v1/{bruna}/pools", "{", "application/json", headers={"Accept-Language": "es"}
    )
    assert answer.json() == {"code": "not_json", "message": "El cuerpo de la petición no es JSON."}
