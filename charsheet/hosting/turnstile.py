"""Lets quick requests through one at a time.

Run together, they would only fight over Python's lock and SQLite's, and all finish later.
"""

import time
from collections.abc import Iterable
from threading import Lock
from wsgiref.types import StartResponse, WSGIApplication, WSGIEnvironment

# Nobody waits for a request that has run for longer, such as an import.
QUICK_SECONDS = 0.15


class Turnstile:
    def __init__(self, application: WSGIApplication) -> None:
        self.application, self.lock, self.taken_at = application, Lock(), 0.0

    def __call__(self, environ: WSGIEnvironment, start: StartResponse) -> Iterable[bytes]:
        while not self.lock.acquire(timeout=max(self._patience(), 0)):
            if self._patience() <= 0:
                return self.application(environ, start)
        self.taken_at = time.monotonic()
        try:
            return self.application(environ, start)
        finally:
            self.lock.release()

    def _patience(self) -> float:
        return self.taken_at + QUICK_SECONDS - time.monotonic()
