from playwright.sync_api import expect

from tests.browser.steps import create_character, new_user, press, scrolls_sideways
from tests.browser.test_gcs import file
from tests.formats.gct import WARDEN, folk


def open_template(page, name):
    page.click("#sheet-menu summary")
    page.get_by_role("link", name="Apply a template").click()
    page.get_by_role("link", name=name, exact=True).click()


def test_a_class_and_a_race_with_choices_made_by_hand(window):
    page = window(width=360)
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
    assert not scrolls_sideways(page)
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
