"""A GM on a laptop and a player on a phone, with real dice typed in."""

import re

import pytest
from playwright.sync_api import expect

from tests.browser.steps import (
    add,
    add_character,
    enter,
    open_settings,
    press,
    scrolls_sideways,
    sign_up,
    start_campaign,
)
from tests.servers import serving

pytestmark = pytest.mark.slow


def sit_down(gm, player, *gear):
    invitation = start_campaign(gm)
    open_settings(gm)
    gm.get_by_label("reach advantage").check()
    with gm.expect_navigation():
        gm.locator("#change-settings .primary").click()
    sign_up(player, start=invitation)
    player.get_by_role("button", name="Join the campaign").click()
    add_character(player, "Bruna")
    enter(player.locator("#level-dx"), "14")
    for name in gear:
        add(player, "items", name)
    player.click("#play-link")


def start_fight(gm, player, **npc):
    gm.get_by_role("link", name="Table", exact=True).click()
    gm.get_by_role("link", name="New encounter").click()
    gm.locator("dialog .primary").click()
    gm.get_by_role("link", name="Quick NPC").click()
    for name, value in {"name": "Bandit", **npc}.items():
        gm.fill(f"dialog [name={name}]", value)
    gm.locator("dialog .primary").click()
    expect(gm.locator("#order")).to_contain_text("Bandit")
    switch_on(gm, "#take-over")
    press(gm.locator("#begin"))
    player.click("#back-to-the-fight")


def switch_on(page, selector):
    press(page.locator(selector))
    expect(page.locator(selector)).to_be_checked()


def field(page, name):
    return page.locator(f"#panel [name$='-{name}']")


def pick(page, maneuver):
    page.wait_for_selector("#tap-cover", state="hidden")
    page.check(f"#panel [name$='-maneuver'][value={maneuver}]")


def roll(page, dice="", button="#go"):
    """Waits for the fight to move on."""
    moment = page.locator(f"#{page.locator('.moment').get_attribute('id')}")
    if dice:
        field(page, "dice").fill(dice)
    press(page.locator(button).first)
    expect(moment).to_have_count(0)


def wait_for(page, words):
    expect(page.locator(".moment")).to_contain_text(words)


@pytest.fixture
def gm(window):
    return window()


@pytest.fixture
def player(window):
    return window(width=360, has_touch=True)


def test_a_long_spear_against_a_dagger(gm, player):
    sit_down(gm, player, "Long Spear")
    start_fight(gm, player, weapon="Dagger", length="0,3", speed="7", skill="12")

    expect(gm.locator("#preview")).to_contain_text("Dagger 12, ▽ Shorter reach")
    expect(gm.locator("#go .percent")).to_have_text("51.2%")
    roll(gm, "1 3 4 4")
    wait_for(player, "Bruna defends against Bandit")
    assert not scrolls_sideways(player)
    roll(player, "2 2 2", ".defense:has-text('Parry')")

    expect(player.locator("#preview small")).to_have_text("Long Spear 9")
    assert not scrolls_sideways(player)
    roll(player, "8")
    wait_for(gm, "Bandit defends against Bruna")
    roll(gm, "15", ".defense:has-text('Dodge')")
    wait_for(player, "Bruna rolls damage")
    roll(player, "4")
    expect(gm.locator("#log")).to_contain_text("1d8 → 4, DR 0: 4 damage")
    expect(gm.locator("#order li", has_text="Bandit").locator(".hp")).to_have_text("6/10")
    expect(player.locator("#order li", has_text="Bandit").locator(".hp")).to_have_count(0)

    wait_for(gm, "Round 2")
    expect(gm.locator("#preview small")).to_have_text("Dagger 12")
    roll(gm, "16")
    expect(player.locator("#preview small")).to_have_text("Long Spear 9, ▽ Too close")


