import sqlite3
from typing import Any

from django.core.management import BaseCommand, CommandError
from django.db import DatabaseError

from charsheet.hosting.migrating import HostingError


class HostingCommand(BaseCommand):
    """A fault of the disk, the database or a file is one line, and no traceback."""

    def execute(self, *args: Any, **options: Any) -> Any:
        try:
            return super().execute(*args, **options)
        except (HostingError, OSError) as error:
            raise CommandError(error) from error
        except (DatabaseError, sqlite3.Error) as error:
            raise CommandError(f"The database can't be used: {error}") from error
