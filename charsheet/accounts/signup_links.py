"""Signed, expiring links to the sign-up page, for a site where sign-up is by invitation."""

import time
from datetime import timedelta
from urllib.parse import urlencode

from django.conf import settings
from django.core import signing
from django.urls import reverse

HOST_LINK_LIFETIME = timedelta(days=7)
# Short, so that revoking a campaign's invitation soon takes effect.
CAMPAIGN_LINK_LIFETIME = timedelta(hours=1)


def sign_up_link(lifetime: timedelta, then: str = "") -> str:
    """Return a path that allows signing up for `lifetime`, and afterwards leads to `then`."""
    expires = int(time.time() + lifetime.total_seconds())
    query = {"next": then, "pass": _signer().sign(str(expires))}
    return f"{reverse('accounts:sign_up')}?{urlencode({k: v for k, v in query.items() if v})}"


def allows_sign_up(token: str) -> bool:
    """Return whether sign-up is open to all, or the token is genuine and has not expired."""
    try:
        return settings.SIGN_UP_IS_OPEN or time.time() < int(_signer().unsign(token))
    except signing.BadSignature:
        return False


def _signer() -> signing.Signer:
    return signing.Signer(salt="sign-up", sep=".")
