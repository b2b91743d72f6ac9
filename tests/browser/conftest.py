import os
import shutil

import pytest
from playwright.sync_api import expect, sync_playwright

from tests.browser.steps import new_user, post
from tests.servers import serving

# The first is the quickest.
NAMES = ("chromium-headless-shell", "chromium", "chromium-browser", "google-chrome", "chrome")

expect.set_options(timeout=15_000)


# Playwright runs an event loop, and Django's ORM refuses to work beside one: so not "session".
@pytest.fixture(scope="package")
def browser():
    path = os.environ.get("CHROMIUM") or next(filter(None, map(shutil.which, NAMES)), None)
    if not path:
        pytest.skip("Chromium is not installed. Install it, or set CHROMIUM to its path.")
    with sync_playwright() as playwright:
        yield playwright.chromium.launch(executable_path=path, args=["--disable-gpu"])


@pytest.fixture(scope="session")
def server(tmp_path_factory):
    data = tmp_path_factory.mktemp("site")
    with serving(data, DJANGO_SETTINGS_MODULE="tests.browser.settings") as running:
        yield running


@pytest.fixture
def window(browser, server):
    """Opens a window with its own cookies. A script error or a CSP breach fails the test."""
    contexts, errors = [], []

    def open_window(width=1280, **options):
        size = {"width": width, "height": 800}
        # A service worker would take requests past a test's routes.
        usual = {"viewport": size, "reduced_motion": "reduce", "service_workers": "block"}
        contexts.append(browser.new_context(**{"base_url": server.url, **usual, **options}))
        page = contexts[-1].new_page()
        page.on("pageerror", errors.append)
        page.on("console", lambda line: "Security Policy" in line.text and errors.append(line.text))
        return page

    yield open_window
    for context in contexts:
        context.close()
    assert errors == []


@pytest.fixture
def page(window):
    """A new user's new character, in English."""
    page = window()
    new_user(page)
    page.goto(post(page, "/characters/new/", name="Bruna", starting_points="100"))
    return page
