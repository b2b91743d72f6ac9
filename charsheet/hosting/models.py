"""What several servers share through the database. No restore touches it."""

from django.db import models


class SharedKey(models.Model):
    """The secret key of a site on PostgreSQL, whose servers have no folder in common. One row."""

    key = models.CharField(max_length=100)

    def __str__(self) -> str:
        return str(self.pk)


class BackupTurn(models.Model):
    """When a server may next begin the daily backup. One row."""

    due_at = models.DateTimeField()

    def __str__(self) -> str:
        return str(self.due_at)
