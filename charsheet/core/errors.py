"""What a service raises, beside a `Refusal`. `ui.middleware` turns them into responses."""

from typing import Any, TypeVar

from django.db.models import Manager, Model, Q, QuerySet

M = TypeVar("M", bound=Model)


class NotFound(Exception):
    """There is no such thing, or the user may not know that there is."""


class LoginEnded(Exception):
    """The user was logged out while their change was on its way."""


def get_or_raise(rows: type[M] | Manager[M] | QuerySet[M], *tests: Q, **lookups: Any) -> M:
    """Return the one row that matches, or raise NotFound."""
    found = (rows._default_manager if isinstance(rows, type) else rows).all()
    try:
        return found.get(*tests, **lookups)
    except found.model.DoesNotExist as error:  # type: ignore[attr-defined]
        raise NotFound from error
