"""The 413 page for a request that is too large, from Django and from waitress in front of it."""

import socket
import time
from http import HTTPStatus
from typing import Any, cast

from django.core.exceptions import RequestDataTooBig, TooManyFieldsSent, TooManyFilesSent
from django.http import HttpRequest, HttpResponse, parse_cookie
from django.template.loader import render_to_string
from django.utils import translation
from django.views import defaults
from waitress.channel import HTTPChannel
from waitress.task import ErrorTask
from waitress.utilities import RequestEntityTooLarge

from charsheet.ui.context import upload_limits

STATUS = HTTPStatus.REQUEST_ENTITY_TOO_LARGE
# How long the rest of a refused body is read and thrown away.
DRAIN_SECONDS = 600


def bad_request(request: HttpRequest, exception: Exception) -> HttpResponse:
    """Answer a request that is over an upload limit with 413, and any other bad one with 400."""
    if isinstance(exception, RequestDataTooBig | TooManyFieldsSent | TooManyFilesSent):
        return HttpResponse(_render_413(), status=STATUS)
    return defaults.bad_request(request, exception)


def _render_413() -> str:
    return render_to_string("413.html", upload_limits())


class _ErrorTask(ErrorTask):
    """A waitress error response that sends the 413 page in the visitor's language."""

    def execute(self) -> None:
        refused: Any = self.request
        if not isinstance(refused.error, RequestEntityTooLarge):
            return super().execute()
        request = HttpRequest()
        request.META["HTTP_ACCEPT_LANGUAGE"] = refused.headers.get("ACCEPT_LANGUAGE", "")
        request.COOKIES = parse_cookie(refused.headers.get("COOKIE", ""))
        with translation.override(translation.get_language_from_request(request)):
            body = _render_413().encode()
        self.status, self.content_length = f"{STATUS.value} {STATUS.phrase}", len(body)
        self.response_headers = [("Content-Type", "text/html; charset=utf-8")]
        self.set_close_on_finish()
        cast(Channel, self.channel).drains_until = time.monotonic() + DRAIN_SECONDS
        return self.write(body)


class Channel(HTTPChannel):
    """A waitress connection that answers too large a body with our own page.

    waitress refuses such a body before Django sees it, and has only a bare line to say.
    """

    error_task_class = _ErrorTask
    drains_until = 0.0
    is_draining = False

    def handle_close(self) -> None:
        """Close the connection, but after a refusal only the half that writes.

        To close it on a body that is still coming would reset it, and the answer would be lost.
        """
        if self.is_draining or not self.drains_until or self.socket is None:
            return super().handle_close()
        self.is_draining, self.will_close = True, False
        try:
            self.socket.shutdown(socket.SHUT_WR)
        except OSError:
            super().handle_close()
        return None

    def received(self, data: bytes) -> bool:
        if not self.is_draining:
            return super().received(data)
        self.will_close = time.monotonic() > self.drains_until
        return False
