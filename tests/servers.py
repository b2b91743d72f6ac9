"""The real server, started as a user starts it."""

import os
import re
import subprocess
import sys
from contextlib import contextmanager
from pathlib import Path
from typing import NamedTuple

ROOT = Path(__file__).parents[1]
MANAGE = (sys.executable, str(ROOT / "manage.py"))


class Server(NamedTuple):
    url: str
    output: str
    process: subprocess.Popen


def environment(data, **variables):
    inherited = {
        name: value
        for name, value in os.environ.items()
        if not name.startswith(("CHARSHEET_", "DJANGO_", "DATABASE_URL"))
    }
    return {**inherited, "CHARSHEET_DATA": str(data), **variables}


@contextmanager
def serving(data, *options, command=MANAGE, cwd=ROOT, **variables):
    process = subprocess.Popen(
        [*command, "serve", "--port", "0", *options],
        cwd=cwd,
        env=environment(data, **variables),
        stdout=subprocess.PIPE,
        text=True,
    )
    with process:
        try:
            output = ""
            while "Ctrl+C" not in output:
                line = process.stdout.readline()
                assert line, f"the server stopped after printing: {output}"
                output += line
            yield Server(re.search(r"http://\S+(?=/)", output)[0], output, process)
        finally:
            process.kill()
