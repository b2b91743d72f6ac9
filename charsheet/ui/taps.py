"""A tap counts once: a form that is sent again gets its first answer again, and does nothing.

A form asks for this with `{% once %}`. What tells one tap from the next is the form's CSRF token,
which differs on every page, or the id that `taps.js` puts in the field `tap`.
"""

from concurrent.futures import Future
from copy import deepcopy
from hashlib import sha256
from http import HTTPStatus
from threading import Lock
from typing import Any

from cachetools import TTLCache
from django.http import HttpRequest, HttpResponse, HttpResponseBase

from charsheet.ui.middleware import Handler

REMEMBERED_TAPS = 100
REMEMBERED_SECONDS = 120
# A larger answer isn't kept, and its repeat is told that there is nothing new.
LARGEST_ANSWER = 100_000

Answer = Future[HttpResponse | None]


class TapsCountOnce:
    """It comes before the session's middleware, since a repeated sign-up needs the cookies too."""

    def __init__(self, get_response: Handler) -> None:
        self.get_response, self.lock = get_response, Lock()
        self.answers: TTLCache[str, Answer] = TTLCache(REMEMBERED_TAPS, REMEMBERED_SECONDS)

    def __call__(self, request: HttpRequest) -> HttpResponseBase:
        response = self.get_response(request)
        if answer := getattr(request, "first_answer", None):
            answer.set_result(_to_repeat(response))
        return response

    def process_view(self, request: HttpRequest, *view: Any) -> HttpResponse | None:
        if request.method != "POST" or "tap" not in request.POST:
            return None
        tap = _fingerprint(request)
        with self.lock:
            earlier = self.answers.get(tap)
            if earlier is None or (earlier.done() and earlier.result() is None):
                self.answers[tap] = request.first_answer = Future()  # type: ignore[attr-defined]
                return None
        return deepcopy(earlier.result())


def _fingerprint(request: HttpRequest) -> str:
    """It holds the CSRF token, so only the same browser can ask for the same answer."""
    files = [(file.name, file.size) for _, sent in request.FILES.lists() for file in sent]
    token = request.headers.get("X-CSRFToken")
    sent = request.get_full_path(), list(request.POST.lists()), files, token
    return sha256(repr(sent).encode()).hexdigest()


def _to_repeat(response: HttpResponseBase) -> HttpResponse | None:
    """None for a tap that was refused, which may be tried again."""
    if response.status_code >= HTTPStatus.BAD_REQUEST or not isinstance(response, HttpResponse):
        return None
    if len(response.content) > LARGEST_ANSWER:
        return HttpResponse(status=HTTPStatus.NO_CONTENT)
    # The middleware further out goes on changing the original.
    return deepcopy(response)
