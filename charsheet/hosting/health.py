"""Finding out whether the site can save a change."""

import logging
import os
import secrets
from tempfile import TemporaryFile

from django.conf import settings
from django.db import DatabaseError, transaction

from charsheet.accounts.models import User
from charsheet.core.locks import is_busy
from charsheet.core.models import Receipt

# About what one edit writes.
PROBE_BYTES = 2**16

logger = logging.getLogger(__name__)


def find_trouble() -> str:
    """Return what keeps the site from working, or "" if nothing does."""
    checks = {
        "no database": User.objects.exists,
        "the database can't be written to": _write_to_database,
        "the data folder can't be written to": _write_to_data_folder,
    }
    for trouble, check in checks.items():
        try:
            check()
        except (DatabaseError, OSError) as error:
            # Then somebody else is writing.
            if not is_busy(error):
                logger.exception("The health check failed: %s", trouble)
                return trouble
    return ""


@transaction.atomic
def _write_to_database() -> None:
    Receipt.objects.create(key=secrets.token_hex()).delete()


def _write_to_data_folder() -> None:
    """Ask the disk for new room, since a database may fit a small row into what it has."""
    with TemporaryFile(dir=settings.DATA) as file:
        file.write(os.urandom(PROBE_BYTES))
