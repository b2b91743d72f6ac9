from collections.abc import Callable
from http import HTTPStatus
from typing import Any

from django.contrib.auth import middleware
from django.http import HttpRequest, HttpResponse, HttpResponseBase

from charsheet.ui.responses import is_htmx


class LoginRequiredMiddleware(middleware.LoginRequiredMiddleware):
    def handle_no_permission(  # type: ignore[override]
        self, request: HttpRequest, view_func: Callable[..., Any]
    ) -> HttpResponseBase:
        # htmx would follow a redirect, and take the login page for a success.
        if is_htmx(request):
            return HttpResponse(status=HTTPStatus.UNAUTHORIZED)
        return super().handle_no_permission(request, view_func)
