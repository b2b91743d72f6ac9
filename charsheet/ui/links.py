"""A link to hand to somebody, at an address that their phone can reach."""

from typing import NamedTuple

import segno
from django.conf import settings
from django.http import HttpRequest
from django.http.request import split_domain_port
from django.utils.safestring import SafeString

_THIS_MACHINE = ("localhost", "[::1]", "0.0.0.0")


class Link(NamedTuple):
    url: str
    # None where the site is served to this machine alone.
    qr_code: SafeString | None


def build_link(request: HttpRequest, path: str) -> Link:
    """Return the URL and QR code of a path.

    For a request to localhost, use the site's public or network address, if it has one.
    """
    host, _ = split_domain_port(request.get_host())
    if host not in _THIS_MACHINE and not host.startswith("127."):
        url = request.build_absolute_uri(path)
    elif settings.PUBLIC_URL or settings.NETWORK_URL:
        url = (settings.PUBLIC_URL.geturl() if settings.PUBLIC_URL else settings.NETWORK_URL) + path
    else:
        return Link(request.build_absolute_uri(path), None)
    picture = segno.make_qr(url).svg_inline(light="#fff", omitsize=True, svgclass="qr-code")
    return Link(url, SafeString(picture))
