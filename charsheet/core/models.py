from django.db import models


class Receipt(models.Model):
    """The record that a request has had its effect: see `idempotency`."""

    key = models.CharField(max_length=64, primary_key=True)
    # Where its answer sent the browser, if it was a redirect.
    location = models.TextField(blank=True)
    made_at = models.DateTimeField(auto_now_add=True, db_index=True)

    def __str__(self) -> str:
        return self.key
