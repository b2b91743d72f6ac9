"""From a GM's QR code to a first roll, and a friend who watches."""

import pytest
from playwright.sync_api import expect

from tests.browser.steps import add, enter, post, press, scrolls_sideways, start_campaign

pytestmark = pytest.mark.slow


def choose_in_menu(page, name):
    page.click("#sheet-menu summary")
    press(page.get_by_role("link", name=name))


def test_a_guest_rolls_a_pregens_skill_in_four_taps_and_a_name(window):
    gm, guest = window(), window(width=360, has_touch=True)
    invitation = start_campaign(gm)
    gm.goto(post(gm, gm.url + "npcs/add/", name="Ulf", starting_points="100"))
    add(gm, "skills", "Stealth")
    choose_in_menu(gm, "Offer as a pregen")
    gm.get_by_label("Pitch").fill("Quiet, and owed money.")
    press(gm.get_by_role("button", name="Offer it"))
    expect(gm.locator("#offers")).to_contain_text("Ulf")

    guest.goto(invitation)
    expect(guest.get_by_label("Your name")).to_be_focused()
    guest.keyboard.type("Ana")
    taps = [
        guest.get_by_role("button", name="Join as a guest"),
        guest.locator(".offer", has_text="owed money").get_by_role("button", name="Play Ulf"),
        guest.locator("#skill-rolls a", has_text="Stealth"),
        guest.locator("dialog").get_by_role("button", name="Roll", exact=True),
    ]
    for target in taps:
        expect(target).to_be_in_viewport()
        guest.wait_for_load_state()
        assert not scrolls_sideways(guest)
        press(target)
    expect(guest.locator("#result")).to_contain_text("Stealth")
    expect(gm.locator("#party")).to_contain_text("Ana")
    expect(gm.locator("#offers")).to_have_count(0)


def test_a_share_link_is_live_until_it_is_ended(page, window):
    friend = window(width=360)
    choose_in_menu(page, "Share a link")
    press(page.get_by_role("button", name="Make a link"))
    friend.goto(page.locator("#link").input_value())
    expect(friend.locator("h1")).to_have_text("Bruna")
    assert not scrolls_sideways(friend)

    page.keyboard.press("Escape")
    enter(page.locator("#name"), "Berta")
    expect(friend.locator("h1")).to_have_text("Berta")
    choose_in_menu(page, "Share a link")
    press(page.get_by_role("button", name="End the link"))
    expect(friend.locator("h1")).to_have_text("This link no longer works")
