"""The real server, in a process of its own."""

import os
import re
import shutil
import subprocess
import sys
import tempfile
from collections.abc import Iterator
from contextlib import contextmanager
from pathlib import Path

from django.conf import settings
from django.db import connection


@contextmanager
def serving(data: Path) -> Iterator[tuple[int, int]]:
    """The port, and the id of the process."""
    command = [sys.executable, "manage.py", "serve", "--port", "0"]
    environment = {
        **os.environ,
        "CHARSHEET_DATA": str(data),
        "DJANGO_SETTINGS_MODULE": "scripts.benchmark.settings",
    }
    with subprocess.Popen(command, env=environment, stdout=subprocess.PIPE, text=True) as server:
        try:
            ports = (re.search(r"http://.+:(\d+)/", line) for line in server.stdout or ())
            yield int(next(filter(None, ports))[1]), server.pid
        finally:
            server.kill()


@contextmanager
def serving_a_copy() -> Iterator[int]:
    """The port of a second server, with the site as it is now. Nothing may write meanwhile."""
    with connection.cursor() as cursor:
        cursor.execute("PRAGMA wal_checkpoint(TRUNCATE)")
    with tempfile.TemporaryDirectory(ignore_cleanup_errors=True) as folder:
        # Closing a database's file drops this process's locks on it.
        connection.close()
        shutil.copytree(settings.DATA, folder, dirs_exist_ok=True)
        with serving(Path(folder)) as (port, _):
            yield port
