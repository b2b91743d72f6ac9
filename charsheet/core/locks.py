"""Waiting for the database's locks."""

from zlib import crc32

from django.db import OperationalError, connection

# PostgreSQL's lock_not_available and deadlock_detected.
_POSTGRESQL_STATES = ("55P03", "40P01")


def is_busy(error: Exception) -> bool:
    """Return whether a statement timed out or deadlocked on a lock, and so did nothing."""
    cause = error.__cause__ if isinstance(error, OperationalError) else None
    busy_sqlite = getattr(cause, "sqlite_errorname", "").startswith("SQLITE_BUSY")
    return busy_sqlite or getattr(cause, "sqlstate", "") in _POSTGRESQL_STATES


def lock_name(name: str) -> None:
    """Lock what has no row of its own, until the transaction ends.

    On SQLite, beginning the transaction did so.
    """
    if connection.vendor == "postgresql":
        with connection.cursor() as cursor:
            cursor.execute("SELECT pg_advisory_xact_lock(%s)", [crc32(name.encode())])
