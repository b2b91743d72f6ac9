"""The user, whose name is matched whatever its case."""

from typing import Any, ClassVar
from unicodedata import normalize

from django.contrib.auth.models import AbstractUser, UserManager
from django.db import models
from django.utils.translation import gettext_lazy as _

from charsheet.accounts import demo_logins


def fold_case(username: str) -> str:
    """Return the form of a username in which names are compared.

    Phones capitalise the first letter of what is typed, and SQLite can't ignore that in an Í.
    """
    return normalize("NFKC", username).casefold()


class AnyCaseManager(UserManager["User"]):
    def get_by_natural_key(self, username: str | None) -> "User":
        return self.get(folded_name=fold_case(username or ""))

    def real(self) -> models.QuerySet["User"]:
        """Leave out the demo's accounts."""
        return self.filter(is_demo=False)

    def able_to_log_in(self) -> models.QuerySet["User"]:
        return (self.all() if demo_logins.are_allowed() else self.real()).filter(is_active=True)

    def admins(self) -> models.QuerySet["User"]:
        return self.filter(is_superuser=True, is_active=True).order_by("pk")


class Units(models.TextChoices):
    METRIC = "metric", _("Metric (kg, m)")
    IMPERIAL = "imperial", _("Imperial (lb, yd)")


class User(AbstractUser):
    units = models.CharField(_("Units"), max_length=8, choices=Units, default=Units.METRIC)
    folded_name = models.TextField(unique=True, editable=False)
    # Whether it has the demo's public password. Given another, it is somebody's own.
    is_demo = models.BooleanField(default=False, editable=False)
    # For a guest, their one campaign. An id and no foreign key, since they outlive it.
    guest_of = models.BigIntegerField(null=True, default=None, editable=False)

    objects: ClassVar[AnyCaseManager] = AnyCaseManager()

    @property
    def is_guest(self) -> bool:
        return self.guest_of is not None

    @property
    def is_closed_demo(self) -> bool:
        return self.is_demo and not demo_logins.are_allowed()

    @property
    def could_be_admin(self) -> bool:
        """Whether it has a password of its own."""
        return self.has_usable_password() and not self.is_demo

    def save(self, *args: Any, **options: Any) -> None:
        self.folded_name = fold_case(self.username)
        super().save(*args, **options)
