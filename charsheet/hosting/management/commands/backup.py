from argparse import ArgumentParser
from pathlib import Path
from typing import Any

from django.conf import settings
from django.core.management import CommandError
from django.db import connection

from charsheet.hosting import backups
from charsheet.hosting.management.base import HostingCommand
from charsheet.hosting.migrating import Schema


class Command(HostingCommand):
    help = "Write the whole site to one file. It can be done while the site is served."

    def add_arguments(self, parser: ArgumentParser) -> None:
        parser.add_argument("file", type=Path, metavar="FILE")

    def handle(self, *args: Any, **options: Any) -> None:
        file = options["file"].resolve()
        if file.is_dir() or not file.parent.is_dir():
            raise CommandError(f"{file} must name a file in a folder that exists.")
        if file.parent == settings.DATA and file.name.startswith(
            ("charsheet.sqlite3", "secret_key")
        ):
            raise CommandError(f"{file} is one of the site's own files. Choose another.")
        if not Schema(connection).is_a_site:
            raise CommandError(
                "There is no site to back up. Check CHARSHEET_DATA and DATABASE_URL."
            )
        backups.back_up(file)
        self.stdout.write(f"Backed up to {file}")
