"""The journal, with the GM on a laptop and a player on a phone."""

import pytest
from playwright.sync_api import expect

from tests.browser.steps import new_user, post, press, scrolls_sideways, start_campaign
from tests.formats.test_portraits import picture

pytestmark = pytest.mark.slow


def test_a_revealed_map_calls_a_phone_on_any_page(window):
    gm, phone = window(), window(360)
    invitation = start_campaign(gm)
    new_user(phone)
    journal = post(phone, invitation) + "journal/"
    phone.goto("/")

    gm.goto(journal)
    gm.get_by_role("link", name="New entry").click()
    gm.get_by_label("Title").fill("The salt mine " + "m" * 35)
    gm.get_by_label("Text", exact=True).fill("## Level one\n\nMind the **shaft**.")
    image = {"name": "map.png", "mimeType": "image/png", "buffer": picture((1600, 900))}
    gm.get_by_label("Picture").set_input_files(image)
    press(gm.get_by_role("button", name="Save hidden"))
    expect(gm.locator("article")).to_contain_text("Hidden from players")
    press(gm.get_by_role("button", name="Reveal to the party"))
    expect(gm.locator("article")).to_contain_text("Revealed to the party")

    phone.get_by_role("link", name="New in the journal").click()
    expect(phone.locator("article strong")).to_have_text("shaft")
    expect(phone.locator("article img")).to_have_js_property("naturalWidth", 1600)
    assert not scrolls_sideways(phone)

    # What the player is typing outlives a refresh of the journal behind it.
    press(phone.get_by_role("link", name="New entry"))
    phone.get_by_label("Title").fill("Our plan")
    press(gm.get_by_role("link", name="Choose who sees it"))
    gm.get_by_label("The whole party").uncheck()
    press(gm.get_by_role("button", name="Save", exact=True))
    expect(phone.locator("article")).to_have_count(0)
    press(phone.get_by_role("button", name="Save", exact=True))
    expect(gm.locator("article header h2").first).to_have_text("Our plan")
