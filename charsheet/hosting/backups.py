"""Backing up a site, and restoring it.

A backup is an SQLite database, whatever the site runs on. So the migrations that upgrade a site
also open any older backup.
"""

import os
import shutil
import sqlite3
import tempfile
from collections import Counter
from collections.abc import Iterator
from contextlib import closing, contextmanager
from itertools import islice
from pathlib import Path

from django.apps import apps
from django.conf import settings
from django.contrib.sessions.models import Session
from django.core.management.color import no_style
from django.db import DEFAULT_DB_ALIAS, DatabaseError, connections, transaction
from django.db.backends.base.base import BaseDatabaseWrapper
from django.db.models import Model
from django.db.utils import ConnectionHandler
from django.utils import timezone

from charsheet import environment
from charsheet.api.models import Answer, Token
from charsheet.core.locks import is_busy
from charsheet.hosting.id_counters import raise_counters, read_counters
from charsheet.hosting.migrating import HostingError, Schema

BATCH = 200
_WAL_SUFFIXES = ("-wal", "-shm")


def back_up(file: Path) -> None:
    """Write a consistent snapshot of the running site. The file appears whole, or not at all."""
    site = connections[DEFAULT_DB_ALIAS]
    with tempfile.TemporaryDirectory(dir=file.parent, prefix=".backup-") as folder:
        draft = Path(folder, "site")
        if site.vendor == "sqlite":
            name = site.settings_dict["NAME"]
            with closing(sqlite3.connect(name)) as source, closing(sqlite3.connect(draft)) as copy:
                source.backup(copy)
        else:
            _export_to_sqlite(site, draft)
        # One file, with no log beside it, that only its owner reads.
        with closing(sqlite3.connect(draft)) as copy:
            copy.execute("PRAGMA journal_mode=DELETE")
            # A session's key would log its reader in, and a restore has no use for it.
            copy.executescript("PRAGMA secure_delete=ON; DELETE FROM django_session")
        draft.chmod(0o600)
        with draft.open("rb+") as written:
            os.fsync(written.fileno())
        draft.replace(file)
    # SQLite would apply the replaced file's leftover write-ahead log to the new one.
    for suffix in _WAL_SUFFIXES:
        Path(f"{file}{suffix}").unlink(missing_ok=True)


def back_up_to_data_folder(occasion: str) -> Path:
    """Back up to a new file named after the occasion and the time, and return its path."""
    file = _new_backup_path(occasion)
    back_up(file)
    return file


def restore(file: Path) -> Path | None:
    """Replace the site with a backup, all or nothing. Return where any old site was saved."""
    site = connections[DEFAULT_DB_ALIAS]
    with tempfile.TemporaryDirectory(dir=settings.DATA, prefix=".restore-") as folder:
        draft = Path(shutil.copyfile(file, Path(folder, "site")))
        # A site's own file, copied after a crash, has its last changes in its write-ahead log.
        if Path(f"{file}-wal").exists():
            shutil.copyfile(f"{file}-wal", f"{draft}-wal")
        with _open_sqlite(draft) as copy:
            _check_and_migrate(copy, file)
            counters = _read_counters_unless_ruined(site)
            kept = _move_aside_if_unusable(site)
            schema = Schema(site)
            if schema.is_newer:
                raise HostingError("The database is from a newer Charsheet. Use an empty one.")
            schema.migrate()
            with transaction.atomic():
                _lock_tables(site)
                kept = back_up_to_data_folder("before-restore") if schema.is_a_site else kept
                _flush_tables(site)
                _copy_rows(copy, site)
                raise_counters(site, counters)
    return kept


def _check_and_migrate(copy: BaseDatabaseWrapper, file: Path) -> None:
    """Migrate the copy of a backup. Raise HostingError if it is damaged, too new or no backup."""
    try:
        if not _passes_integrity_check(copy):
            raise HostingError(f"{file} is damaged.")
        schema = Schema(copy)
        if not schema.is_a_site:
            raise HostingError(f"{file} is not a backup of Charsheet.")
        if schema.is_newer:
            raise HostingError(f"{file} is from a newer Charsheet. Upgrade first.")
        schema.migrate()
        copy.check_constraints()
        for model in _backed_up_models():
            model._base_manager.using(copy.alias).first()
    except DatabaseError as error:
        raise HostingError(f"{file} is damaged, or is not a backup: {error}.") from error


def _passes_integrity_check(database: BaseDatabaseWrapper) -> bool:
    with database.cursor() as cursor:
        return bool(cursor.execute("PRAGMA integrity_check").fetchone() == ("ok",))


def _read_counters_unless_ruined(site: BaseDatabaseWrapper) -> Counter[str]:
    try:
        return read_counters(site)
    except DatabaseError:
        return Counter()


