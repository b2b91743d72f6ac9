"""Messages about the GM's screen: called rolls and retiring."""

from django.utils.functional import Promise

TABLE: dict[str, Promise | str] = {}
