"""The wifi drops. The play view goes on, and what waited on the phone lands once."""

from urllib.parse import urlsplit

import pytest
from playwright.sync_api import expect

from tests.browser.steps import add, enter, new_user, open_tab, post, press
from tests.browser.test_lost_replies import lose_a_reply
from tests.factories import PASSWORD
from tests.servers import serving, wait_until

pytestmark = pytest.mark.slow

KEPT_WRITES = "Object.keys(localStorage).filter(name => name.startsWith('waiting:')).length"
HAS_A_COPY = "async () => Boolean(await caches.match('/last-play-view'))"
COPY = "async () => (await caches.match('/last-play-view')).text()"


def open_play_view(page, *gear):
    new_user(page)
    sheet = post(page, "/characters/new/", name="Bruna", starting_points="100")
    if gear:
        page.goto(sheet)
    for name in gear:
        add(page, "items", name)
    page.goto(f"{sheet}play/#health")
    return page


@pytest.fixture
def phone(window):
    """The play view as it is on plain HTTP, where a browser has neither of these."""
    page = window(width=360)
    page.add_init_script("delete Navigator.prototype.serviceWorker; delete window.caches")
    return open_play_view(page)


def cut_off(page):
    page.context.set_offline(True)
    expect(page.get_by_text("No connection.")).to_be_visible()


def expect_waiting(page, place, words):
    expect(page.locator(f"#at-{place}")).to_have_attribute("data-waiting", f"Waiting: {words}")


def expect_nothing_waiting(page):
    wait_until(lambda: page.evaluate(KEPT_WRITES) == 0)
    expect(page.locator("[data-waiting]")).to_have_count(0)
    expect(page.locator("#failure")).to_be_hidden()


def log_out(page):
    page.click(".masthead .menu summary")
    press(page.get_by_role("button", name="Log out"))


def test_changes_are_marked_as_waiting_and_land_in_order(phone):
    cut_off(phone)
    for _ in range(3):
        phone.click("#lower-pool-fp")
    expect_waiting(phone, "pool-fp", "−3")
    phone.click("#hurt-or-heal summary")
    for damage in "12":
        phone.fill("#injure [name=damage]", damage)
        press(phone.get_by_role("button", name="Injure"))
    expect_waiting(phone, "wounds", "Injure 1, Injure 2")
    phone.context.set_offline(False)
    expect_nothing_waiting(phone)
    expect(phone.locator("#level-pool-fp")).to_have_value("7")
    expect(phone.locator("#level-pool-hp")).to_have_value("7")


def test_each_shot_waits_and_is_spent(window):
    phone = open_play_view(window(width=360), "Service Pistol", "9 mm rounds")
    open_tab(phone, "items")
    press(phone.get_by_role("button", name="Wield"))
    open_tab(phone, "attacks")
    loaded = phone.locator("#attacks .loaded")
    expect(phone.locator("#attacks .stowed")).to_have_count(0)
    before, magazine = map(int, loaded.inner_text().split("/"))
    cut_off(phone)
    for _ in range(2):
        press(phone.get_by_role("button", name="Fire"))
    expect(phone.locator("[data-waiting]")).to_have_attribute("data-waiting", "Waiting: Fire ×2")
    phone.context.set_offline(False)
    expect_nothing_waiting(phone)
    expect(loaded).to_have_text(f"{before - 2} / {magazine}")


def test_the_tabs_and_the_odds_work_while_a_change_waits(phone):
    cut_off(phone)
    phone.get_by_role("link", name="Full sheet").click()
    phone.click("#lower-pool-hp")
    open_tab(phone, "attacks")
    press(phone.locator("#defense-rolls a").first)
    expect(phone.locator("#dialog-title")).to_have_text("Dodge 8")
    # 56 of the 216 throws come to 8 or less.
    row = phone.locator("dialog [aria-current] > *")
    expect(row).to_have_text(["8", "25.9%", "≤ 4", "≥ 17"])


def test_changes_wait_through_a_reload_and_count_once_though_one_was_saved(phone):
    lose_a_reply(phone, "**/step/", times=None)
    for _ in range(2):
        phone.click("#lower-pool-hp")
    enter(phone.locator("#level-pool-fp"), "4")
    expect_waiting(phone, "pool-hp", "−2")
    phone.reload()
    expect_waiting(phone, "pool-hp", "−2")
    expect_waiting(phone, "pool-fp", "Current FP 4")
    phone.unroute_all(behavior="wait")
    expect_nothing_waiting(phone)
    expect(phone.locator("#level-pool-hp")).to_have_value("8")
    expect(phone.locator("#level-pool-fp")).to_have_value("4")


