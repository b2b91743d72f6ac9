"""Many open pages and a few busy editors, for a bounded time."""

import random
import statistics
import time
from collections.abc import Sequence
from concurrent.futures import ThreadPoolExecutor
from http.client import HTTPException
from typing import NamedTuple

import psutil

from scripts.benchmark.tabs import Tab

SECONDS = 30
POLL_EVERY = 3


class Load(NamedTuple):
    p95: float
    requests: int
    errors: int
    peak_bytes: int


def run(watching: Sequence[Tab], editing: Sequence[Tab], server: int) -> Load:
    """The editors' pages poll too. `server` is the id of its process."""
    start, chance, tabs = time.perf_counter() + 1, random.Random(0), [*editing, *watching]
    with ThreadPoolExecutor(len(tabs)) as pool:
        users = [
            pool.submit(_use, tab, start + chance.uniform(0, POLL_EVERY), tab in editing)
            for tab in tabs
        ]
        peak = 0
        while not all(user.done() for user in users):
            peak = max(peak, psutil.Process(server).memory_info().rss)
            time.sleep(0.25)
    answers = [each for user in users for each in user.result()]
    times = [each for each in answers if each is not None]
    return Load(statistics.quantiles(times, n=20)[-1], len(answers), answers.count(None), peak)


def _use(tab: Tab, start: float, edits: bool) -> list[float | None]:
    """Timed from when each request was due, so that a server that lags can't slow the load."""
    due = [(at, tab.poll) for at in range(0, SECONDS, POLL_EVERY)]
    schedule = [*due, *((at + 0.5, tab.raise_skill) for at in range(SECONDS if edits else 0))]
    times: list[float | None] = []
    for at, request in sorted(schedule, key=lambda each: each[0]):
        time.sleep(max(start + at - time.perf_counter(), 0))
        try:
            request()
            times.append(time.perf_counter() - start - at)
        except (OSError, HTTPException):
            tab.connection.close()
            times.append(None)
    return times
