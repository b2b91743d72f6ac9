"""A GM and two players: shopping, a fight, its loot, and a gift."""

import pytest
from playwright.sync_api import expect

from tests.browser.steps import (
    add,
    add_character,
    enter,
    open_settings,
    open_tab,
    past_the_checklist,
    press,
    scrolls_sideways,
    sign_up,
    start_campaign,
)
from tests.browser.test_combat import roll, wait_for

pytestmark = pytest.mark.slow


def sit_down(gm, player, invitation, name, *gear):
    sign_up(player, start=invitation)
    player.get_by_role("button", name="Join the campaign").click()
    add_character(player, name)
    for each in gear:
        add(player, "items", each)
    past_the_checklist(player, "#submit")
    gm.goto(player.url.partition("#")[0] + "review/")
    gm.get_by_role("button", name="Approve").click()
    expect(player.locator(".review-state")).to_have_text("Approved")
    return player.url.partition("#")[0]


def test_from_the_shop_to_the_last_potion(window):
    gm, bruna, kit = window(), window(width=360, has_touch=True), window()
    invitation, campaign = start_campaign(gm), gm.url
    open_settings(gm)
    with gm.expect_navigation():
        enter(gm.get_by_label("Starting money"), "300")
    brunas, kits = (
        sit_down(gm, bruna, invitation, "Bruna", "Longbow"),
        sit_down(gm, kit, invitation, "Kit"),
    )

    before = int(bruna.locator("#money").input_value())
    add(bruna, "items", "Arrows")
    expect(bruna.locator("#money")).to_have_value(str(before - 20))
    enter(bruna.locator("#pick-items input"), "Broadsword")
    expect(bruna.locator("#items .refusal")).to_contain_text("That takes $400")
    expect(bruna.locator(".review-state")).to_have_text("Approved")

    gm.goto(campaign + "table/")
    gm.get_by_role("link", name="New encounter").click()
    gm.get_by_label("Search").fill("cultist")
    gm.get_by_label("Hedge Cultist").fill("1")
    gm.locator("dialog .primary").click()
    gm.click("#begin")
    gm.get_by_label("More: Bruna").click()
    gm.locator(".menu[open]").get_by_role("button", name="Give the turn").click()
    bruna.goto(gm.url)
    bruna.get_by_label("Hedge Cultist").check()
    roll(bruna, "3")
    wait_for(bruna, "Bruna rolls damage")
    roll(bruna, "8")
    gm.get_by_role("link", name="Hedge Cultist").click()
    enter(gm.locator("#at-pool-hp [name=value]"), "-50")
    expect(gm.locator("main")).to_contain_text("Dead")
    gm.goto(bruna.url)
    gm.click("#encounter-menu summary")
    gm.click("#end-fight")

    kit.get_by_role("link", name="Stash").last.click()
    bruna.get_by_role("link", name="Stash").last.click()
    press(gm.locator("#loot"))
    gm.get_by_label("Writing Kit").uncheck()
    gm.get_by_role("button", name="Put into the stash").click()
    expect(kit.locator(".stashed .label")).to_have_text(["Dagger", "Healing Potion"])
    assert not scrolls_sideways(bruna)
    press(bruna.get_by_label("Take: Healing Potion"))
    expect(kit.locator(".stashed .label")).to_have_text(["Dagger"])
    press(kit.locator("#split"))
    expect(bruna.locator("#stash-money")).to_have_text("$0")

    kit.goto(kits)
    expect(kit.locator("#money")).to_have_value("315")
    bruna.goto(brunas)
    open_tab(bruna, "items")
    potion = bruna.locator("#items li", has_text="Healing Potion")
    potion.locator("summary").click()
    potion.get_by_role("link", name="Give").click()
    bruna.locator("dialog").get_by_label("Kit").check()
    bruna.locator("dialog").get_by_role("button", name="Give").click()
    expect(potion).to_have_count(0)

    potion = kit.locator("#items li", has_text="Healing Potion")
    potion.locator("summary").click()
    press(potion.get_by_role("link", name="Use", exact=True))
    kit.get_by_label("On whom").select_option("")
    press(kit.locator("dialog").get_by_role("button", name="Use"))
    expect(potion).to_have_count(0)
    expect(kit.locator(".review-state")).to_have_text("Approved")
