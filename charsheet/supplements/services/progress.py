"""How far along an import is, for its page to ask any server while it waits."""

import time
from collections.abc import Iterator, Sequence
from typing import TypeVar

from charsheet.accounts.models import User
from charsheet.supplements.models import Draft

T = TypeVar("T")
SECONDS_A_STEP = 0.4


def track_progress(rows: Sequence[T], draft: int, start: float = 0, end: float = 1) -> Iterator[T]:
    """Yield the rows, moving a draft's progress from `start` to `end` as they are taken."""
    stored, noted_at = Draft.objects.filter(pk=draft), time.monotonic()
    for at, row in enumerate(rows):
        if time.monotonic() - noted_at >= SECONDS_A_STEP:
            stored.update(progress=start + (end - start) * at / len(rows))
            noted_at = time.monotonic()
        yield row
    if end == 1 and stored.exclude(progress=None).exists():
        stored.update(progress=None)


def fraction_done(user: User) -> float | None:
    """Return how far the user's latest import is, from 0 to 1, or None if none is under way."""
    return user.drafts.exclude(progress=None).values_list("progress", flat=True).last()
