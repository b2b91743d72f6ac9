from typing import Any

from django.http import HttpRequest

from charsheet.accounts.models import fold_case


def username_tried(request: HttpRequest, credentials: dict[str, Any] | None) -> str:
    """A name logs in whatever its case, so all its spellings share one count of failures."""
    typed = (credentials or request.POST).get("username") or ""
    return fold_case(str(typed).replace("\0", "").strip())
