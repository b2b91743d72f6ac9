"""How far along a user's import is, for their page to ask while it waits.

It is kept in the process. With several, a page that asks another one shows a bar with no figure.
"""

from collections.abc import Iterator, Sequence
from typing import TypeVar

from django.core.cache import cache

T = TypeVar("T")
ROWS_A_STEP = 50
KEPT_SECONDS = 5


def track_progress(rows: Sequence[T], user: int, start: float = 0, end: float = 1) -> Iterator[T]:
    """Yield the rows, moving the user's progress bar from `start` to `end` as they are taken."""
    for at, row in enumerate(rows):
        if not at % ROWS_A_STEP:
            cache.set(f"import-{user}", start + (end - start) * at / len(rows), KEPT_SECONDS)
        yield row
    cache.set(f"import-{user}", end, 1)


def fraction_done(user: int) -> float | None:
    """Return how far the user's import is, from 0 to 1, or None if this process doesn't know."""
    return cache.get(f"import-{user}")  # type: ignore[no-any-return]
