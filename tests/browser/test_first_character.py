"""A first character: a beginner's on a Spanish phone, and a veteran's on a laptop."""

import pytest
from playwright.sync_api import expect

from tests.browser.steps import (
    add,
    create_character,
    enter,
    new_user,
    open_tab,
    press,
    scrolls_sideways,
)
from tests.browser.test_gcs import file
from tests.formats.gct import WARDEN, folk

TABS = ("attributes", "skills", "traits", "attacks", "items")


def phone(window):
    page = window(width=360, locale="es-ES", has_touch=True)
    new_user(page)
    page.goto("/")
    return page


def open_template(page, name):
    page.click("#sheet-menu summary")
    page.get_by_role("link", name="Apply a template").click()
    page.get_by_role("searchbox").fill(name)
    page.get_by_role("link", name=name, exact=True).click()


def test_from_the_home_page_to_play_in_ten_taps(window):
    page, taps = phone(window), []

    def tap(control):
        page.wait_for_selector("#tap-cover", state="hidden")
        control.tap()
        taps.append(control)
        assert not scrolls_sideways(page)

    tap(page.get_by_role("link", name="Nuevo personaje"))
    tap(page.get_by_label("Nombre", exact=True))
    page.keyboard.type("Bruna")
    tap(page.get_by_role("radio", name="Moderno"))
    tap(page.get_by_role("radio", name="Detective"))
    tap(page.get_by_role("button", name="Crear"))
    expect(page.locator("#play-link")).to_have_count(0)
    tap(page.get_by_role("link", name="Empezar a jugar"))
    expect(page.locator("dialog")).to_contain_text("No falta nada.")
    tap(page.get_by_role("button", name="Empezar a jugar"))

    expect(page.locator("#tools")).to_contain_text("En juego")
    assert len(taps) <= 10
    expect(page.locator("#unspent")).to_have_text("0")
    expect(page.locator("#problems, #start-play")).to_have_count(0)
    open_tab(page, "items")
    expect(page.locator("#item-rows .tag", has_text="En mano")).to_be_visible()
    expect(page.locator("#item-rows .label", has_text="Balas")).to_be_visible()


def test_each_tab_opens_on_a_control_and_no_long_name_widens_it(window):
    page = phone(window)
    page.click("a[href$='/characters/new/']")
    page.fill("#id_name", "Maximiliana" * 15)
    page.get_by_role("radio", name="Explorador").check()
    press(page.locator("#create"))
    page.wait_for_selector("#sheet")
    for section in ("skills", "traits", "items"):
        page.goto(f"/characters/{page.url.split('/')[4]}/define/{section}/")
        page.fill("#id_name", "Supercalifragilístico" * 8)
        press(page.locator("main .primary"))
        page.wait_for_selector("#sheet")

    for tab in TABS:
        open_tab(page, tab)
        assert [each for each in TABS if page.locator(f"#{each}").is_visible()] == [tab]
        first = page.locator(f"#{tab} :is(input, a.label, a.about):visible").first.bounding_box()
        assert first["y"] < 160 or tab == "attacks", tab
        assert not scrolls_sideways(page), tab

    open_tab(page, "skills")
    page.locator("#skill-rows .stepper button").nth(1).click()
    expect(page.locator("#unspent")).not_to_have_text("0")
    page.reload()
    expect(page.locator("#skills")).to_be_visible()


def test_on_a_phone_exact_points_are_typed_in_the_dialog(window):
    page = phone(window)
    create_character(page)
    add(page, "skills", "Sigilo").locator("a.label").click()
    enter(page.locator("#exact-points"), "7")
    expect(page.locator("#unspent")).to_have_text("93")
    expect(page.locator("dialog")).to_be_hidden()


def test_the_catalogue_keeps_its_ticks_and_adds_what_they_need(page):
    page.click("#browse-spells")
    page.get_by_role("checkbox", name="Furnace Bloom Arcane").check()
    page.get_by_label("Kind", exact=True).select_option("armor")
    page.get_by_role("checkbox", name="Gambeson").check()
    expect(page.locator("#elsewhere")).to_contain_text("Furnace Bloom")
    expect(page.locator("#bought")).to_contain_text("Added Gambeson")
    left = page.locator("#standing b").inner_text().split()[-1]
    press(page.locator("#add"))
    expect(page.locator("#unspent")).to_have_text(left)
    expect(page.locator("#traits")).to_contain_text("Magical Talent")
    expect(page.locator("#dr")).to_contain_text("Torso")
    expect(page.locator("#problems")).to_have_count(0)


@pytest.mark.slow
def test_a_class_and_a_race_with_choices_made_by_hand(window):
    page = window()
    new_user(page)
    page.goto("/import/")
    page.set_input_files(
        "[name=file]", [file("Warden.gct", WARDEN), file("Dwarf.gct", folk("Dwarf"))]
    )
    page.get_by_role("button", name="Preview").click()
    press(page.locator("#import"))
    expect(page.locator("#entries")).to_contain_text("Dwarf")
    page.goto("/")
    create_character(page)

    open_template(page, "Warden")
    standing = page.locator("#standing")
    page.get_by_label("Strong").check()
    expect(standing).to_contain_text("20 left")
    page.get_by_label("Levels").fill("3")
    page.keyboard.press("Enter")
    expect(standing).to_contain_text("30 chosen")
    page.set_viewport_size({"width": 360, "height": 800})
    assert not scrolls_sideways(page)
    page.set_viewport_size({"width": 1280, "height": 800})
    for option in ("Fear of", "Bow"):
        press(page.locator("#next"))
        page.get_by_label(option).check()
    press(page.locator("#next"))
    page.get_by_label("Thing").fill("owls")
    press(page.locator("#apply"))
    expect(page.locator("#traits")).to_contain_text("Fear of owls")

    open_template(page, "Dwarf")
    press(page.locator("#apply"))
    expect(page.locator("#unspent")).to_have_text("48")
    expect(page.locator("#level-st")).to_have_value("13")


def test_the_cards_follow_the_budget_on_a_page_of_their_own(page):
    page.goto("/characters/new/")
    figures = page.locator(".archetype .figures-in-line").first
    at_first = figures.text_content()
    page.fill("#id_starting_points", "250")
    expect(figures).not_to_have_text(at_first)
    page.fill("#id_name", "Odile")
    page.click("#create")
    expect(page).to_have_title("Odile · Charsheet")
