"""A template's picks and the catalogue's ticks, through reloads and the browser's Back."""

import pytest
from playwright.sync_api import expect

from tests.browser.steps import press
from tests.browser.test_first_character import open_template
from tests.browser.test_gcs import file
from tests.formats.gct import WARDEN

pytestmark = pytest.mark.slow


def test_a_templates_picks_outlast_a_reload_and_back(page):
    sheet = page.url
    page.goto("/import/")
    page.set_input_files("[name=file]", file("Warden.gct", WARDEN))
    page.get_by_role("button", name="Preview").click()
    press(page.locator("#import"))
    expect(page.locator("#entries")).to_contain_text("Warden")
    page.goto(sheet)
    open_template(page, "Warden")
    page.get_by_label("Luck").check()
    expect(page.locator("#standing")).to_contain_text("15 left")
    page.reload()
    expect(page.get_by_label("Luck")).to_be_checked()
    press(page.locator("#override"))
    page.get_by_label("Fear of").check()
    expect(page.locator("#next")).to_be_visible()
    page.go_back()
    expect(page.get_by_label("Luck")).to_be_checked()
    page.go_forward()
    expect(page.get_by_label("Fear of")).to_be_checked()


def test_the_catalogues_ticks_outlast_a_reload(page):
    page.goto(f"{page.url}catalogue/?kind=skills")
    page.locator("[name=take]").first.check()
    expect(page.locator("#bought")).to_be_visible()
    page.reload()
    expect(page.locator("[name=take]").first).to_be_checked()
    expect(page.locator("#bought")).to_be_visible()
