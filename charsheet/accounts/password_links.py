"""One-time links that set a password, on Django's own tokens.

A token covers the password and the last login, so using it ends it. It needs no usable password.
"""

from django.contrib.auth.tokens import default_token_generator
from django.urls import reverse
from django.utils.http import urlsafe_base64_encode

from charsheet.accounts.models import User


def password_link(user: User) -> str:
    """Return a path at which the user can choose a new password, once."""
    who = urlsafe_base64_encode(str(user.pk).encode())
    return reverse("accounts:reset_password", args=[who, default_token_generator.make_token(user)])
