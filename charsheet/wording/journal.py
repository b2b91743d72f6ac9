"""Messages about the journal and the bestiary."""

from django.utils.functional import Promise

JOURNAL: dict[str, Promise | str] = {}
