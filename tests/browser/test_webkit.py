"""The main flow in WebKit, the engine of Safari. Selenium drives Debian's WebKitGTK."""

import os
import shutil
import subprocess

import pytest
from selenium import webdriver
from selenium.common.exceptions import WebDriverException
from selenium.webdriver.support.wait import WebDriverWait
from selenium.webdriver.webkitgtk.service import Service

from tests.browser.test_firefox import Browser, play_the_main_flow

pytestmark = pytest.mark.slow


class WebKit(Browser):
    def open(self, url):
        self.driver.get(url)

    def wait_until(self, attempt, message):
        # While one page gives way to the next, the driver's errors have no type of their own.
        wait = WebDriverWait(self.driver, 60, 0.1, ignored_exceptions=[WebDriverException])
        wait.until(attempt, message)


@pytest.fixture
def display():
    """A virtual screen, since WebKitGTK has no headless mode. Xvfb prints the number it took."""
    if not (shutil.which("WebKitWebDriver") and shutil.which("Xvfb")):
        pytest.skip("WebKit is not installed. On Debian, install webkit2gtk-driver and xvfb.")
    command = ["Xvfb", "-displayfd", "1", "-screen", "0", "1400x1000x24", "-nolisten", "tcp"]
    with subprocess.Popen(command, stdout=subprocess.PIPE, text=True) as xvfb:
        try:
            yield f":{int(xvfb.stdout.readline())}"
        finally:
            xvfb.terminate()


@pytest.fixture
def webkit(display, tmp_path):
    variables = {
        "DISPLAY": display,
        "HOME": str(tmp_path),
        "LANGUAGE": "en",
        "NO_AT_BRIDGE": "1",
        # There is no graphics card to draw with.
        "WEBKIT_DISABLE_COMPOSITING_MODE": "1",
    }
    service = Service(shutil.which("WebKitWebDriver"), env=os.environ | variables)
    with webdriver.WebKitGTK(service=service) as driver:
        yield WebKit(driver)


def test_from_signing_up_to_a_roll_and_a_fight(webkit, server):
    play_the_main_flow(webkit, server, "kit")
