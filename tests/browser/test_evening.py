"""An evening's story, on a GM's laptop and a player's phone."""

import pytest
from playwright.sync_api import expect

from tests.browser.gm_review import review_five, submit_five
from tests.browser.steps import add, enter, open_tab, press, scrolls_sideways, start_campaign

pytestmark = pytest.mark.slow

LAPTOP = {"width": 1280, "height": 720}
NAMES = ("Ana", "Bruna")


def put_on(gm, who, effect):
    """Three taps."""
    press(gm.get_by_role("link", name="Effect", exact=True))
    gm.get_by_role("checkbox", name=who).check()
    press(gm.locator("#offered button", has_text=effect))
    expect(gm.locator("dialog")).to_be_hidden()


def let_pass(gm, button, time, foreseen):
    press(gm.get_by_role("link", name=button, exact=True))
    gm.get_by_label("Or another time").fill(time)
    expect(gm.locator("#forecast-of-time h3")).to_have_text(f"After {time}")
    expect(gm.locator("#outcomes")).to_contain_text(foreseen)
    press(gm.get_by_role("button", name=button, exact=True))
    expect(gm.locator("dialog")).to_be_hidden()


def test_a_buff_a_poison_a_potion_and_a_nights_rest(window):
    gm = window(viewport=LAPTOP)
    invitation, campaign = start_campaign(gm), gm.url
    ana, bruna = submit_five(window, invitation, campaign, names=NAMES)
    bruna.close()
    review_five(gm, names=NAMES)
    ana.reload()
    add(ana, "items", "Healing Potion")
    ana.goto(ana.url.partition("#")[0] + "play/")
    gm.goto(campaign + "table/")
    chips, friend = ana.locator("#chips .tag"), gm.locator(".party-card", has_text="Bruna")
    strength = ana.locator("#rolls a[href$='/roll/attributes/st/']")

    put_on(gm, "The party", "Strengthened")
    expect(chips).to_have_text(["Strengthened 1 min"])
    expect(strength).to_contain_text("12")
    expect(ana.locator("#level-pool-hp")).to_have_value("10")
    assert not scrolls_sideways(ana)
    let_pass(gm, "Pass time", "1 min", "Ended: Strengthened")
    expect(chips).to_have_count(0)
    expect(strength).to_contain_text("10")

    put_on(gm, "Bruna", "Poisoned")
    let_pass(gm, "Pass time", "25 min", "Current HP 10 → 8")
    expect(friend.locator(".ailments")).to_have_text("Poisoned 35 min")
    let_pass(gm, "Pass time", "1 h", "Current HP 8 → 4")

    open_tab(ana, "items")
    press(ana.get_by_role("link", name="Use", exact=True))
    ana.get_by_label("On whom").select_option(label="Bruna")
    enter(ana.get_by_label("Real dice for 1d6"), "5")
    expect(ana.locator("#result")).to_contain_text("Bruna regains 5 HP")
    expect(friend.get_by_role("textbox", name="HP: Bruna")).to_have_value("9")
    ana.keyboard.press("Escape")

    open_tab(ana, "health")
    enter(ana.locator("#level-pool-fp"), "3")
    expect(gm.get_by_role("textbox", name="FP: Ana")).to_have_value("3")
    let_pass(gm, "Rest", "8 h", "Current FP 3 → 10")
    expect(ana.locator("#level-pool-fp")).to_have_value("10")
    expect(gm.locator("#log > li").first.locator(".event")).to_have_text(
        ["8 h of rest: Ana, Bruna"]
    )
    assert gm.evaluate("document.documentElement.scrollHeight <= innerHeight")
