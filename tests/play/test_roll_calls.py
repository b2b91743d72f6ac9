"""A GM asks for a roll, and the players make it."""

from charsheet.play.models import CalledRoll, LogEntry, RollCall
from tests.pages import HTMX, form_values, select, shown, texts


def ask(table, without=(), **choices):
    url, chosen = table.url + "roll-calls/new/", {f"roll-{k}": v for k, v in choices.items()}
    values = form_values(table.gm.get(url)) | chosen
    for builder in without:
        del values[f"roll-with_{builder.record.pk}"]
    return table.gm.post(url, values)


def calls(builder):
    return builder.client.get(f"/calls/{builder.record.owner_id}/")


def tap(builder, **values):
    url = CalledRoll.objects.filter(character=builder.record).latest("pk").get_absolute_url()
    return builder.client.post(url, {"roll-sent": "", **values}, headers=HTMX)


def results(table, client=None):
    return texts((client or table.gm).get(table.url + "table/"), ".roll-call li")


def test_only_those_asked_are_called_and_their_results_gather(table):
    ines, kit = table.seat("Inés"), table.seat("Kit")
    ask(table, without=[kit], modifier="-2")
    assert shown(calls(ines), ".called button") == "The GM asks Inés to roll Per -2"
    assert not select(calls(kit), ".called")
    assert "9 against 8" in shown(tap(ines, **{"roll-dice": "2 3 4"}), "#result")
    assert results(table) == ["Bruna Waiting… Roll", "Inés 4 3 2 Failure -1"]
    assert not select(calls(ines), ".called")


def test_the_gm_rolls_for_the_slow_and_nobody_rolls_twice(table):
    ines = table.seat("Inés")
    ask(table)
    tap(ines)
    table.gm.post(RollCall.objects.get().get_absolute_url())
    assert "already made" in tap(table.player).text
    assert sorted(each.events[0]["who"] for each in LogEntry.objects.all()) == ["Bruna", "Inés"]


def test_a_player_rolls_only_their_own(table):
    ines = table.seat("Inés")
    ask(table)
    url = RollCall.objects.get().get_absolute_url()
    assert ines.client.post(url, {"character": table.player.record.pk}).status_code == 404
    ines.client.post(url)
    assert [each.events[0]["who"] for each in LogEntry.objects.all()] == ["Inés"]


def test_a_skill_that_nobody_has_is_rolled_at_its_default(table):
    page = table.gm.get(table.url + "roll-calls/new/", {"roll-find": "swimming"})
    ask(table, find="swimming", what=form_values(page)["roll-what"])
    assert "against 6" in shown(tap(table.player), "#result")


def test_a_secret_roll_is_kept_from_its_roller(table):
    ask(table, secret="on")
    answer = tap(table.player, **{"roll-dice": "1 1 1"})
    assert shown(answer, "#result") == "Rolled. Only the GM sees how it went."
    assert results(table, table.player.client) == ["Bruna Rolled in secret"]
    assert not results(table, table.seat("Inés").client)
    entry = LogEntry.objects.get()
    assert (entry.secret, entry.real_dice, entry.author) == (True, False, table.gm_member.user)


def test_a_closed_call_stops_calling(table):
    ask(table)
    url = CalledRoll.objects.get().get_absolute_url()
    table.gm.post(RollCall.objects.get().get_absolute_url() + "close/")
    assert not select(calls(table.player), ".called")
    assert "no longer asking" in table.player.client.post(url, {"roll-sent": ""}).text


def test_complete_calls_give_way_and_waiting_ones_are_limited(table):
    ask(table)
    tap(table.player)
    assert [ask(table).status_code for _ in range(6)] == [302] * 5 + [422]
    assert (RollCall.objects.count(), LogEntry.objects.count()) == (5, 1)
