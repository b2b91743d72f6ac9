"""The builder, with no mouse."""

import pytest
from playwright.sync_api import expect

from tests.browser.steps import add, press

pytestmark = pytest.mark.slow


def test_a_skip_link_leads_to_each_card(page):
    cards = page.locator("#sheet-body .card").all()
    assert len(cards) > 5
    for presses, card in enumerate(cards, 1):
        page.locator(".skip").first.focus()
        for _ in range(presses):
            page.keyboard.press("Tab")
        page.keyboard.press("Enter")
        expect(card).to_be_focused()


def test_the_focus_stays_near_what_a_dialog_saved_or_removed(page):
    acting, knife = (add(page, "skills", name).locator(".label") for name in ("Acting", "Knife"))
    press(acting)
    page.locator("#exact-points").fill("4")
    page.keyboard.press("Enter")
    expect(acting).to_be_focused()

    press(acting)
    press(page.locator("dialog").get_by_role("button", name="Remove"))
    expect(knife).to_be_focused()

    page.click("#sheet-menu summary")
    press(page.get_by_role("link", name="Body and custom attributes"))
    press(page.locator("dialog").get_by_role("button", name="Save"))
    expect(page.locator("#sheet-menu summary")).to_be_focused()
