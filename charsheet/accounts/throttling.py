"""The username under which django-axes counts failed logins."""

from typing import Any

from django.http import HttpRequest

from charsheet.accounts.models import fold_case


def attempted_username(request: HttpRequest, credentials: dict[str, Any] | None) -> str:
    """Return a login attempt's username, case-folded so that its spellings share one count."""
    typed = (credentials or request.POST).get("username") or ""
    return fold_case(str(typed).replace("\0", "").strip())