def test_a_firefight_with_a_sweep_an_empty_magazine_and_a_reload(gm, player):
    sit_down(gm, player, "Submachine Gun", "9 mm rounds")
    start_fight(gm, player, count="3", speed="1", weapon="Pistol", max_range="50")

    player.get_by_label("Bandit 1").check()
    field(player, "rounds_0").fill("3")
    field(player, "target_1").select_option(label="Bandit 2")
    field(player, "rounds_1").fill("2")
    field(player, "target_2").select_option(label="Bandit 3")
    expect(player.locator("#preview")).to_contain_text("Then Bandit 3: 10, 2▽")
    assert not scrolls_sideways(player)
    roll(player, "9")
    wait_for(gm, "Bandit 1 defends")
    roll(gm, button="#take-the-hit")
    wait_for(player, "rolls damage")
    roll(player, "2")
    expect(gm.locator("#log")).to_contain_text("→ 2, +2 burst, DR 0: 4 damage")
    roll(player, "6 6 5 1")
    roll(player, "6 6 5 1 1")

    def let_the_bandits_pass():
        for _ in range(3):
            expect(gm.locator("#whose-turn")).to_contain_text("Bandit")
            pick(gm, "do_nothing")
            roll(gm)
        wait_for(player, "Bruna's turn")

    let_the_bandits_pass()
    expect(field(player, "weapon")).to_contain_text("24/30")
    pick(player, "all_out_attack")
    field(player, "option").select_option("suppression")
    expect(player.locator("#preview")).to_contain_text("▽▽▽ Suppression fire")
    roll(player, "16")
    expect(player.locator("#latest")).to_contain_text("Bruna has emptied Submachine Gun")

    let_the_bandits_pass()
    expect(player.locator("#obstacle")).to_have_text("The magazine is empty. Reload first.")
    roll(player, button=".reload")
    expect(field(player, "weapon")).to_contain_text("20/30")
    roll(player, "16")
    player.locator("#order").get_by_role("link", name="Bruna").click()
    expect(player.locator(".loaded")).to_have_text("19 / 30")


def test_a_late_preview_does_not_undo_a_newer_choice(gm, player):
    sit_down(gm, player, "Submachine Gun")
    start_fight(gm, player, count="3", speed="1")
    expect(field(player, "target_1")).to_contain_text("Bandit")
    _, first, second = field(player, "target_1").locator("option").all_text_contents()

    held, preview = [], re.compile(r"/\?(?!seen)")
    player.route(preview, lambda route: held.append(route), times=1)
    with player.expect_request(preview):
        player.get_by_role("radio", name=first).check()
    field(player, "target_1").select_option(label=second)
    held[0].continue_()
    expect(player.locator("#preview")).to_contain_text(f"Then {second}")


def test_a_double_tap_attacks_once_and_the_fight_outlasts_the_server(browser, tmp_path):
    options = {"DJANGO_SETTINGS_MODULE": "tests.browser.settings"}
    with serving(tmp_path, **options) as server:
        gm, player = (browser.new_page(base_url=server.url) for _ in range(2))
        sit_down(gm, player, "Submachine Gun")
        start_fight(gm, player, speed="1")
        field(player, "dice").fill("9")
        player.dblclick("#go", delay=60)
        wait_for(gm, "Bandit defends")
        expect(gm.locator("#log .attacks")).to_have_count(1)

    with serving(tmp_path, "--port", server.url.rpartition(":")[2], **options):
        roll(gm, button="#take-the-hit")
        wait_for(player, "Bruna rolls damage")
        gm.click("#undo")
        expect(field(player, "weapon")).to_contain_text("30/30")
    gm.close()
    player.close()


def test_a_roll_on_a_phone_shows_its_odds_and_reaches_the_gms_log(gm, player):
    sit_down(gm, player)
    gm.get_by_role("link", name="Table", exact=True).click()
    assert not scrolls_sideways(player)
    player.locator("#attribute-rolls").get_by_role("link", name="DX").tap()
    player.get_by_label("Modifier").fill("-2")
    player.get_by_label("Misfortune").select_option("1")
    expect(player.locator("dialog .percent")).to_have_text("51.2%")
    enter(player.get_by_label("Real dice"), "1345")
    expect(player.locator("#result")).to_contain_text("12 against 12, margin +0")
    expect(player.get_by_label("Real dice")).to_have_value("")
    expect(gm.locator("#log")).to_contain_text("Bruna rolls DX")
