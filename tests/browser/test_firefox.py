"""The main flow in Firefox. Playwright can't drive a stock one, so Mozilla's Marionette does."""

import shutil
import socket
from contextlib import suppress

import pytest
from marionette_driver import By, Wait
from marionette_driver.errors import (
    ElementClickInterceptedException,
    ElementNotInteractableException,
    JavascriptException,
    NoSuchElementException,
    StaleElementException,
)
from marionette_driver.keys import Keys
from marionette_driver.marionette import Marionette

from tests.factories import PASSWORD

pytestmark = pytest.mark.slow

NOT_YET = (
    NoSuchElementException,
    StaleElementException,
    JavascriptException,
    ElementNotInteractableException,
    ElementClickInterceptedException,
)


class Browser:
    """The steps of the flow. A subclass has `open` and `wait_until`, for its own driver."""

    def __init__(self, driver):
        self.driver = driver

    def when_ready(self, selector, do):
        def attempt(driver):
            element = driver.find_element(By.CSS_SELECTOR, selector)
            # Until its scripts have run, a page's links open no dialog.
            is_loaded = driver.execute_script("return document.readyState") == "complete"
            return is_loaded and do(element) is not False

        self.wait_until(attempt, selector)

    def click(self, selector):
        self.when_ready("#tap-cover", lambda cover: not cover.is_displayed())
        self.when_ready(selector, lambda element: element.click())

    def type(self, selector, keys):
        self.when_ready(selector, lambda field: field.send_keys(keys))

    def expect(self, selector, words):
        self.when_ready(selector, lambda element: words in element.text)


class Firefox(Browser):
    def open(self, url):
        self.driver.navigate(url)

    def wait_until(self, attempt, message):
        Wait(self.driver, 30, ignored_exceptions=NOT_YET).until(attempt, message=message)


@pytest.fixture
def firefox(tmp_path):
    path = shutil.which("firefox-esr") or shutil.which("firefox")
    if not path:
        pytest.skip("Firefox is not installed.")
    with socket.create_server(("127.0.0.1", 0)) as free:
        port = free.getsockname()[1]
    driver = Marionette(bin=path, port=port, headless=True, gecko_log=str(tmp_path))
    try:
        driver.start_session()
        yield Firefox(driver)
    finally:
        with suppress(OSError):
            driver.cleanup()


def play_the_main_flow(browser, server, username):
    browser.driver.set_window_rect(width=1280, height=900)
    browser.open(server.url + "/accounts/sign-up/")
    for name, typed in {"username": username, "password1": PASSWORD, "password2": PASSWORD}.items():
        browser.type(f"[name={name}]", typed)
    browser.click("main button.primary")
    browser.expect(".masthead .menu", username)
    browser.click("nav [href='/campaigns/']")
    browser.click("[href$='/campaigns/new/']")
    browser.type("dialog #id_name", "The Salt Road" + Keys.ENTER)
    browser.click("[href$='/characters/add/']")
    browser.type("dialog #id_name", "Bruna" + Keys.ENTER)

    for _ in range(3):
        browser.click("#raise-dx")
    browser.expect("#unspent", "40")
    browser.type("#pick-skills [type=search]", "Stealth" + Keys.ENTER)
    browser.expect("#skill-rows .chance", "74.1%")

    browser.click("#play-link")
    browser.expect("#skill-rolls", "Stealth")
    browser.driver.set_window_rect(width=500, height=800)
    browser.click("#tabs [href='#attacks']")
    browser.when_ready("#rolls", lambda tab: not tab.is_displayed())
    browser.click("#defense-rolls a")
    browser.type("dialog [name$='-dice']", "1 2 3" + Keys.ENTER)
    browser.expect("#result", "6 against 8")
    browser.click("dialog header button")

    browser.click(".identity [href$='/table/']")
    browser.click("[href$='/encounters/new/']")
    browser.type("#creatures-found input", "1")
    browser.expect("#if-added .wins", "%")
    browser.click("dialog .primary")
    browser.click("#take-over")
    browser.expect("#take-over[aria-checked=true]", "Take over all")
    browser.click("#begin")
    browser.click("[name$='-maneuver'][value=do_nothing]")
    browser.expect("#go", "Do Nothing")
    browser.click("#go")
    browser.expect("#log", "Do Nothing")


def test_from_signing_up_to_a_roll_and_a_fight(firefox, server):
    play_the_main_flow(firefox, server, "fox")
