"""Preparing a site to be served: migrations, bundled supplements and the secret key."""

from collections.abc import Iterator
from contextlib import contextmanager
from hashlib import sha256
from pathlib import Path

from django.conf import settings
from django.db import connection

from charsheet.hosting import backups
from charsheet.hosting.migrating import HostingError, Schema
from charsheet.hosting.models import SharedKey
from charsheet.supplements.services.bundled import load_bundled
from charsheet.supplements.store import index_older_entries

_ADVISORY_LOCK_ID = 0x3D6


def prepare() -> Path | None:
    """Migrate the database, update the catalogues and share the secret key.

    Returns the backup that is made before an SQLite site is upgraded, if one was.
    """
    with preparation_lock():
        schema, kept = Schema(connection), None
        if schema.is_newer:
            raise HostingError(
                "The database is from a newer Charsheet. Upgrade, or restore an earlier backup."
            )
        if schema.is_behind:
            if schema.is_a_site and connection.vendor == "sqlite":
                kept = backups.back_up_to_data_folder("before-upgrade")
            schema.migrate()
        update_catalogues()
        share_secret_key()
    return kept


def update_catalogues() -> None:
    """Load the bundled supplements if they changed, and index entries of earlier releases."""
    load_bundled()
    index_older_entries()


def is_prepared() -> bool:
    """Return whether the database, static files and supplements are ready for this release."""
    schema = Schema(connection)
    is_this_release = _marker_file().exists() and _marker_file().read_text() == _assets_digest()
    return is_this_release and schema.is_a_site and schema.is_current


def mark_as_prepared() -> None:
    _marker_file().write_text(_assets_digest())


def _marker_file() -> Path:
    return Path(settings.DATA, "prepared")


def _assets_digest() -> str:
    """Hash the static files and supplements, which a release may change with no migration."""
    folders = (*settings.STATICFILES_DIRS, settings.BUNDLED_SUPPLEMENTS)
    files = sorted(each for folder in folders for each in folder.rglob("*") if each.is_file())
    return sha256(b"".join(each.name.encode() + each.read_bytes() for each in files)).hexdigest()


def check_prepared() -> None:
    """Raise HostingError unless the database holds a site with this release's migrations."""
    schema = Schema(connection)
    if not schema.is_a_site:
        raise HostingError("There is no site here. Check CHARSHEET_DATA and DATABASE_URL.")
    if not schema.is_current:
        raise HostingError("The site was last served by another release. Use that one, or serve.")


def share_secret_key() -> None:
    """On PostgreSQL, use the secret key in the database, storing ours if there is none yet.

    A key that the host set in the environment is left alone.
    """
    if connection.vendor != "sqlite" and not settings.CHOSEN_SECRET_KEY:
        shared, _ = SharedKey.objects.get_or_create(defaults={"key": settings.SECRET_KEY})
        settings.SECRET_KEY = shared.key


@contextmanager
def preparation_lock() -> Iterator[None]:
    """Hold an advisory lock on PostgreSQL, where several servers may start at once."""
    if connection.vendor == "sqlite":
        yield
        return
    with connection.cursor() as cursor:
        cursor.execute("SELECT pg_advisory_lock(%s)", [_ADVISORY_LOCK_ID])
        try:
            yield
        finally:
            cursor.execute("SELECT pg_advisory_unlock(%s)", [_ADVISORY_LOCK_ID])
