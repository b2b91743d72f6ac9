"""Middleware that requires a login for every view that doesn't opt out, and keeps it up."""

from collections.abc import Callable
from http import HTTPStatus
from typing import Any

from django.conf import settings
from django.contrib.auth import logout, middleware
from django.http import HttpRequest, HttpResponse, HttpResponseBase

from charsheet.accounts import logins
from charsheet.accounts.models import User
from charsheet.ui.middleware import Handler
from charsheet.ui.responses import is_htmx


def keep_up_login(get_response: Handler) -> Handler:
    """Renew the login of a user who is using it. End that of a demo which is over."""

    def middleware(request: HttpRequest) -> HttpResponseBase:
        if request.user.is_authenticated and request.user.is_closed_demo:
            logout(request)
        elif request.user.is_authenticated:
            logins.renew_if_due(request)
        return get_response(request)

    return middleware


class LoginRequiredMiddleware(middleware.LoginRequiredMiddleware):
    def get_login_url(self, view_func: Callable[..., Any]) -> str:
        """Return the login page, or the sign-up page on an open site that has no users yet."""
        is_new = settings.SIGN_UP_IS_OPEN and not User.objects.exists()
        return "accounts:sign_up" if is_new else super().get_login_url(view_func)

    def handle_no_permission(  # type: ignore[override]
        self, request: HttpRequest, view_func: Callable[..., Any]
    ) -> HttpResponseBase:
        # htmx would follow a redirect, and take the login page for a success.
        if is_htmx(request):
            return HttpResponse(status=HTTPStatus.UNAUTHORIZED)
        return super().handle_no_permission(request, view_func)
