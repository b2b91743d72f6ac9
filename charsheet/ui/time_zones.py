"""Showing times in the reader's own zone, which `widgets.js` puts in a cookie."""

from contextlib import suppress
from zoneinfo import ZoneInfo, ZoneInfoNotFoundError

from django.http import HttpRequest, HttpResponseBase
from django.utils import timezone

from charsheet.ui.middleware import Handler


def use_readers_zone(get_response: Handler) -> Handler:
    def middleware(request: HttpRequest) -> HttpResponseBase:
        zone = None
        if name := request.COOKIES.get("zone"):
            with suppress(ZoneInfoNotFoundError, ValueError, OSError):
                zone = ZoneInfo(name)
        with timezone.override(zone):
            return get_response(request)

    return middleware
