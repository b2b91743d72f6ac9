"""A site in a temporary folder, for the timing scripts."""

import os
import tempfile
from collections.abc import Iterator
from contextlib import contextmanager
from pathlib import Path

import django
from django.core.management import call_command


@contextmanager
def scratch_site() -> Iterator[Path]:
    with tempfile.TemporaryDirectory(ignore_cleanup_errors=True) as folder:
        os.environ.update(CHARSHEET_DATA=folder, DJANGO_SETTINGS_MODULE="charsheet.settings")
        # Never a real site's database.
        os.environ.pop("DATABASE_URL", None)
        django.setup()
        # Models can't be imported any earlier.
        from charsheet.supplements.services.bundled import load_bundled

        call_command("migrate", verbosity=0)
        call_command("collectstatic", interactive=False, verbosity=0)
        load_bundled()
        yield Path(folder)
