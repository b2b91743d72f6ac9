"""A change is saved and its reply is lost. The page asks again by itself, and it counts once."""

import io
import re

import pytest
from PIL import Image
from playwright.sync_api import expect

from tests.browser.steps import add, enter, new_user, post, press
from tests.browser.test_combat import field, sit_down, start_fight, wait_for
from tests.browser.test_supplements import WORKBOOK, choose

pytestmark = pytest.mark.slow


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


def test_a_pick_that_never_arrived_is_sent_again_though_its_picker_has_closed(page):
    page.route("**/pick/items/*/*", lambda route: route.abort(), times=2)
    enter(page.locator("#pick-items input"), "Torch")
    expect(page.locator("#failure")).to_be_visible()
    page.click("#items h2")
    expect(page.locator("#items li", has_text="Torch")).to_have_count(1)
    expect(page.locator("#failure")).to_be_hidden()


def test_a_sale_a_portrait_and_a_roll(page):
    torch = add(page, "items", "Torch")
    torch.locator("summary").click()
    press(torch.get_by_role("link", name="Sell or discard"))
    page.wait_for_selector("#sell")
    lose_a_reply(page, "**/sell/")
    press(page.locator("#sell"))
    recovers(page)
    expect(torch).to_have_count(0)
    expect(page.locator("#money")).to_have_value("0.50")

    image = io.BytesIO()
    Image.new("RGB", (50, 50)).save(image, "PNG")
    file = {"name": "Bruna.png", "mimeType": "image/png", "buffer": image.getvalue()}
    press(page.get_by_label("Change the portrait"))
    page.locator("dialog [type=file]").set_input_files(file)
    lose_a_reply(page, "**/portrait/")
    press(page.locator("dialog .primary"))
    recovers(page)
    expect(page.locator("img.portrait")).to_be_visible()

    page.goto(page.url.partition("#")[0] + "play/")
    press(page.locator("#defense-rolls a").first)
    page.wait_for_selector("#live")
    lose_a_reply(page, "**/roll/dodge/")
    press(page.locator("dialog .primary"))
    recovers(page)
    page.reload()
    expect(page.get_by_text("Bruna rolls")).to_have_count(1)


def test_an_import_leads_to_its_supplement(page):
    page.goto("/import/")
    choose(page, WORKBOOK)
    page.wait_for_selector("#import")
    lose_a_reply(page, "**" + page.locator("form:has(#import)").get_attribute("action"))
    press(page.locator("#import"))
    recovers(page)
    expect(page.get_by_role("link", name="Armor 1")).to_be_visible()


def test_a_move_in_a_fight(window):
    gm, player = window(), window(width=360)
    sit_down(gm, player, "Long Spear")
    start_fight(gm, player, speed="1")
    field(player, "dice").fill("3 3 3")
    lose_a_reply(player, "**/act/")
    press(player.locator("#go"))
    recovers(player)
    wait_for(player, "Bandit defends against Bruna")
    expect(player.locator(".refusal")).to_have_count(0)


def test_a_plain_form_is_sent_again_and_leads_where_it_would_have(page):
    sheet = page.url
    enter(page.locator("#level-st"), "11")
    expect(page.locator("#unspent")).to_have_text("90")
    page.goto(f"{sheet}history/")
    lose_a_reply(page, "**/undo/**")
    press(page.get_by_role("button", name="Undo").first)
    recovers(page)
    expect(page.get_by_role("button", name="Redo")).to_have_count(1)

    page.goto(sheet)
    page.click("#sheet-menu summary")
    lose_a_reply(page, "**/duplicate/")
    press(page.get_by_role("button", name="Duplicate"))
    page.wait_for_url(lambda url: url != sheet)
    expect(page.locator("#unspent")).to_have_text("100")
    page.goto("/")
    expect(page.locator("#characters h2", has_text="Bruna")).to_have_count(2)


def test_a_plain_form_counts_once_though_it_is_pressed_again_before_the_next_page_comes(page):
    # A browser stays where it is when a page is answered with no content.
    page.route(re.compile(r"/characters/\d+/$"), lambda route: route.fulfill(status=204))
    for _ in range(2):
        page.click("#sheet-menu summary")
        with page.expect_response(lambda reply: reply.request.is_navigation_request()):
            press(page.get_by_role("button", name="Duplicate"))
    page.goto("/")
    expect(page.locator("#characters h2", has_text="Bruna")).to_have_count(2)
