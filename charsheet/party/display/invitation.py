"""A campaign's invitation, at an address that the players' phones can reach."""

from typing import NamedTuple

import segno
from django.conf import settings
from django.http import HttpRequest
from django.http.request import split_domain_port
from django.urls import reverse
from django.utils.safestring import SafeString

_THIS_MACHINE = ("localhost", "[::1]", "0.0.0.0")


class Invitation(NamedTuple):
    url: str
    # None where the site is served to this machine alone.
    qr_code: SafeString | None


def invitation(request: HttpRequest, code: str) -> Invitation:
    """Return the invitation's URL and QR code.

    For a request to localhost, use the site's public or network address, if it has one.
    """
    path = reverse("party:join", args=[code])
    host, _ = split_domain_port(request.get_host())
    if host not in _THIS_MACHINE and not host.startswith("127."):
        url = request.build_absolute_uri(path)
    elif settings.PUBLIC_URL or settings.NETWORK_URL:
        url = (settings.PUBLIC_URL.geturl() if settings.PUBLIC_URL else settings.NETWORK_URL) + path
    else:
        return Invitation(request.build_absolute_uri(path), None)
    picture = segno.make_qr(url).svg_inline(light="#fff", omitsize=True, svgclass="qr-code")
    return Invitation(url, SafeString(picture))
