"""A page that a user keeps open, and the requests that it makes."""

import gzip
import re
import secrets
import time
from http.client import HTTPConnection
from itertools import cycle
from urllib.parse import urlencode, urljoin

from scripts.benchmark.club import Member

IDLE_SECONDS = 20
_CSRF = "x" * 32


class Tab:
    """Each method returns the seconds from sending a request to having read its reply."""

    def __init__(self, port: int, member: Member, seen: str = "") -> None:
        self.connection = HTTPConnection("127.0.0.1", port, timeout=30)
        self.member, self.seen, self.skills = member, seen, cycle(member.skills)
        self.body, self.size, self.caching = b"", 0, ""
        self.calls_seen, self.last_used = "", 0.0

    def get(self, path: str, htmx: bool = False) -> float:
        return self._send("GET", urljoin(self.member.page, path), None, htmx)

    def baseline(self) -> float:
        return self.get("/empty/")

    def open(self) -> float:
        return self.get("")

    def poll(self) -> float:
        return self.get(f"?seen={self.seen}", htmx=True)

    def ask_for_calls(self) -> float:
        seconds = self.get(f"/calls/{self.member.user}/?seen={self.calls_seen}")
        if seen := re.search(rb'data-seen="(\d+)', self.body):
            self.calls_seen = seen[1].decode()
        return seconds

    def raise_skill(self) -> float:
        return self._step(f"skills/{next(self.skills)}/step/")

    def raise_dx(self) -> float:
        return self._step("attributes/dx/step/")

    def raise_iq(self) -> float:
        return self._step("attributes/iq/step/")

    def rename(self) -> float:
        return self.post("name/", name=f"Named at {self.seen}")

    def _step(self, path: str) -> float:
        return self.post(path, steps="1")

    def post(self, path: str, **fields: str | list[str]) -> float:
        as_a_page = {"csrfmiddlewaretoken": _CSRF, "request_key": secrets.token_hex(16)}
        form = urlencode({**fields, **as_a_page}, doseq=True)
        return self._send("POST", self.member.page + path, form, htmx=True)

    def _send(self, method: str, url: str, form: str | None, htmx: bool) -> float:
        headers = {
            "Cookie": f"sessionid={self.member.session}; csrftoken={_CSRF}",
            "Accept-Encoding": "gzip",
            **({"HX-Request": "true"} if htmx else {}),
        }
        if form:
            headers["Content-Type"] = "application/x-www-form-urlencoded"
            headers["Shown-Revision"] = f"{self.seen}-en-metric"
        # The server closes a connection that has long been idle. A browser opens another.
        if time.monotonic() - self.last_used > IDLE_SECONDS:
            self.connection.close()
        self.last_used = time.monotonic()
        start = time.perf_counter()
        self.connection.request(method, url, form, headers)
        response = self.connection.getresponse()
        body = response.read()
        seconds = time.perf_counter() - start

        if response.status not in (200, 204):
            raise ConnectionError(f"{method} {url} answered {response.status}")
        self.size, self.caching = len(body), response.getheader("Cache-Control", "")
        self.body = gzip.decompress(body) if response.getheader("Content-Encoding") else body
        if seen := re.search(rb"\?seen=(\d+)", self.body):
            self.seen = seen[1].decode()
        return seconds