def test_a_waiting_change_that_is_refused_is_listed_on_whichever_page_sends_it(phone):
    play_view = phone.url
    cut_off(phone)
    phone.click("#raise-pool-hp")
    phone.click("#lower-pool-fp")
    phone.goto("about:blank")
    phone.context.set_offline(False)
    phone.goto("/")
    expect(phone.locator("#dropped li")).to_contain_text(["Raise Current HP: Not saved. HP"])
    expect_nothing_waiting(phone)
    phone.goto(play_view)
    expect(phone.locator("#level-pool-fp")).to_have_value("9")
    expect(phone.locator("#dropped li")).to_have_count(1)
    phone.click("#dropped button")
    phone.reload()
    expect(phone.locator("#dropped li")).to_have_count(0)


def test_stop_trying_lists_what_it_dropped(phone):
    cut_off(phone)
    phone.click("#lower-pool-hp")
    phone.click("#lower-pool-fp")
    phone.get_by_role("button", name="Stop trying").click()
    expect(phone.locator("#dropped li")).to_have_text(
        [
            "Lower Current HP: Couldn't confirm that your change was saved.",
            "Lower Current FP: Not saved.",
        ]
    )
    phone.context.set_offline(False)
    expect_nothing_waiting(phone)
    phone.reload()
    expect(phone.locator("#level-pool-hp")).to_have_value("10")


def test_typing_is_saved_by_the_next_page_if_its_own_was_closed(page):
    sheet = page.url
    page.context.set_offline(True)
    page.fill("#notes", "Owes the smith")
    page.goto("about:blank")
    page.context.set_offline(False)
    page.goto(sheet)
    expect(page.locator("#notes")).to_have_value("Owes the smith")


def test_logging_out_asks_and_then_drops_what_waits(phone):
    cut_off(phone)
    phone.click("#lower-pool-hp")
    expect_waiting(phone, "pool-hp", "−1")
    phone.once("dialog", lambda question: question.dismiss())
    log_out(phone)
    assert phone.evaluate(KEPT_WRITES) == 1
    phone.once("dialog", lambda question: question.accept())
    log_out(phone)
    assert phone.evaluate("localStorage.length") == 0
    phone.context.set_offline(False)
    expect(phone.locator("h1")).to_have_text("Log in")


def test_changes_outlast_an_ended_login_and_land_after_the_next(phone):
    play_view, username = phone.url, phone.text_content(".masthead .menu summary span")
    cut_off(phone)
    phone.click("#lower-pool-hp")
    phone.goto("about:blank")
    phone.context.set_offline(False)
    phone.context.clear_cookies()
    phone.goto("/")
    expect(phone.locator("h1")).to_have_text("Log in")
    assert phone.evaluate(KEPT_WRITES) == 1
    post(phone, "/accounts/log-in/", username=username, password=PASSWORD)
    phone.goto(play_view)
    expect_nothing_waiting(phone)
    expect(phone.locator("#level-pool-hp")).to_have_value("9")


def test_the_next_user_of_the_phone_neither_sends_nor_sees_what_waited(phone):
    cut_off(phone)
    phone.click("#lower-pool-hp")
    assert phone.evaluate(KEPT_WRITES) == 1
    phone.goto("about:blank")
    phone.context.set_offline(False)
    phone.context.clear_cookies()
    new_user(phone)
    sent = []
    phone.on("request", lambda request: sent.append(request.method))
    phone.goto("/")
    assert phone.evaluate(KEPT_WRITES) == 0
    assert set(sent) == {"GET"}
    expect(phone.locator("#dropped")).to_be_hidden()


def test_a_service_worker_opens_the_last_play_view_until_its_user_logs_out(window, tmp_path):
    settings = {"DJANGO_SETTINGS_MODULE": "tests.browser.settings"}
    with serving(tmp_path, **settings) as server:
        phone = open_play_view(window(width=360, base_url=server.url, service_workers="allow"))
        phone.evaluate("navigator.serviceWorker.ready.then(() => null)")
        wait_until(lambda: phone.evaluate(HAS_A_COPY))
        enter(phone.locator("#level-pool-hp"), "7")
        wait_until(lambda: 'value="7"' in phone.evaluate(COPY))

    phone.click("#lower-pool-hp")
    # Where the icon on the home screen leads.
    phone.goto("/")
    open_tab(phone, "health")
    expect(phone.locator("#level-pool-hp")).to_have_value("7")
    expect(phone.locator("#rolls")).to_be_hidden()
    phone.click("#lower-pool-hp")
    expect_waiting(phone, "pool-hp", "−2")

    with serving(tmp_path, "--port", str(urlsplit(server.url).port), **settings):
        expect_nothing_waiting(phone)
        expect(phone.locator("#level-pool-hp")).to_have_value("5")
        log_out(phone)
        expect(phone.locator("h1")).to_have_text("Log in")
        wait_until(lambda: phone.evaluate("caches.keys()") == [])
        assert phone.evaluate("localStorage.length") == 0
