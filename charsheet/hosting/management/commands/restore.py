from argparse import ArgumentParser
from pathlib import Path
from typing import Any

from charsheet.accounts.models import User
from charsheet.hosting import backups
from charsheet.hosting.management.base import NO_ADMIN, HostingCommand
from charsheet.hosting.preparing import update_catalogues


class Command(HostingCommand):
    help = "Replace the whole site with a backup. What it replaces is kept in the data folder."

    def add_arguments(self, parser: ArgumentParser) -> None:
        parser.add_argument("file", type=Path, metavar="FILE")

    def handle(self, *args: Any, **options: Any) -> None:
        kept = backups.restore(options["file"])
        update_catalogues()
        if kept:
            self.stdout.write(f"The site as it was is kept in {kept}")
        self.stdout.write(f"Restored {options['file']}. Everyone must log in again.")
        if User.objects.real().exists() and not User.objects.admins().exists():
            self.stdout.write(NO_ADMIN)
