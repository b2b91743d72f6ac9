"""The campaigns that the home page leads with."""

import pytest

from tests.pages import select, texts


@pytest.mark.parametrize("path", ["/", "/campaigns/"])
def test_a_gm_finds_the_campaign_and_who_waits_in_it(table, path):
    table.player.post("submit/")
    page = table.gm.get(path)
    assert texts(page, ".campaign-card h2 a") == [table.campaign.name]
    (link,) = select(page, "#waiting a")
    assert link.attributes["href"] == table.player.url + "review/"
    assert not select(page, "header .campaign-card")
