"""The GM on a laptop, and the players on phones."""

import pytest
from playwright.sync_api import expect

from tests.browser.gm_review import review_five, submit_five
from tests.browser.steps import enter, post, press, scrolls_sideways, start_campaign

pytestmark = pytest.mark.slow

LAPTOP = {"width": 1280, "height": 720}


def test_a_review_of_five_and_a_called_roll(window):
    gm = window(viewport=LAPTOP)
    invitation, campaign = start_campaign(gm), gm.url
    ana, bruna, ciro, _, elio = submit_five(window, invitation, campaign)
    review_five(gm)
    bruna.goto(campaign)
    ciro.goto(ciro.url + "play/")
    gm.goto(campaign)
    gm.get_by_role("link", name="Table", exact=True).click()
    gm.fill("#notes", "The ferryman lies")

    press(gm.get_by_role("link", name="Ask for a roll"))
    gm.get_by_label("Everyone rolls").select_option(label="Will")
    gm.get_by_label("Modifier").fill("-2")
    expect(gm.locator("dialog .odds b")).to_have_text(["8"] * 5)
    gm.get_by_role("checkbox", name="Elio").uncheck()
    press(gm.get_by_role("button", name="Ask", exact=True))
    expect(gm.locator("dialog")).to_be_hidden()
    gathered = gm.locator(".roll-call .dice")

    expect(bruna.locator(".called b")).to_have_text("Will -2")
    assert not scrolls_sideways(bruna)
    bruna.locator(".called button").click()
    expect(bruna.locator("#result")).to_contain_text("against 8")
    expect(bruna.locator(".called")).to_have_count(0)
    expect(gathered).to_have_count(1)

    ana.locator(".called").get_by_role("link", name="Real dice").click()
    enter(ana.locator("dialog").get_by_label("Real dice"), "1 2 3")
    expect(gm.locator(".roll-call li", has_text="Ana")).to_contain_text("Success +2")

    expect(ciro.locator(".called")).to_be_visible()
    press(gm.get_by_label("Roll: Ciro"))
    expect(gathered).to_have_count(3)
    expect(ciro.locator(".called")).to_have_count(0)
    expect(gm.locator(".roll-call small")).to_have_text(["Waiting…"])
    expect(elio.locator(".called")).to_have_count(0)

    for _ in range(3):
        gm.get_by_label("Lower HP: Ciro").click()
    expect(ciro.locator("#level-pool-hp")).to_have_value("7")
    assert gm.evaluate("document.documentElement.scrollHeight <= innerHeight")
    gm.reload()
    expect(gm.locator("#notes")).to_have_value("The ferryman lies")


def test_a_live_page_keeps_typing_and_tells_of_a_removal(window):
    gm = window()
    invitation, campaign = start_campaign(gm), gm.url
    (bruna,) = submit_five(window, invitation, campaign, names=["Bruna"])
    review_five(gm, names=["Bruna"])
    post(gm, campaign + "award/", reason="Loot", money="100", to_stash="on")
    bruna.goto(campaign + "stash/")
    amount = bruna.locator("#how-much")
    amount.fill("500")
    amount.blur()
    post(gm, campaign + "award/", reason="More loot", money="20", to_stash="on")
    expect(bruna.locator("#stash-money")).to_have_text("$120")
    expect(amount).to_have_value("500")

    press(bruna.get_by_role("button", name="Take"))
    expect(bruna.locator(".refusal")).to_be_visible()
    expect(amount).to_have_value("500")
    amount.fill("50")
    press(bruna.get_by_role("button", name="Take"))
    expect(bruna.locator("#stash-money")).to_have_text("$70")
    expect(amount).to_have_value("")

    gm.goto(campaign + "settings/")
    press(gm.locator("#members").get_by_role("link", name="Remove"))
    press(gm.locator("dialog").get_by_role("button", name="Remove"))
    expect(bruna.locator("#closed")).to_contain_text("You were removed from the campaign")
