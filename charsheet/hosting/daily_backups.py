"""A backup for each day that a site is served, by one of its servers."""

import logging
import os
import sys
import time
from datetime import timedelta
from threading import Lock, Thread

from django.conf import settings
from django.db import connection
from django.utils import timezone

from charsheet.accounts.models import User
from charsheet.hosting import backups
from charsheet.hosting.models import BackupTurn

BACKUPS_KEPT = 14
CHECK_SECONDS = 600
# After this, a server that began the backup is taken to have died.
LONGEST_BACKUP = timedelta(hours=1)

logger = logging.getLogger(__name__)
_working = Lock()


def start() -> None:
    """Start the thread that makes the daily backups."""
    if sys.platform != "win32":
        # A worker that is forked must not inherit the thread's connections.
        release = _working.release
        os.register_at_fork(
            before=_working.acquire, after_in_parent=release, after_in_child=release
        )
    Thread(target=_back_up_forever, name="daily backups", daemon=True).start()


def back_up_if_due() -> None:
    """Make today's backup unless there is one or the site has no users, then delete the oldest."""
    folder, now = settings.DATA / "backups", timezone.now()
    if any(folder.glob(f"daily-{now:%Y-%m-%d}-*.sqlite3")) or not User.objects.exists():
        return
    BackupTurn.objects.get_or_create(pk=1, defaults={"due_at": now})
    if not BackupTurn.objects.filter(due_at__lte=now).update(due_at=now + LONGEST_BACKUP):
        return
    next_turn = now
    try:
        backups.back_up_to_data_folder("daily")
        # Servers on PostgreSQL may have no folder in common, in which to see that it is done.
        tomorrow = now.replace(hour=0, minute=0, second=0) + timedelta(days=1)
        next_turn = timezone.now() if connection.vendor == "sqlite" else tomorrow
    finally:
        BackupTurn.objects.update(due_at=next_turn)
    for old in sorted(folder.glob("daily-????-??-??-*.sqlite3"))[:-BACKUPS_KEPT]:
        old.unlink()


def _back_up_forever() -> None:
    while True:
        with _working:
            try:
                back_up_if_due()
            except Exception:
                logger.exception("The daily backup failed. It will be tried again.")
            connection.close()
        time.sleep(CHECK_SECONDS)
