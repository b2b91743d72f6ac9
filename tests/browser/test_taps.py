"""Two taps, 120 to 450 ms apart, count once. Each press of a stepper counts."""

import pytest
from playwright.sync_api import expect

from tests.browser.steps import add, enter
from tests.factories import PASSWORD

pytestmark = pytest.mark.slow


def double_tap(target, apart=120):
    target.page.wait_for_selector("#tap-cover", state="hidden")
    target.scroll_into_view_if_needed()
    box, page = target.bounding_box(), target.page
    spot = box["x"] + box["width"] / 2, box["y"] + box["height"] / 2
    page.mouse.click(*spot)
    page.wait_for_timeout(apart)
    page.mouse.click(*spot)


def history(page):
    page.goto(page.url.split("#")[0].removesuffix("play/") + "history/")
    return page.locator(".history p").all_inner_texts()


def test_a_double_tap_removes_one_row_and_says_which(page):
    for name in ("Mace", "Rope", "Torch"):
        add(page, "items", name).locator("summary").click()
    double_tap(page.get_by_label("Remove Mace"), apart=300)
    expect(page.locator(".notice")).to_contain_text("Removed Mace")
    page.locator(".notice").get_by_role("button", name="Undo").click()
    expect(page.locator("#item-rows > li")).to_have_count(3)
    double_tap(page.locator("#raise-st"))
    expect(page.locator("#level-st")).to_have_value("12")


def test_a_double_tap_heals_once_rolls_once_and_undoes_once_across_pages(page):
    page.goto(f"{page.url}play/")
    page.click("#hurt-or-heal summary")
    for _ in range(2):
        page.fill("#injure [name=damage]", "2")
        double_tap(page.get_by_role("button", name="Injure"))
        page.wait_for_selector("#tap-cover", state="hidden")
    expect(page.locator("#level-pool-hp")).to_have_value("6")
    double_tap(page.locator("#wounds li button").first)
    expect(page.locator("#level-pool-hp")).to_have_value("8")

    page.click("#dodge")
    page.fill("dialog [name=roll-dice]", "3 4 5")
    double_tap(page.locator("dialog .primary"))
    page.keyboard.press("Escape")
    expect(page.locator("#log > li")).to_have_count(1)
    expect(page.locator(".refusal")).to_have_count(0)

    history(page)
    double_tap(page.get_by_role("button", name="Undo").first)
    expect(page.get_by_role("button", name="Redo")).to_have_count(1)
    expect(page.locator(".history .undone")).to_have_count(1)


def test_a_second_tap_is_covered_on_a_page_that_is_still_loading(page):
    enter(page.locator("#level-st"), "11")
    expect(page.locator("#unspent")).to_have_text("90")
    history(page)
    # Time stands still, and the next page's deferred scripts wait for one that is held back.
    page.clock.install(time=0)
    page.clock.pause_at(60)
    page.route("**/morph*.js", lambda route: None)
    page.get_by_role("button", name="Undo").first.click()
    expect(page.get_by_role("button", name="Redo")).to_be_visible()
    expect(page.locator("#tap-cover")).to_be_visible()


@pytest.mark.parametrize("javascript", [True, False])
def test_a_double_tap_signs_up_once(window, javascript):
    page = window(java_script_enabled=javascript, extra_http_headers={"Delay-Ms": "300"})
    page.goto("/accounts/sign-up/")
    page.fill("[name=username]", f"twice-{javascript}")
    page.fill("[name=password1]", PASSWORD)
    page.fill("[name=password2]", PASSWORD)
    double_tap(page.locator("main button.primary"))
    expect(page.locator(".masthead .menu")).to_contain_text(f"twice-{javascript}")
