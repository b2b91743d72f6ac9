"""Many open pages and a few busy editors, for a bounded time."""

import random
import statistics
import time
from collections.abc import Sequence
from concurrent.futures import ThreadPoolExecutor
from http.client import HTTPException
from typing import NamedTuple

import psutil
from django.conf import settings

from charsheet.play.views.notifications import IDLE_POLL_FACTOR
from scripts.benchmark.figures import Work
from scripts.benchmark.tabs import Tab

SECONDS = 30
# On a machine whose baseline is slower than this, the load's clock is slowed in proportion.
USUAL_BASELINE = 0.003
# A p95 in seconds. Beyond it, the line of requests is growing.
KEEPING_UP = 0.5
POLL_EVERY = settings.POLL_MILLISECONDS // 1000

Schedule = list[tuple[float, Work]]


class Load(NamedTuple):
    p95: float
    requests: int
    errors: int
    peak_bytes: int


def run(
    tabs: Sequence[Tab], editors: int, server: int, slowed: float = 1, seconds: int = SECONDS
) -> Load:
    """The editors sit at the first few tables, and poll too. `server` is the id of its process."""
    start, chance = time.perf_counter() + 1, random.Random(0)
    editing = [tab for tab in tabs if tab.member.skills][:editors]
    with ThreadPoolExecutor(len(tabs)) as pool:
        users = [
            pool.submit(_use, tab, _schedule(tab, tab in editing, seconds, chance), start, slowed)
            for tab in tabs
        ]
        peak = 0
        while not all(user.done() for user in users):
            peak = max(peak, psutil.Process(server).memory_info().rss)
            time.sleep(0.25)
    answers = [each for user in users for each in user.result()]
    times = [each for each in answers if each is not None]
    return Load(statistics.quantiles(times, n=20)[-1], len(answers), answers.count(None), peak)


def _schedule(tab: Tab, edits: bool, seconds: int, chance: random.Random) -> Schedule:
    """What a page asks for out of a fight, and an edit a second."""
    kinds = {tab.poll: POLL_EVERY, tab.ask_for_calls: POLL_EVERY * IDLE_POLL_FACTOR}
    due: Schedule = []
    for request, every in (kinds | {tab.raise_skill: 1} if edits else kinds).items():
        first = chance.uniform(0, every)
        due += [(first + at, request) for at in range(0, seconds, every) if first + at < seconds]
    return sorted(due, key=lambda each: each[0])


def _use(tab: Tab, schedule: Schedule, start: float, slowed: float) -> list[float | None]:
    """Timed from when each request was due, so that a server that lags can't slow the load."""
    times: list[float | None] = []
    for at, request in schedule:
        due = start + at * slowed
        time.sleep(max(due - time.perf_counter(), 0))
        try:
            request()
            times.append(time.perf_counter() - due)
        except (OSError, HTTPException):
            tab.connection.close()
            times.append(None)
    return times
