"""Where sign-up is by invitation, a link to it carries a signed pass."""

import time
from datetime import timedelta
from urllib.parse import urlencode

from django.conf import settings
from django.core import signing
from django.urls import reverse

FROM_THE_HOST = timedelta(days=7)
# Short, so that revoking a campaign's invitation soon takes effect.
FROM_A_CAMPAIGN = timedelta(hours=1)


def sign_up_link(lifetime: timedelta, then: str = "") -> str:
    expires = int(time.time() + lifetime.total_seconds())
    query = {"next": then, "pass": _signer().sign(str(expires))}
    return f"{reverse('accounts:sign_up')}?{urlencode({k: v for k, v in query.items() if v})}"


def admits(token: str) -> bool:
    try:
        return settings.SIGN_UP_IS_OPEN or time.time() < int(_signer().unsign(token))
    except signing.BadSignature:
        return False


def _signer() -> signing.Signer:
    return signing.Signer(salt="sign-up", sep=".")
