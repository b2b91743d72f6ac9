"""Messages about pregens, gifts of characters, guests and share links."""

from django.utils.functional import Promise

SHARING: dict[str, Promise | str] = {}
