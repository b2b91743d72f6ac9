"""Personal tokens, and the answers that a repeated request gets again. Backups hold neither."""

from django.conf import settings
from django.db import models

from charsheet.core.models import Receipt
from rules.core import limits


class Token(models.Model):
    user = models.ForeignKey(settings.AUTH_USER_MODEL, models.CASCADE, related_name="tokens")
    name = models.CharField(max_length=limits.NAME_LENGTH)
    # The SHA-256 of its secret, which is too random to need a slow hash.
    digest = models.CharField(max_length=64, unique=True)
    read_only = models.BooleanField(default=False)
    made_at = models.DateTimeField(auto_now_add=True)

    class Meta:
        ordering = ["pk"]

    def __str__(self) -> str:
        return self.name


class Answer(models.Model):
    """What a request with an Idempotency-Key asked, and was told. It goes with its receipt."""

    receipt = models.OneToOneField(Receipt, models.CASCADE, primary_key=True)
    user = models.ForeignKey(settings.AUTH_USER_MODEL, models.CASCADE, related_name="+")
    request_digest = models.CharField(max_length=64)
    body = models.TextField()

    def __str__(self) -> str:
        return self.receipt_id
