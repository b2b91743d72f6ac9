"""The New encounter page, opened by its own address."""

import re

import pytest
from playwright.sync_api import expect

from tests.browser.steps import enter, press, scrolls_sideways
from tests.browser.test_spells import seat_a_wizard

pytestmark = pytest.mark.slow


def test_a_gm_searches_and_takes_the_number_that_makes_it_deadly(window):
    gm, asked = window(width=360), []
    seat_a_wizard(gm, window())
    gm.on("request", lambda request: asked.append(request.url))
    gm.goto(gm.url + "encounters/new/")
    enter(gm.locator("#id_q"), "wolf")
    expect(gm.locator("#creatures-found b")).to_have_text(["Wolf"])
    gm.locator("#creatures-found input").fill("9")
    press(gm.locator("#numbers button", has_text="Deadly"))
    expect(gm.locator("#creatures-found input")).not_to_have_value("9")
    expect(gm.locator(".difficulty")).to_have_text("Deadly")
    assert not scrolls_sideways(gm)
    assert [url for url in asked if re.search(r"creature_[\w-]+=(&|$)", url)] == []
    press(gm.get_by_role("button", name="Save"))
    expect(gm.locator("#forecast .difficulty")).to_have_text("Deadly")
