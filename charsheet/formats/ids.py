"""Ids for new entries."""

import re
from collections.abc import Container
from itertools import chain, count

from rules.core.text import fingerprint, fold


def id_for(name: str, taken: Container[str] = ()) -> str:
    """Return a readable id that is not in `taken`, and is the same wherever it is made."""
    base = re.sub(r"\W+", "-", fold(name)).strip("-")[:80] or "entry"
    if base not in taken:
        return base
    # Names that differ only in punctuation have the same base.
    marked = f"{base}-{fingerprint(name)[:6]}"
    candidates = chain([marked], (f"{marked}-{number}" for number in count(2)))
    return next(id for id in candidates if id not in taken)
