"""The secret key that several servers share through the database."""

from django.db import models


class SharedKey(models.Model):
    """The secret key of a site on PostgreSQL, whose servers have no folder in common. One row."""

    key = models.CharField(max_length=100)

    def __str__(self) -> str:
        return str(self.pk)
