"""A change is saved and its reply is lost. The page asks again by itself, and it counts once."""

import pytest
from playwright.sync_api import expect

from tests.browser.steps import add, enter, new_user, post, press


def lose_a_reply(page, pattern, times=1):
    page.route(pattern, lambda route: (route.fetch(max_redirects=0), route.abort()), times=times)


def recovers(page):
    expect(page.locator("#failure")).to_contain_text("Couldn't confirm", use_inner_text=True)
    expect(page.get_by_text("Not saved.")).to_be_hidden()
    expect(page.locator("#failure")).to_be_hidden()


def test_a_stepper_counts_each_press_once_and_the_notice_leaves_the_tabs_free(window):
    page = window(width=360)
    new_user(page)
    page.goto(post(page, "/characters/new/", name="Bruna", starting_points="100"))
    lose_a_reply(page, "**/st/step/", times=2)
    page.click("#raise-st")
    expect(page.locator("#failure")).to_be_visible()
    notice, tabs = (page.locator(each).bounding_box() for each in ("#failure", "#tabs"))
    assert notice["y"] + notice["height"] == pytest.approx(tabs["y"], abs=1)
    page.click("#raise-st")
    expect(page.locator("#failure")).to_be_hidden()
    expect(page.locator("#level-st")).to_have_value("12")
    page.reload()
    expect(page.locator("#level-st")).to_have_value("12")


def test_a_field_a_picker_a_button_and_a_dialog(page):
    lose_a_reply(page, "**/notes/")
    page.fill("#notes", "Owes")
    page.keyboard.press("Tab")
    # What is typed meanwhile is neither sent under the old key nor overwritten.
    expect(page.locator("#failure")).to_be_visible()
    page.fill("#notes", "Owes the smith")
    with page.expect_response(lambda reply: "smith" in (reply.request.post_data or "")) as saved:
        page.keyboard.press("Tab")
    assert saved.value.ok

    lose_a_reply(page, "**/pick/items/*/*")
    add(page, "items", "Torch")
    enter(page.locator("#level-st"), "11")
    enter(page.locator("#level-dx"), "11")
    expect(page.locator("#unspent")).to_have_text("70")

    lose_a_reply(page, "**/undo/")
    press(page.locator("#undo"))
    recovers(page)
    expect(page.locator("#unspent")).to_have_text("90")

    lose_a_reply(page, "**/points/award/")
    press(page.locator("a[href$='/points/']").first)
    enter(page.locator("dialog [name=points]"), "5")
    recovers(page)
    expect(page.locator("dialog")).to_be_hidden()
    page.reload()
    expect(page.locator("#unspent")).to_have_text("95")
    expect(page.locator("#notes")).to_have_value("Owes the smith")
    expect(page.locator("#items li", has_text="Torch")).to_have_count(1)


def test_a_new_character_is_made_once_and_opened(page):
    page.goto("/")
    page.click("a[href$='/characters/new/']")
    page.fill("#id_name", "Nuño")
    lose_a_reply(page, "**/characters/new/")
    page.keyboard.press("Enter")
    expect(page.locator("#name")).to_have_value("Nuño")
    page.goto("/")
    expect(page.locator("#characters h2", has_text="Nuño")).to_have_count(1)


def test_the_user_can_stop_the_page_from_trying(page):
    page.route("**/st/step/", lambda route: route.abort())
    page.click("#raise-st")
    page.get_by_role("button", name="Stop trying").click()
    page.click("#raise-dx")
    expect(page.locator("#unspent")).to_have_text("80")
