from typing import Any
from unicodedata import normalize

from django.http import HttpRequest


def username_tried(request: HttpRequest, credentials: dict[str, Any] | None) -> str:
    """A name logs in whatever its case, so all its spellings share one count of failures."""
    typed = (credentials or request.POST).get("username") or ""
    return normalize("NFKC", str(typed)).replace("\0", "").strip().lower()
