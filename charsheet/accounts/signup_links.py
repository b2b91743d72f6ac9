"""Signed, expiring links to the sign-up page, for a site where sign-up is by invitation."""

import secrets
import time
from dataclasses import dataclass
from datetime import timedelta
from urllib.parse import urlencode

from django.conf import settings
from django.core import signing
from django.urls import resolve, reverse

from charsheet.accounts.models import User
from charsheet.core.models import Receipt

HOST_LINK_LIFETIME = timedelta(days=7)
CAMPAIGN_LINK_LIFETIME = timedelta(hours=1)


@dataclass(frozen=True)
class Pass:
    """What a sign-up link carries."""

    expires: int = 0
    # The code of the campaign's invitation that it came from. It stops when that does.
    invitation: str = ""
    # If it is for one account: the key of the receipt that says it was used.
    receipt: str = ""

    @classmethod
    def read(cls, token: str) -> "Pass":
        """Return the pass in a link's token, or an expired one if that isn't genuine."""
        try:
            expires, *rest = _signer().unsign(token).split(":")
        except signing.BadSignature:
            return cls()
        return cls(int(expires), *rest)

    def allows_sign_up(self) -> bool:
        if settings.SIGN_UP_IS_OPEN:
            return True
        inviters = User.objects.able_to_log_in().filter(
            memberships__is_gm=True, memberships__campaign__invitation=self.invitation
        )
        is_revoked = self.invitation and not inviters.exists()
        is_used = self.receipt and Receipt.objects.filter(key=self.receipt).exists()
        return time.time() < self.expires and not is_revoked and not is_used


def sign_up_link(lifetime: timedelta, invitation_page: str = "", *, once: bool = False) -> str:
    """Return a path that allows signing up for `lifetime`, to one person if it is for `once`.

    Given the path of a campaign's invitation, it leads back there, and stops if that is revoked.
    """
    expires = int(time.time() + lifetime.total_seconds())
    invitation = resolve(invitation_page).kwargs["invitation"] if invitation_page else ""
    carried = f"{expires}:{invitation}:{secrets.token_hex(8) if once else ''}".rstrip(":")
    query = {"next": invitation_page, "pass": _signer().sign(carried)}
    return f"{reverse('accounts:sign_up')}?{urlencode({k: v for k, v in query.items() if v})}"


def _signer() -> signing.Signer:
    return signing.Signer(salt="sign-up", sep=".")
