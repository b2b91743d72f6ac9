"""A wizard on a phone, and a GM on a laptop."""

import pytest
from playwright.sync_api import expect

from tests.browser.steps import press, scrolls_sideways, sign_up, start_campaign
from tests.browser.test_combat import field, pick, roll, start_fight, wait_for

pytestmark = pytest.mark.slow


def seat_a_wizard(gm, wizard):
    sign_up(wizard, start=start_campaign(gm))
    wizard.get_by_role("button", name="Join the campaign").click()
    wizard.get_by_role("link", name="Add a character").click()
    wizard.fill("#id_name", "Ilsa")
    wizard.check("#settings [value=magic]")
    wizard.get_by_role("radio", name="Fire Mage").check()
    wizard.click("#create")
    wizard.wait_for_selector("#sheet")
    wizard.goto(wizard.url.split("#")[0] + "play/")


def is_in_view_unscrolled(page, selector):
    page.evaluate("scrollTo(0, 0)")
    expect(page.locator(selector)).to_be_in_viewport(ratio=1)
    return not scrolls_sideways(page)


def test_a_wizard_casts_for_two_seconds_pays_and_hits(window):
    gm, wizard = window(), window(viewport={"width": 360, "height": 640}, has_touch=True)
    seat_a_wizard(gm, wizard)
    assert is_in_view_unscrolled(wizard, "#attribute-rolls")
    fp = int(wizard.locator("#pools-left b").last.text_content())
    start_fight(gm, wizard, speed="1", hp="30")

    pick(wizard, "cast")
    field(wizard, "spell").select_option(label="Furnace Bloom")
    expect(wizard.locator("#cost")).to_have_text("It costs 5 FP.")
    roll(wizard)

    wizard.goto("/rules/")
    wait_for(gm, "Bandit's turn")
    pick(gm, "do_nothing")
    roll(gm)
    expect(wizard).to_have_title("● Your move · Rules · Charsheet")
    press(wizard.locator("#calls a"))
    expect(wizard).to_have_title("● Your move · Encounter · Charsheet")
    expect(wizard.locator("#calls a")).to_be_hidden()
    roll(wizard, "8")
    expect(wizard).to_have_title("Encounter · Charsheet")
    expect(wizard.locator("#latest")).to_contain_text("Ilsa pays 5 FP")

    wait_for(gm, "Bandit's turn")
    pick(gm, "do_nothing")
    roll(gm)
    expect(wizard.locator("#go")).to_contain_text("Attack")
    expect(field(wizard, "weapon").locator(":checked")).to_contain_text("Furnace Bloom")
    expect(wizard.locator("#go .percent")).to_contain_text("%")
    assert is_in_view_unscrolled(wizard, "#go")
    roll(wizard)
    wait_for(gm, "lays out the area")
    roll(gm)
    wait_for(wizard, "Ilsa attacks Bandit")
    assert is_in_view_unscrolled(wizard, "#go")
    roll(wizard, "8")
    wait_for(gm, "Bandit defends")
    roll(gm, "15", ".defense")
    wait_for(wizard, "rolls damage")
    roll(wizard, "4 5")
    expect(gm.locator("#order li", has_text="Bandit").locator(".hp")).to_have_text("21/30")

    press(wizard.locator("#order").get_by_role("link", name="Ilsa"))
    expect(wizard.locator("#pools-left b").last).to_have_text(str(fp - 5))


def test_a_call_covers_neither_a_page_s_button_nor_its_end(window):
    gm, wizard = window(), window(viewport={"width": 360, "height": 640})
    seat_a_wizard(gm, wizard)
    catalogue = wizard.url.replace("play/", "catalogue/")
    start_fight(gm, wizard, speed="1", hp="30")
    wizard.goto(catalogue)
    call = wizard.locator("#calls a")
    expect(call).to_be_visible()
    is_clear = """(part) => {
        const text = new Range();
        text.selectNodeContents(document.querySelector(part));
        const call = document.querySelector("#calls a");
        return text.getBoundingClientRect().bottom <= call.getBoundingClientRect().top;
    }"""
    wizard.wait_for_function(is_clear, arg=".basket", timeout=15_000)
    wizard.evaluate("scrollTo(0, document.body.scrollHeight)")
    assert wizard.evaluate(is_clear, "body > footer")


def test_the_forecast_follows_the_creatures_as_they_are_added(window):
    gm = window()
    seat_a_wizard(gm, window())
    gm.get_by_role("link", name="Table", exact=True).click()
    gm.get_by_role("link", name="New encounter").click()
    expect(gm.locator("#if-added")).to_contain_text("one NPC")
    gm.locator("#creatures-found input").first.fill("1")
    expect(gm.locator("#if-added .wins")).to_be_in_viewport()
    gm.locator("dialog .primary").click()
    expect(gm.locator("#forecast .goes-down")).to_contain_text("Ilsa")

    gm.get_by_role("link", name="Quick NPC").click()
    for name, value in {"name": "Dragon", "dr": "30", "damage": "9d6"}.items():
        gm.fill(f"dialog [name={name}]", value)
    gm.locator("dialog .primary").click()
    expect(gm.locator("#forecast .wins")).to_have_text("0%")
