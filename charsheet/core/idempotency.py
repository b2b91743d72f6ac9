"""Counting a request once, on any server and at any later time.

A request's key is stored in the transaction of its effect, so neither is ever saved alone.
Services write inside this module's `atomic`, and need to know no more of it.

The transaction also checks that the request's login still stands. A restore ends every login, so
a change that was on its way can't land in the restored site.
"""

from collections.abc import Iterator
from contextlib import contextmanager
from contextvars import ContextVar
from dataclasses import dataclass
from datetime import timedelta
from typing import Any

from django.db import IntegrityError, transaction
from django.db.models import QuerySet
from django.utils import timezone

from charsheet.core.errors import LoginEnded
from charsheet.core.models import Receipt
from rules.core.refusals import Refusal

RECEIPT_LIFETIME = timedelta(days=30)


@dataclass
class RequestKey:
    # A hexadecimal digest.
    digest: str
    is_stored: bool = False


_current: ContextVar[RequestKey | None] = ContextVar("request_key", default=None)
_login: ContextVar[QuerySet[Any] | None] = ContextVar("login", default=None)


@contextmanager
def use_key(key: RequestKey) -> Iterator[None]:
    """Have the first transaction that commits inside this block store the key."""
    token = _current.set(key)
    try:
        yield
    finally:
        _current.reset(token)


@contextmanager
def use_login(login: QuerySet[Any] | None) -> Iterator[None]:
    """Have each transaction inside this block raise LoginEnded if its session or token is gone."""
    token = _login.set(login)
    try:
        yield
    finally:
        _login.reset(token)


@contextmanager
def atomic() -> Iterator[None]:
    """Open a transaction that also stores the request's key, or refuse if that is a repeat."""
    key = _current.get()
    if key is None or key.is_stored:
        with _transaction():
            yield
        return
    key.is_stored = True
    try:
        with _transaction():
            _store(key.digest)
            yield
    except BaseException:
        key.is_stored = False
        raise


@contextmanager
def _transaction() -> Iterator[None]:
    login = _login.get()
    # One that is nested in this needn't ask again.
    with transaction.atomic(), use_login(None):
        if login is not None and not login.exists():
            raise LoginEnded
        yield


def _store(digest: str) -> None:
    try:
        # A twin that is still under way holds this up, until it commits or fails.
        Receipt.objects.create(key=digest)
    except IntegrityError as error:
        raise Refusal("already_done") from error
    # One request in 256 clears out the old ones.
    if digest.startswith("00"):
        Receipt.objects.filter(made_at__lt=timezone.now() - RECEIPT_LIFETIME).delete()
