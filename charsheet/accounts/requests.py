"""The type of a logged-in user's request."""

from django.http import HttpRequest

from charsheet.accounts.models import User


class UserRequest(HttpRequest):
    """A request that the login middleware has let through. For annotations only."""

    user: User
