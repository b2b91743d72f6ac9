"""Middleware that lets quick requests through one at a time, on SQLite.

Run together, they would only fight over Python's lock and SQLite's, and all finish later.
"""

import time
from threading import Lock

from django.core.exceptions import MiddlewareNotUsed
from django.db import connection
from django.http import HttpRequest, HttpResponseBase

from charsheet.ui.middleware import Handler

# Nobody waits for a request that has run for longer, such as an import.
QUICK_SECONDS = 0.15


class RequestQueue:
    def __init__(self, get_response: Handler) -> None:
        if connection.vendor != "sqlite":
            raise MiddlewareNotUsed
        self.get_response, self.lock, self.taken_at = get_response, Lock(), 0.0

    def __call__(self, request: HttpRequest) -> HttpResponseBase:
        while not self.lock.acquire(timeout=max(self._seconds_to_wait(), 0)):
            if self._seconds_to_wait() <= 0:
                return self.get_response(request)
        self.taken_at = time.monotonic()
        try:
            return self.get_response(request)
        finally:
            self.lock.release()

    def _seconds_to_wait(self) -> float:
        return self.taken_at + QUICK_SECONDS - time.monotonic()
