"""A retired character's proposals wait for it to come back."""

from tests.pages import select
from tests.party.test_retiring import post


def test_a_proposal_leaves_the_queue_with_its_character_and_returns_with_it(table):
    table.approve()
    table.player.edit("define/traits/", name="Wings", cost="5")
    post(table, "retire")
    assert not select(table.gm.get("/"), "#waiting")
    post(table, "bring-back")
    assert select(table.gm.get("/"), "#waiting [name=accept]")
