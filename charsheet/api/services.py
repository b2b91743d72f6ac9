"""Making, finding and ending personal tokens."""

import secrets
from hashlib import sha256

from django.db.models import QuerySet

from charsheet.accounts.models import User
from charsheet.api.models import Token
from charsheet.core import quotas
from charsheet.core.idempotency import atomic

# By this, a secret scanner or a person can tell what a stray token is for.
PREFIX = "charsheet_"


@atomic()
def make_token(*, user: User, name: str, read_only: bool) -> str:
    """Store a new token, and return its secret, which can't be had again."""
    quotas.check(user.tokens, quotas.TOKENS_OF_A_USER)
    secret = PREFIX + secrets.token_urlsafe(32)
    user.tokens.create(name=name, read_only=read_only, digest=_digest(secret))
    return secret


@atomic()
def end_token(*, user: User, pk: int) -> None:
    user.tokens.filter(pk=pk).delete()


def find_token(secret: str) -> Token | None:
    return working_tokens().select_related("user").filter(digest=_digest(secret)).first()


def working_tokens() -> QuerySet[Token]:
    return Token.objects.filter(user__in=User.objects.able_to_log_in())


def _digest(secret: str) -> str:
    return sha256(secret.encode()).hexdigest()
