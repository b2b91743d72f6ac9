"""The demo's public password, which works only while the site is prepared with `--demo`."""

from pathlib import Path

from django.conf import settings
from django.core.exceptions import ValidationError
from django.utils.translation import gettext as _

PUBLIC_PASSWORD = "charsheet-demo"


def are_allowed() -> bool:
    return _marker_file().exists()


def allow() -> None:
    _marker_file().touch()


def forbid() -> None:
    _marker_file().unlink(missing_ok=True)


def _marker_file() -> Path:
    """Return the file that says so. It is outside the database, so that no restore brings it."""
    return Path(settings.DATA, "demo")


class PublicPasswordValidator:
    """Refuses the public password as an account's own."""

    def validate(self, password: str, user: object = None) -> None:
        if password == PUBLIC_PASSWORD:
            raise ValidationError(_("Everyone knows that password. Choose another."))

    def get_help_text(self) -> str:
        return ""
