import pytest

from charsheet.play.models import Challenge
from tests.pages import HTMX, select, shown, texts
from tests.play.fights import EncounterPage, npc, send
from tests.play.test_rolls import at_the_table, log_of
from tests.rules.fights import fighter


@pytest.fixture
def rival(table):
    return table.seat("Inés")


def challenge(table, who, dice="8"):
    choices = {"second_who": who, "second_note": "Arm wrestling", "first_dice": dice}
    return at_the_table(table, "contest/", table.player.client, **choices)


def answer(client, **changes):
    page = client.get(Challenge.objects.get().get_absolute_url(), headers=HTMX)
    return send(client, page, "form.stack", **changes)


def calls(builder_or_member, client=None, **query):
    user = getattr(builder_or_member, "user", None) or builder_or_member.record.owner
    return (client or builder_or_member.client).get(f"/calls/{user.pk}/", query)


def test_a_player_challenges_a_sheet_that_they_cannot_see(table, rival):
    dialog = table.player.client.get(table.url + "contest/", headers=HTMX)
    assert texts(dialog, "#side-2 option") == ["Bruna", "Inés", "An NPC: ask the GM"]
    assert not select(dialog, "#side-2 .odds")
    challenge(table, rival.record.pk)
    assert log_of(table, table.gm) == ["Bruna challenges Inés to a Quick Contest"]
    assert shown(calls(rival), "a") == "Quick Contest: Bruna →"
    assert "Bruna beats Inés" in shown(answer(rival.client, second_dice="9"), "#result")
    assert log_of(table, table.player.client)[2] == "Bruna beats Inés"
    assert not select(calls(rival), "a")


def test_the_gm_answers_for_an_npc_whose_figures_stay_hidden(table):
    npc(table, fighter(st=7))
    challenge(table, "npc")
    assert select(calls(table.gm_member, table.gm), "a")
    answer(table.gm, second_dice="9")
    assert log_of(table, table.player.client)[1:3] == [
        "Bandit rolls ST Success",
        "Bandit beats Bruna",
    ]


def test_a_contest_answered_in_secret_tells_its_challenger_only_that(table):
    npc(table, fighter(st=7))
    challenge(table, "npc")
    answer(table.gm, secret="on")
    assert log_of(table, table.player.client) == [
        "The challenge of Bruna is answered in secret: the GM knows who won",
        "Bruna asks the GM for a Quick Contest",
    ]


def test_a_challenge_is_sent_once_and_answered_once(table, rival):
    challenge(table, rival.record.pk)
    assert "still waiting" in shown(challenge(table, rival.record.pk, dice="3"), ".refusal")
    url = Challenge.objects.get().get_absolute_url()
    opened = [(each, each.get(url, headers=HTMX)) for each in (rival.client, table.gm)]
    codes = [send(client, page, "form.stack").status_code for client, page in opened]
    assert (codes, len(log_of(table, table.gm))) == ([200, 422], 4)


def test_a_challenger_may_call_it_off_but_not_answer_it(table, rival):
    challenge(table, rival.record.pk)
    url, client = Challenge.objects.get().get_absolute_url(), table.player.client
    assert client.get(url).status_code == 404
    client.post(f"{url}call-off/")
    assert log_of(table, rival.client)[0] == "The challenge of Bruna is called off"


def test_a_fight_calls_the_player_that_it_waits_for(table, rival):
    fight = EncounterPage(table, table.player, rival, begin=False)
    (seen,) = (each.attributes["data-seen"] for each in select(calls(rival), "[data-seen]"))
    table.player.post("notes/", notes="An edit is no news.")
    assert calls(rival, seen=seen).status_code == 204
    fight.press("begin/")
    assert shown(calls(table.player), "a") == "The fight is waiting for you: Ambush →"
    assert texts(calls(rival, seen=seen), "[data-fighting]") == [""]
    fight.act(maneuver="do_nothing")
    assert (bool(select(calls(table.player), "a")), bool(select(calls(rival), "a"))) == (
        False,
        True,
    )
    table.gm.post(f"{fight.url}end/")
    assert not select(calls(rival), "a, [data-fighting]")
