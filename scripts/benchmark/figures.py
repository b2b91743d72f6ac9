"""Timing one kind of request against another, and the row that tells of it."""

import statistics
from collections.abc import Callable
from typing import NamedTuple

BATCHES, BATCH = 12, 5

Work = Callable[[], float]


class Figure(NamedTuple):
    work: str
    measured: str
    target: str
    # None for a figure that has no target.
    met: bool | None


class Timing(NamedTuple):
    seconds: float
    baseline: float

    @property
    def ratio(self) -> float:
        return self.seconds / self.baseline

    def figure(self, work: str, most: float | None) -> Figure:
        said = f"{self.seconds * 1000:.1f} ms / {self.baseline * 1000:.1f} ms = {self.ratio:.1f}×"
        return Figure(work, said, f"{most}×" if most else "", self.ratio <= most if most else None)


def timed(work: Work, against: Work, batches: int = BATCHES) -> Timing:
    """In alternate batches, so that a busy machine slows both alike.

    The first of a batch is dropped: the server may still be tidying up after the other kind.
    """
    both: tuple[list[float], list[float]] = ([], [])
    for _ in range(batches):
        for request, times in zip((work, against), both, strict=True):
            times += [request() for _ in range(BATCH + 1)][1:]
    return Timing(*map(statistics.median, both))


def median_of(work: Work, times: int) -> float:
    return statistics.median(work() for _ in range(times))
