from django.http import HttpRequest

from charsheet.accounts.models import User


class UserRequest(HttpRequest):
    """For annotations: a request that the login middleware has let through."""

    user: User
