"""The base class of the hosting commands."""

import sqlite3
from typing import Any

from django.core.management import BaseCommand, CommandError
from django.db import DatabaseError

from charsheet.hosting.migrating import HostingError

NO_ADMIN = "The site has no admin. Run: charsheet make_admin USERNAME"


class HostingCommand(BaseCommand):
    """A command that reports a disk, database or file error in one line, with no traceback."""

    def execute(self, *args: Any, **options: Any) -> Any:
        try:
            return super().execute(*args, **options)
        except (HostingError, OSError) as error:
            raise CommandError(error) from error
        except (DatabaseError, sqlite3.Error) as error:
            raise CommandError(f"The database can't be used: {error}") from error
