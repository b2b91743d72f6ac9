"""The 413 page for a request that is too large, from Django and from waitress in front of it."""

from http import HTTPStatus
from typing import Any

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
        return self.write(body)


class Channel(HTTPChannel):
    """A waitress connection that answers too large a body with our own page.

    waitress refuses such a body before Django sees it, and has only a bare line to say.
    """

    error_task_class = _ErrorTask
