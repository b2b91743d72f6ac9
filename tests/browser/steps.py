"""What a user does, in either language."""

import re
import secrets

from playwright.sync_api import expect

from tests.factories import PASSWORD


def post(page, path, **fields):
    """With the page's cookies, but without the time that it takes to draw a form."""
    form = page.request.get(path).text()
    token = re.search(r'name="csrfmiddlewaretoken" value="(\w+)"', form)[1]
    answer = page.request.post(path, form={"csrfmiddlewaretoken": token, **fields}, max_redirects=0)
    return answer.headers["location"]


def new_user(page):
    username = f"player-{secrets.token_hex(4)}"
    passwords = {"password1": PASSWORD, "password2": PASSWORD}
    post(page, "/accounts/sign-up/", username=username, units="metric", **passwords)


def sign_up(page, start="/"):
    username = f"player-{secrets.token_hex(4)}"
    page.goto(start)
    if "sign-up" not in page.url:
        page.click("a[href*='sign-up']")
    page.fill("[name=username]", username)
    page.fill("[name=password1]", PASSWORD)
    page.fill("[name=password2]", PASSWORD)
    page.click("main button.primary")
    page.wait_for_selector(".masthead .menu")
    return username


def create_character(page, name="Bruna"):
    page.click("a[href$='/characters/new/']")
    page.fill("#id_name", name)
    page.keyboard.press("Enter")
    page.wait_for_selector("#sheet")
    page.wait_for_load_state()


def open_tab(page, card):
    """Only a phone has tabs."""
    tab = page.locator(f"#tabs [href='#{card}']")
    if tab.is_visible():
        tab.click()
        expect(tab).to_have_attribute("aria-current", "true")


def past_the_checklist(page, button):
    press(page.locator(button))
    press(page.locator("#confirm"))
    expect(page.locator("dialog")).to_be_hidden()


def add(page, section, name):
    """Add an entry from its picker, and return its row."""
    open_tab(page, section)
    page.locator(f"#pick-{section} input").fill(name)
    page.keyboard.press("Enter")
    row = page.locator(f"#{section} li", has_text=name)
    expect(row).to_be_visible()
    return row


def enter(field, value):
    field.fill(value)
    field.press("Enter")


def scrolls_sideways(page):
    return page.evaluate("document.documentElement.scrollWidth > innerWidth")


def start_campaign(gm):
    new_user(gm)
    gm.goto("/campaigns/")
    gm.get_by_role("link", name="New campaign").click()
    enter(gm.locator("#id_name"), "The Salt Road")
    gm.wait_for_selector("#party")
    settings = gm.request.get(gm.url + "settings/").text()
    return re.search(r'id="invitation" value="([^"]+)"', settings)[1]


def open_settings(gm):
    """Open the form of the Settings tab, from any page of the campaign."""
    gm.locator(".campaign-tabs a[href$='/settings/']").click()
    gm.click("#change-settings summary")


def add_character(page, name):
    page.get_by_role("link", name="Add a character").click()
    enter(page.locator("#id_name"), name)
    page.wait_for_selector("#sheet")
    page.wait_for_load_state()


def press(button):
    """A new tap on a button, and not the second half of a double tap."""
    button.page.wait_for_selector("#tap-cover", state="hidden")
    button.click()
