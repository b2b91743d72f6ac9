from typing import ClassVar

from django.contrib.auth.models import AbstractUser, UserManager
from django.db import models
from django.utils.translation import gettext_lazy as _


class AnyCaseManager(UserManager["User"]):
    def get_by_natural_key(self, username: str | None) -> "User":
        # Phones capitalise the first letter of what is typed.
        return self.filter(username=username).first() or self.get(username__iexact=username)


class Units(models.TextChoices):
    METRIC = "metric", _("Metric (kg, m)")
    IMPERIAL = "imperial", _("Imperial (lb, yd)")


class User(AbstractUser):
    units = models.CharField(_("Units"), max_length=8, choices=Units, default=Units.METRIC)

    objects: ClassVar[AnyCaseManager] = AnyCaseManager()
