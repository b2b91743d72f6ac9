"""Making a login last from its latest use, and not from when it began."""

from typing import Any

from django.contrib.sessions.backends.base import UpdateError
from django.http import HttpRequest
from django.utils import timezone

# To renew a login is a write, so it is done no more often than this.
RENEWAL_SECONDS = 60 * 60


def note_renewal(request: HttpRequest, **signal: Any) -> None:
    """Change the session, so that Django saves it with a new expiry and sends its cookie again."""
    request.session["renewed_at"] = timezone.now().timestamp()


def renew_if_due(request: HttpRequest) -> None:
    if timezone.now().timestamp() - request.session.get("renewed_at", 0) < RENEWAL_SECONDS:
        return
    note_renewal(request)
    try:
        request.session.save()
    except UpdateError:
        # A busy database or a full disk is no reason to withhold a page.
        request.session.modified = False
