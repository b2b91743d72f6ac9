"""Nobody is called for a character that has gone, or by a call of their own."""

from tests.factories import CharacterFactory
from tests.pages import select
from tests.party.test_retiring import post
from tests.play.test_challenges import challenge
from tests.play.test_roll_calls import ask, calls, results


def test_an_open_page_stops_calling_a_character_that_is_taken_out(table):
    ask(table)
    seen = select(calls(table.player), "[data-seen]")[0].attributes["data-seen"]
    post(table, "withdraw")
    again = table.player.client.get(f"/calls/{table.player.record.owner_id}/", {"seen": seen})
    assert (again.status_code, select(again, ".called")) == (200, [])


def test_a_challenge_waits_only_while_neither_side_is_retired(table):
    ines = table.seat("Inés")
    challenge(table, ines.record.pk)
    post(table, "retire")
    assert not select(calls(ines), ".calling")
    post(table, "bring-back")
    assert select(calls(ines), ".calling")
    table.gm.post(f"{table.url}characters/{ines.record.pk}/retire/", {"request_key": ""})
    assert not select(calls(ines), ".calling")


def test_the_gm_who_asks_is_not_called_for_a_character_of_their_own(table):
    gm = table.gm_member.user
    CharacterFactory(owner=gm, campaign=table.campaign, name="Kit")
    ask(table)
    assert not select(table.gm.get(f"/calls/{gm.pk}/"), ".called")
    assert results(table) == ["Bruna Waiting… Roll", "Kit Waiting… Roll"]
