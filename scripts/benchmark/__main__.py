"""Starts the real server on loopback with generated data, and measures it against its targets."""

import os
import re
import subprocess
import sys
from collections.abc import Iterator
from contextlib import contextmanager

from scripts.scratch_site import scratch_site

VERDICTS = {True: "met", False: "MISSED", None: ""}


@contextmanager
def serving() -> Iterator[tuple[int, int]]:
    """The port, and the id of the process."""
    command = [sys.executable, "manage.py", "serve", "--port", "0"]
    environment = {**os.environ, "DJANGO_SETTINGS_MODULE": "scripts.benchmark.settings"}
    with subprocess.Popen(command, env=environment, stdout=subprocess.PIPE, text=True) as server:
        try:
            ports = (re.search(r"http://.+:(\d+)/", line) for line in server.stdout or ())
            yield int(next(filter(None, ports))[1]), server.pid
        finally:
            server.kill()


def main() -> int:
    with scratch_site(), serving() as (port, server):
        # Models can't be imported any earlier.
        from scripts.benchmark.targets import Targets

        print(f"{'Work':<50}{'Measured / baseline':<56}Target")
        verdicts = []
        for figure in Targets(port, server).measure():
            row = f"{figure.work:<50}{figure.measured:<56}{figure.target:<19}{VERDICTS[figure.met]}"
            print(row.rstrip(), flush=True)
            verdicts += [] if figure.met is None else [figure.met]
    print(f"{sum(verdicts)} of {len(verdicts)} targets met")
    return 0 if all(verdicts) else 1


if __name__ == "__main__":
    sys.exit(main())
