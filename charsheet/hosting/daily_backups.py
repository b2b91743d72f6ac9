"""A backup for each day that an SQLite site is served."""

import logging
import time
from threading import Thread

from django.conf import settings
from django.db import connection
from django.utils import timezone

from charsheet.accounts.models import User
from charsheet.hosting import backups

BACKUPS_KEPT = 14
CHECK_SECONDS = 600

logger = logging.getLogger(__name__)


def start() -> None:
    """Start the thread that makes the daily backups."""
    Thread(target=_back_up_forever, name="daily backups", daemon=True).start()


def back_up_if_due() -> None:
    """Make today's backup unless there is one or the site has no users, then delete the oldest."""
    folder = settings.DATA / "backups"
    if any(folder.glob(f"daily-{timezone.now():%Y-%m-%d}-*.sqlite3")) or not User.objects.exists():
        return
    backups.back_up_to_data_folder("daily")
    for old in sorted(folder.glob("daily-????-??-??-*.sqlite3"))[:-BACKUPS_KEPT]:
        old.unlink()


def _back_up_forever() -> None:
    while True:
        try:
            back_up_if_due()
        except Exception:
            logger.exception("The daily backup failed. It will be tried again.")
        connection.close()
        time.sleep(CHECK_SECONDS)