def _move_aside_if_unusable(site: BaseDatabaseWrapper) -> Path | None:
    """Move a site's SQLite file that is damaged or of another release to the backups folder.

    Returns its new path. The file is kept just as it is.
    """
    if site.vendor != "sqlite" or _is_usable(site):
        return None
    site.close()
    kept, name = _new_backup_path("before-restore"), site.settings_dict["NAME"]
    for suffix in (each for each in ("", *_WAL_SUFFIXES) if Path(f"{name}{each}").exists()):
        Path(f"{name}{suffix}").replace(f"{kept}{suffix}")
    return kept


def _is_usable(site: BaseDatabaseWrapper) -> bool:
    """Return whether an SQLite database is undamaged, and either empty or of this release."""
    try:
        schema = Schema(site)
        return _passes_integrity_check(site) and (not schema.is_a_site or schema.is_current)
    except DatabaseError as error:
        if "locked" in str(error):
            raise
        return False


def _lock_tables(site: BaseDatabaseWrapper) -> None:
    """Lock every table that a restore replaces. On SQLite, beginning the transaction did so.

    To hold some tables while waiting for the rest would deadlock with an edit that needs both.
    So it soon lets go of them all, and tries again.
    """
    if site.vendor == "sqlite":
        return
    tables = ", ".join(map(site.ops.quote_name, _replaced_tables()))
    while True:
        try:
            with transaction.atomic(), site.cursor() as cursor:
                cursor.execute("SET LOCAL lock_timeout = '100ms'")
                cursor.execute(f"LOCK TABLE {tables} IN ACCESS EXCLUSIVE MODE")
                cursor.execute("SET LOCAL lock_timeout = DEFAULT")
            return
        except DatabaseError as error:
            if not is_busy(error):
                raise


def _export_to_sqlite(site: BaseDatabaseWrapper, file: Path) -> None:
    """Copy a PostgreSQL site, as of one moment, into a new SQLite file."""
    if not Schema(site).is_current:
        raise HostingError("Back up with the release that last served this database.")
    with _open_sqlite(file) as copy:
        Schema(copy).migrate()
        already_locked = site.in_atomic_block
        with transaction.atomic(), transaction.atomic(copy.alias), site.cursor() as cursor:
            if not already_locked:
                cursor.execute("SET TRANSACTION ISOLATION LEVEL REPEATABLE READ READ ONLY")
            _copy_rows(site, copy)


def _flush_tables(site: BaseDatabaseWrapper) -> None:
    site.ops.execute_sql_flush(
        site.ops.sql_flush(no_style(), _replaced_tables(), allow_cascade=True)
    )


def _replaced_tables() -> list[str]:
    """Return the tables that a restore empties.

    Logins and tokens too: an id may become another user's, and an ended one must stay ended.
    """
    logins: list[type[Model]] = [Session, Token, Answer]
    return [each._meta.db_table for each in logins + _backed_up_models()]


def _copy_rows(source: BaseDatabaseWrapper, target: BaseDatabaseWrapper) -> None:
    """Copy every backed-up model's rows, and how far its ids have come.

    In SQL, since saving a model would reset its dates.
    """
    quote = target.ops.quote_name
    with target.cursor() as cursor:
        for model in _backed_up_models():
            fields = model._meta.concrete_fields
            columns = ", ".join(quote(str(field.column)) for field in fields)
            holes = ", ".join(["%s"] * len(fields))
            insert = f"INSERT INTO {quote(model._meta.db_table)} ({columns}) VALUES ({holes})"
            stored = model._base_manager.using(source.alias).order_by("pk")
            rows = stored.values_list(*(field.attname for field in fields)).iterator(BATCH)
            while batch := list(islice(rows, BATCH)):
                pairs = (zip(fields, row, strict=True) for row in batch)
                cursor.executemany(
                    insert,
                    [[f.get_db_prep_save(value, target) for f, value in row] for row in pairs],
                )
    raise_counters(target, read_counters(source))


def _backed_up_models() -> list[type[Model]]:
    """Return the models of our apps, less the servers' own, the API's and unused permissions."""
    ours = (app for app in apps.get_app_configs() if app.name.startswith("charsheet."))
    every = (m for app in ours for m in app.get_models(include_auto_created=True))
    every = (m for m in every if m._meta.app_label not in ("hosting", "api"))
    return [m for m in every if m._meta.app_label != "accounts" or not m._meta.auto_created]


@contextmanager
def _open_sqlite(file: Path) -> Iterator[BaseDatabaseWrapper]:
    """Register a Django connection to an SQLite file, for the length of the block."""
    alias = str(file)
    both = {DEFAULT_DB_ALIAS: {}, alias: environment.sqlite_settings(file)}
    connections[alias] = copy = ConnectionHandler(both).create_connection(alias)
    try:
        yield copy
    finally:
        copy.close()
        del connections[alias]


def _new_backup_path(occasion: str) -> Path:
    folder: Path = settings.DATA / "backups"
    folder.mkdir(exist_ok=True)
    return folder / f"{occasion}-{timezone.now():%Y-%m-%d-%H%M%S-%f}.sqlite3"
