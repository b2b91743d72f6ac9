"""Messages about forms that edit a whole record."""

from django.utils.functional import Promise

EDITING: dict[str, Promise | str] = {}
