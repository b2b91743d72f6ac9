"""How many connections the system lets one server hold."""

import sys
from contextlib import suppress

WANTED = 1_000
# Python's select() takes 512 sockets on Windows, which has no poll().
ON_WINDOWS = 500
# A connection may have a file open too: one that it serves, or a large upload.
FILES_EACH = 2
# For the database, the log and the listening sockets.
SPARE_FILES = 64


def connection_limit() -> int:
    """Return how many connections fit, after raising the limit on open files if allowed."""
    if sys.platform == "win32":
        return ON_WINDOWS
    import resource

    needed = WANTED * FILES_EACH + SPARE_FILES
    limits = resource.getrlimit(resource.RLIMIT_NOFILE)
    files, allowed = (needed if x == resource.RLIM_INFINITY else min(x, needed) for x in limits)
    if files < allowed:
        # macOS may refuse less than the hard limit that it reports.
        with suppress(ValueError, OSError):
            resource.setrlimit(resource.RLIMIT_NOFILE, (allowed, limits[1]))
            files = allowed
    return max((files - SPARE_FILES) // FILES_EACH, 8)
