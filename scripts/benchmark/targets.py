"""Each target, measured against the running server."""

import re
import statistics
from collections.abc import Callable, Iterator
from dataclasses import replace
from functools import partial
from itertools import cycle
from typing import NamedTuple
from urllib.parse import urlencode, urljoin

from charsheet.characters.models import Character
from rules.character import Build
from scripts.benchmark import club, entangled, load
from scripts.benchmark.servers import serving_a_copy
from scripts.benchmark.tabs import Tab

BATCHES, BATCH = 12, 5
PARTY, PARTIES, HISTORY = 8, 3, 100
CATALOGUE = {"skills": 600, "traits": 10_000, "items": 400}
PAGES, EDITORS = 200, 30
FOES = (
    "medieval-wolf",
    "medieval-bandit",
    "medieval-poacher",
    "medieval-hill-ogre",
    "magic-clay-warden",
)
SEARCHES = ("a", "ac", "acu", "acute", "acute vi", "dur", "miedo", "luck 7", "zzz")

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


class Targets:
    def __init__(self, port: int, server: int) -> None:
        self.port, self.server = port, server
        self.source = club.catalogue(CATALOGUE)
        self.big = club.sheet_from(self.source)
        self.parties = [club.party(self.source, self.big, PARTY) for _ in range(PARTIES)]
        club.lengthen_history(HISTORY)
        gm, (player, self.second, *_) = self.parties[0]
        self.board, self.sheet = Tab(port, gm), Tab(port, player)

    def measure(self) -> Iterator[Figure]:
        yield from self._first_visit()
        yield from self._latencies()
        yield from self._forecast()
        yield from self._ten_times_the_rows()
        yield from self._ten_times_the_data()
        yield from self._load()
        yield from self._ten_times_the_entangled_rows()

    def _latencies(self) -> Iterator[Figure]:
        sheet, other, typed = self.sheet, Tab(self.port, self.second), cycle(SEARCHES)

        def search() -> float:
            return sheet.get(f"pick/traits/?q={next(typed).replace(' ', '+')}", htmx=True)

        def open_cold() -> float:
            Character.objects.filter(pk=_id(sheet)).amend()
            return sheet.open()

        for name, work, most in (
            ("Raise a skill on a big sheet", sheet.raise_skill, 6),
            ("Raise DX on it", other.raise_dx, 10),
            ("Open it", sheet.open, 15),
            ("Open it when the server doesn't have it in memory", open_cold, None),
            (f"Party board of {PARTY}", self.board.open, 25),
            ("Poll with nothing new", sheet.poll, 1.5),
            ("Picker search among 10,000", search, 6),
        ):
            timing = self._time(work)
            said = f"{timing.seconds * 1000:.1f} ms / {timing.baseline * 1000:.1f} ms"
            yield Figure(
                name,
                f"{said} = {timing.ratio:.1f}×",
                f"{most}×" if most else "",
                timing.ratio <= most if most else None,
            )

    def _forecast(self) -> Iterator[Figure]:
        six = {f"count_{_id(Tab(self.port, each))}": "on" for each in self.parties[0][1][:6]}
        ten = {f"creature_{id}": "2" for id in FOES}
        query = urlencode({**six, **ten, "armed": "on"})
        seconds = statistics.median(
            self.board.get(f"../forecast/?{query}", htmx=True) for _ in range(5)
        )
        assert b"goes-down" in self.board.body
        baseline = statistics.median(self.board.baseline() for _ in range(BATCH))
        said = f"{seconds * 1000:.0f} ms / {baseline * 1000:.1f} ms = {seconds / baseline:.0f}×"
        yield Figure("Forecast of 6 big sheets against 10 creatures", said, "2 s", seconds <= 2)

    def _ten_times_the_rows(self) -> Iterator[Figure]:
        _, (member,) = club.party(self.source, club.sheet_from(self.source, times=10), 1)
        huge = Tab(self.port, member)
        growth = {
            "edit": self._time(huge.raise_skill, against=self.sheet.raise_skill).ratio,
            "open": self._time(huge.open, against=self.sheet.open).ratio,
        }
        yield _growth("Ten times the rows", growth, 12)

    def _ten_times_the_entangled_rows(self) -> Iterator[Figure]:
        for name, build in entangled.BUILDS.items():
            few, many = (self._playing(build(count)) for count in (100, 1000))
            growth = {
                "rename": self._time(many.rename, against=few.rename, batches=2).ratio,
                "DX": self._time(many.raise_dx, against=few.raise_dx, batches=2).ratio,
            }
            yield _growth(f"Ten times the {name}", growth, 15)

    def _playing(self, build: Build) -> Tab:
        _, (member,) = club.party(self.source, replace(self.big, build=build), 1)
        tab = Tab(self.port, member)
        tab.open()
        return tab

    def _ten_times_the_data(self) -> Iterator[Figure]:
        with serving_a_copy() as smaller:
            club.lengthen_history(10 * HISTORY)
            yield _growth("Ten times the history", self._compared_with(smaller), 1.2)
        with serving_a_copy() as smaller:
            self.parties += [club.party(self.source, self.big, PARTY) for _ in range(9 * PARTIES)]
            yield _growth("Ten times the characters", self._compared_with(smaller), 1.2)

    def _compared_with(self, other_port: int) -> dict[str, float]:
        def works(port: int) -> dict[str, Work]:
            sheet, board = Tab(port, self.sheet.member), Tab(port, self.board.member)
            return {
                "open": sheet.open,
                "edit": sheet.raise_skill,
                "board": board.open,
                "history": partial(sheet.get, "history/"),
            }

        ours, theirs = works(self.port), works(other_port)
        return {name: self._time(ours[name], against=theirs[name]).ratio for name in ours}

    def _load(self) -> Iterator[Figure]:
        """Each party has its GM at the board, and the editors sit at the first few tables."""
        members = [each for gm, players in self.parties[1:] for each in (gm, *players)][:PAGES]
        tabs = [Tab(self.port, member) for member in members]
        for tab in reversed(tabs):
            tab.open()
        editing = [tab for tab in tabs if tab.member.skills][:EDITORS]
        result = load.run([tab for tab in tabs if tab not in editing], editing, self.server)
        megabytes = result.peak_bytes / 10**6
        yield Figure(
            f"{PAGES} pages polling, {EDITORS} editing",
            f"p95 {result.p95 * 1000:.0f} ms, {result.errors} errors in {result.requests}, "
            f"{megabytes:.0f} MB",
            "100 ms, 0, 200 MB",
            result.p95 < 0.1 and not result.errors and megabytes < 200,
        )

    def _first_visit(self) -> Iterator[Figure]:
        tab = self.sheet
        tab.open()
        size, cached = tab.size, True
        files = list({url.decode() for url in re.findall(rb'"(/static/[^"#]+)', tab.body)})
        for url in files:
            tab.get(url)
            size, cached = size + tab.size, cached and "immutable" in tab.caching
            if url.endswith(".css"):
                files += [urljoin(url, x.decode()) for x in re.findall(rb'url\("(.+?)"', tab.body)]
        said = f"{size / 1000:.0f} KB, {len(files)} static files {'' if cached else 'not '}cached"
        yield Figure("First visit, compressed", said, "120 KB", size <= 120_000 and cached)

    def _time(self, work: Work, against: Work | None = None, batches: int = BATCHES) -> Timing:
        """In alternate batches, so that a busy machine slows both alike.

        The first of a batch is dropped: the server may still be tidying up after the other kind.
        """
        timed: tuple[list[float], list[float]] = ([], [])
        for _ in range(batches):
            for request, times in zip((work, against or self.sheet.baseline), timed, strict=True):
                times += [request() for _ in range(BATCH + 1)][1:]
        return Timing(*map(statistics.median, timed))


def _growth(name: str, growth: dict[str, float], most: float) -> Figure:
    said = ", ".join(f"{work} {ratio:.2f}×" for work, ratio in growth.items())
    return Figure(name, said, f"{most}×", max(growth.values()) <= most)


def _id(tab: Tab) -> int:
    return int(tab.member.page.split("/")[2])
