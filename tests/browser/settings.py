"""The real settings, with quick polls, and a server as slow as a request asks it to be."""

import time

from charsheet.settings import *  # noqa: F403
from charsheet.settings import MIDDLEWARE

MIDDLEWARE = [f"{__name__}.delay", *MIDDLEWARE]
POLL_MILLISECONDS = 400
PASSWORD_HASHERS = ["django.contrib.auth.hashers.MD5PasswordHasher"]


def delay(get_response):
    def middleware(request):
        time.sleep(int(request.headers.get("Delay-Ms", 0)) / 1000)
        return get_response(request)

    return middleware
