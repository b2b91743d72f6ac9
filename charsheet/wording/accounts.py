"""Messages about accounts and the running of the site."""

from django.utils.functional import Promise

ACCOUNTS: dict[str, Promise | str] = {}
