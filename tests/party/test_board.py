from django.db import connection
from django.test.utils import CaptureQueriesContext

from tests.pages import HTMX, select, texts


def board(table, **query):
    return table.gm.get(table.url + "board/", query)


def poll(client, page):
    return client.get(select(page, "#poll")[0].attributes["hx-get"], headers=HTMX)


def test_the_matrix_marks_the_best_and_dims_the_untrained(table):
    table.player.add("skills", "stealth")
    table.seat("Inés").post("attributes/dx/level/", value="12")
    page = board(table, q="SIGILO")
    assert texts(page, "#matrix :is(th, td)") == ["Stealth", "9 ★", "7"]
    assert texts(page, "#matrix .untrained") == ["7"]
    assert texts(board(table, q="natacion"), "#matrix :is(th, td)") == ["Swimming", "6 ★", "6 ★"]


def test_a_column_shows_attacks_and_disadvantages(table):
    table.player.add("traits", "curious")
    table.player.post(f"attacks/{table.player.add('items', 'service-pistol')}-0/fire/", rounds="2")
    page = board(table)
    assert texts(page, "#board-attacks td") == [
        "Service Pistol 6 1d6 Ammunition 13/15 + 0 · Integrity 12/12"
    ]
    assert texts(page, "#board-disadvantages td") == ["Curious (12)"]


def test_polls_get_nothing_until_something_changes(table):
    party, sheet = board(table), table.player.get()
    assert (poll(table.gm, party).status_code, poll(table.player.client, sheet).status_code) == (
        204,
        204,
    )
    table.send("settings/", starting_points="150")
    assert texts(poll(table.gm, party), "#board-points b") == ["150"]
    assert texts(poll(table.player.client, sheet), "#unspent") == ["150"]


def test_queries_do_not_grow_with_the_party(table):
    def queries():
        with CaptureQueriesContext(connection) as captured:
            board(table)
        return len(captured)

    table.approve()
    for_one = queries()
    for name in "ABCDE":
        table.player = table.seat(name)
        for section, key in (("skills", "stealth"), ("traits", "greed"), ("items", "mace")):
            table.player.add(section, key)
        table.approve()
    assert queries() == for_one
