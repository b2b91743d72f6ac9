"""A user of a real server, with no browser."""

import httpx

from tests.factories import PASSWORD
from tests.pages import HTMX, shown

QUICK_HASHES = {"DJANGO_SETTINGS_MODULE": "tests.browser.settings"}


class Visitor:
    def __init__(self, url, cookies=None, **headers):
        self.client = httpx.Client(
            base_url=url, cookies=cookies, headers=headers, timeout=60, trust_env=False
        )
        self.get = self.client.get

    def at(self, url):
        """The same login, on another connection."""
        return Visitor(url, self.client.cookies)

    def post(self, path, htmx=True, files=None, **data):
        if "csrftoken" not in self.client.cookies:
            self.get("/accounts/log-in/")
        data["csrfmiddlewaretoken"] = self.client.cookies["csrftoken"]
        return self.client.post(path, data=data, files=files, headers=HTMX if htmx else {})

    def sign_up(self, username="ines", path="/accounts/sign-up/"):
        form = {"username": username, "password1": PASSWORD, "password2": PASSWORD}
        assert self.post(path, htmx=False, units="metric", **form).status_code == 302
        return self

    def log_in(self, username="ines", password=PASSWORD):
        return self.post("/accounts/log-in/", htmx=False, username=username, password=password)

    def create(self, name="Bruna", points=100):
        return self.post("/characters/new/", name=name, starting_points=points).headers[
            "HX-Redirect"
        ]

    def read(self, path, selector):
        return shown(self.get(path), selector)
