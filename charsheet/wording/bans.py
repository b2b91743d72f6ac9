"""Messages about what a campaign bans and requires."""

from django.utils.functional import Promise

BANS: dict[str, Promise | str] = {}
