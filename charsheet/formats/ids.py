"""Ids for new entries."""

import re
from collections.abc import Container
from itertools import count

from rules.text import fold


def id_for(name: str, taken: Container[str] = ()) -> str:
    """Readable, and the same for the same name wherever it is made."""
    base = re.sub(r"\W+", "-", fold(name)).strip("-")[:80] or "entry"
    numbered = (f"{base}-{number}" for number in count(2))
    return next(id for id in numbered if id not in taken) if base in taken else base
