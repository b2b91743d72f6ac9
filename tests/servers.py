"""The real server, started as a user starts it."""

import atexit
import os
import re
import secrets
import shutil
import signal
import socket
import subprocess
import sys
import tempfile
import time
from contextlib import contextmanager
from functools import cache
from pathlib import Path
from typing import NamedTuple

import psycopg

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
    if os.environ.get("DATABASE_URL") and "DATABASE_URL" not in variables:
        variables["DATABASE_URL"] = new_database(data)
    return {**inherited, "CHARSHEET_DATA": str(data), **variables}


@cache
def new_database(data):
    """When the tests run on PostgreSQL, each data folder gets a database of its own."""
    url, name = os.environ["DATABASE_URL"], f"test_{secrets.token_hex(6)}"

    def run(statement):
        with psycopg.connect(url, autocommit=True) as connection:
            connection.execute(statement)

    run(f"CREATE DATABASE {name}")
    atexit.register(run, f"DROP DATABASE {name} WITH (FORCE)")
    return re.sub(r"(://[^/]*/)[^?]*", rf"\1{name}", url)


def manage(data, *arguments, input=None, **variables):
    return subprocess.run(
        [*MANAGE, *map(str, arguments)],
        env=environment(data, **variables),
        input=input,
        capture_output=True,
        text=True,
        timeout=120,
        # With no terminal, a password is read from the input.
        start_new_session=True,
    )


@cache
def migrated_database():
    """A new site's. To make one for each server would take most of its test's time."""
    data = Path(tempfile.mkdtemp(prefix="charsheet-tests-"))
    atexit.register(shutil.rmtree, data, ignore_errors=True)
    assert manage(data, "prepare").returncode == 0
    return data / "charsheet.sqlite3"


@contextmanager
def serving(data, *options, command=MANAGE, cwd=ROOT, log=None, **variables):
    is_new = not (data / "charsheet.sqlite3").exists() and not os.environ.get("DATABASE_URL")
    if is_new and command == MANAGE and data.is_dir():
        shutil.copy(migrated_database(), data)
    process = subprocess.Popen(
        [*command, "serve", "--port", "0", *options],
        cwd=cwd,
        env=environment(data, **variables),
        stdout=subprocess.PIPE,
        stderr=log,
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


@contextmanager
def under_gunicorn(data, **variables):
    """The URL of two workers, started as the manual says."""
    with socket.create_server(("127.0.0.1", 0)) as listener:
        options = ["--workers", "2", "--threads", "4", "--bind", f"fd://{listener.fileno()}"]
        with subprocess.Popen(
            [sys.executable, "-m", "gunicorn", *options, "charsheet.wsgi"],
            cwd=ROOT,
            env=environment(data, **variables),
            pass_fds=[listener.fileno()],
        ) as process:
            try:
                yield f"http://127.0.0.1:{listener.getsockname()[1]}"
            finally:
                process.send_signal(signal.SIGINT)


def wait_until(is_so):
    deadline = time.monotonic() + 60
    while not is_so():
        assert time.monotonic() < deadline
        time.sleep(0.05)
