"""A player on a phone rolls something untrained, and drinks a potion."""

import pytest
from playwright.sync_api import expect

from tests.browser.steps import add, enter, open_tab, press, scrolls_sideways

pytestmark = pytest.mark.slow


def test_a_skill_is_found_and_a_potion_is_drunk_and_taken_back(page):
    add(page, "items", "Healing Potion")
    home = page.url.split("#")[0]
    page.set_viewport_size({"width": 360, "height": 640})
    page.goto(home + "play/")

    box = page.locator("#roll-anything input")
    enter(box, "stealth")
    expect(page.locator("#dialog-title")).to_have_text("Stealth")
    expect(page.locator("#dialog .odds b")).to_have_text("5")
    page.keyboard.press("Escape")

    open_tab(page, "health")
    enter(page.get_by_label("Current HP", exact=True), "3")
    hp = page.locator("#pools-left b").first
    expect(hp).to_have_text("3")
    open_tab(page, "items")
    press(page.get_by_role("link", name="Use", exact=True))
    page.fill("[name=roll-amount_dice]", "4")
    press(page.locator("#dialog button.primary"))
    expect(page.locator("#result")).to_contain_text("regains 4 HP")
    expect(hp).to_have_text("7")
    press(page.locator("#undo-roll button"))
    expect(hp).to_have_text("3")
    expect(page.locator("#dialog")).to_be_hidden()
    assert not scrolls_sideways(page)
