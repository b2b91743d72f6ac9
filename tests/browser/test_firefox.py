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

NOT_YET = (
    NoSuchElementException,
    StaleElementException,
    JavascriptException,
    ElementNotInteractableException,
    ElementClickInterceptedException,
)


class Firefox:
    def __init__(self, driver):
        self.driver = driver

    def when_ready(self, selector, do):
        def attempt(driver):
            element = driver.find_element(By.CSS_SELECTOR, selector)
            # Until its scripts have run, a page's links open no dialog.
            is_loaded = driver.execute_script("return document.readyState") == "complete"
            return is_loaded and do(element) is not False

        Wait(self.driver, 30, ignored_exceptions=NOT_YET).until(attempt, message=selector)

    def click(self, selector):
        self.when_ready("#tap-cover", lambda cover: not cover.is_displayed())
        self.when_ready(selector, lambda element: element.click())

    def type(self, selector, keys):
        self.when_ready(selector, lambda field: field.send_keys(keys))

    def expect(self, selector, words):
        self.when_ready(selector, lambda element: words in element.text)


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


def test_from_signing_up_to_a_roll_and_a_fight(firefox, server):
    firefox.driver.set_window_rect(width=1280, height=900)
    firefox.driver.navigate(server.url + "/accounts/sign-up/")
    for name, typed in {"username": "fox", "password1": PASSWORD, "password2": PASSWORD}.items():
        firefox.type(f"[name={name}]", typed)
    firefox.click("main button.primary")
    firefox.expect(".masthead .menu", "fox")
    firefox.click("nav [href='/campaigns/']")
    firefox.click("[href$='/campaigns/new/']")
    firefox.type("dialog #id_name", "The Salt Road" + Keys.ENTER)
    firefox.click("[href$='/characters/add/']")
    firefox.type("dialog #id_name", "Bruna" + Keys.ENTER)

    for _ in range(3):
        firefox.click("#raise-dx")
    firefox.expect("#unspent", "40")
    firefox.type("#pick-skills [type=search]", "Stealth" + Keys.ENTER)
    firefox.expect("#skill-rows .chance", "74.1%")

    firefox.click("#play-link")
    firefox.expect("#skill-rolls", "Stealth")
    firefox.driver.set_window_rect(width=500, height=800)
    firefox.click("#tabs [href='#attacks']")
    firefox.when_ready("#rolls", lambda tab: not tab.is_displayed())
    firefox.click("#defense-rolls a")
    firefox.type("dialog [name$='-dice']", "1 2 3" + Keys.ENTER)
    firefox.expect("#result", "6 against 8")
    firefox.click("dialog header button")

    firefox.click(".identity [href$='/table/']")
    firefox.click("[href$='/encounters/new/']")
    firefox.type("#creatures-found input", "1")
    firefox.expect("#if-added .wins", "%")
    firefox.click("dialog .primary")
    firefox.click("#begin")
    firefox.click("[name$='-maneuver'][value=do_nothing]")
    firefox.expect("#go", "Do Nothing")
    firefox.click("#go")
    firefox.expect("#log", "Do Nothing")
