"""Best buys, from the points to a purchase."""

import pytest
from playwright.sync_api import expect

from tests.browser.steps import add, press, scrolls_sideways

pytestmark = pytest.mark.slow


def test_a_best_buy_is_bought_on_a_phone_and_reaches_the_sheet(page):
    page.set_viewport_size({"width": 360, "height": 800})
    add(page, "skills", "Stealth")
    press(page.locator("#points"))
    press(page.locator("#best-buys"))
    press(page.locator("#affordable button").first)
    expect(page.locator("#affordable b").first).to_have_text("Stealth 10 → 11")
    expect(page.locator("#points")).to_contain_text("98")
    assert not scrolls_sideways(page)
