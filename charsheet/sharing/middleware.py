"""Middleware that keeps guests to the routes that are open to them."""

from collections.abc import Callable
from typing import Any

from django.contrib import messages
from django.http import HttpRequest, HttpResponse
from django.urls import reverse
from django.utils.deprecation import MiddlewareMixin

from charsheet import wording
from charsheet.access.sharing import is_open_to_guests
from charsheet.ui.responses import go_to
from rules.core.refusals import Refusal


class GuestMiddleware(MiddlewareMixin):
    """Middleware that leads a guest from any other route to the page that makes an account."""

    def process_view(
        self, request: HttpRequest, view: Callable[..., Any], *arguments: Any
    ) -> HttpResponse | None:
        user, match = request.user, request.resolver_match
        if not (user.is_authenticated and user.is_guest and getattr(view, "login_required", True)):
            return None
        if match and is_open_to_guests(match.route, match.view_name):
            return None
        messages.warning(request, wording.explain(Refusal("needs_account")))
        return go_to(request, reverse("sharing:become_account"))
