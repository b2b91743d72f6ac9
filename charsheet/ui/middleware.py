"""Middleware for cache headers, our own errors and a busy database."""

from collections.abc import Callable
from http import HTTPStatus

from django.http import Http404, HttpRequest, HttpResponse, HttpResponseBase
from django.template.loader import render_to_string
from django.utils.cache import add_never_cache_headers
from django.utils.deprecation import MiddlewareMixin
from django.utils.translation import gettext as _

from charsheet import wording
from charsheet.core.errors import LoginEnded, NotFound
from charsheet.core.locks import is_busy
from charsheet.ui.responses import REFUSED, dialog
from rules.core.refusals import Refusal

Handler = Callable[[HttpRequest], HttpResponseBase]


def never_cache_by_default(get_response: Handler) -> Handler:
    """Forbid caching of any response that doesn't set Cache-Control itself.

    Pages change in place, so a copy that the Back button brought up would be out of date.
    """

    def middleware(request: HttpRequest) -> HttpResponseBase:
        response = get_response(request)
        if "Cache-Control" not in response:
            add_never_cache_headers(response)
        return response

    return middleware


class ErrorsMiddleware(MiddlewareMixin):
    """Middleware that turns an error of a service, which no view handled, into a response."""

    def process_request(self, request: HttpRequest) -> None:
        # PostgreSQL can't even compare a text with this character in it.
        if "\0" in request.path or "%00" in request.META.get("QUERY_STRING", ""):
            raise Http404

    def process_exception(self, request: HttpRequest, error: Exception) -> HttpResponse | None:
        if isinstance(error, NotFound):
            raise Http404 from error
        if isinstance(error, LoginEnded):
            return HttpResponse(render_to_string("401.html"), status=HTTPStatus.UNAUTHORIZED)
        if not isinstance(error, Refusal):
            return None
        context = {"title": _("That can't be done"), "words": wording.explain(error)}
        response = dialog(request, "layouts/message.html", context)
        response.status_code = REFUSED
        return response


class BusyDatabaseMiddleware(MiddlewareMixin):
    """Middleware that answers 503 when a write timed out or deadlocked, and so did nothing."""

    def process_exception(self, request: HttpRequest, error: Exception) -> HttpResponse | None:
        if not is_busy(error):
            return None
        page = render_to_string("503.html")
        return HttpResponse(
            page, status=HTTPStatus.SERVICE_UNAVAILABLE, headers={"Retry-After": "2"}
        )
