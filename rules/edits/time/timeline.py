"""A clock that jumps from one thing that happens to the next."""

from collections import defaultdict
from collections.abc import Iterator
from heapq import heappop, heappush
from itertools import count

from rules.core.refusals import Refusal

# About a second of work.
MOST_HAPPENINGS = 300_000

# Yields the second at which it next does something, or None to wait until it is resumed.
Process = Iterator[int | None]


class Timeline:
    """Processes that are run in order of time, from second 0 up to `end`."""

    def __init__(self, end: int) -> None:
        self.now, self.end = 0, end
        # A heap of: the second that is due, priority, a number that breaks ties, process and owner.
        self._due: list[tuple[int, int, int, Process, object]] = []
        self._waiting: dict[object, list[tuple[int, int, Process]]] = defaultdict(list)
        self._numbers = count()

    def start(self, process: Process, priority: int, owner: object) -> None:
        """Add a process. Of those due in the same second, a lower `priority` goes first."""
        self._advance(priority, next(self._numbers), process, owner)

    def resume(self, owner: object) -> None:
        """Let an owner's processes that had nothing to do look again."""
        for each in self._waiting.pop(owner, ()):
            self._advance(*each, owner)

    def stop(self) -> None:
        """End with the present second."""
        self.end = self.now

    def run(self) -> None:
        for _ in range(MOST_HAPPENINGS):
            if not self._due or self._due[0][0] > self.end:
                return
            self.now, priority, number, process, owner = heappop(self._due)
            self._advance(priority, number, process, owner)
        raise Refusal("too_much_happens")

    def _advance(self, priority: int, number: int, process: Process, owner: object) -> None:
        when = next(process, self.end + 1)
        if when is None:
            self._waiting[owner].append((priority, number, process))
        elif when <= self.end:
            heappush(self._due, (when, priority, number, process, owner))
