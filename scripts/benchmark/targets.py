"""Each target, measured against the running server."""

import re
from collections.abc import Collection, Iterator
from dataclasses import replace
from decimal import Decimal
from functools import partial
from itertools import cycle
from urllib.parse import urlencode, urljoin

from django.conf import settings

from charsheet.characters.models import Character
from charsheet.play.services.best_buys import RECENT_ENTRIES
from rules.character import Build
from rules.edits.best_buys import MOST_BUYS
from scripts.benchmark import club, entangled, load, long_poison, loot, painting, real_files
from scripts.benchmark.fights import Ambush
from scripts.benchmark.figures import BATCHES, Figure, Timing, Work, median_of, timed
from scripts.benchmark.servers import serving_a_copy
from scripts.benchmark.tabs import Tab
from scripts.time_import import seconds_to_import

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
FILTERS = (
    "kind=advantages",
    "kind=disadvantages&cost=10",
    "kind=all-traits&q=acute",
    "kind=skills&attribute=dx",
    "kind=advantages&available=on",
)
SEARCHES = ("a", "ac", "acu", "acute", "acute vi", "dur", "miedo", "luck 7", "zzz")


class Targets:
    def __init__(self, port: int, server: int) -> None:
        self.port, self.server = port, server
        self.source = club.catalogue(CATALOGUE)
        self.big = club.sheet_from(self.source)
        self.parties = [club.party(self.source, self.big, PARTY) for _ in range(PARTIES)]
        club.lengthen_history(HISTORY)
        gm, (player, self.second, *_) = self.parties[0]
        self.board, self.sheet = Tab(port, gm), Tab(port, player)
        self.party_tab = partial(self.board.get, "../")

    def measure(self, wanted: Collection[str]) -> Iterator[Figure]:
        """The parts that are `wanted`, or else all."""
        parts = {
            "visit": self._first_visit,
            "pages": self._latencies,
            "rows": self._ten_times_the_rows,
            "party": self._ten_times_the_party,
            "data": self._ten_times_the_data,
            "load": self._load,
            "editors": self._most_editors,
            "entangled": self._ten_times_the_entangled_rows,
            "loot": self._ten_times_the_loot,
            "files": self._real_files,
            "import": self._import,
            "paint": self._paint,
            "forecast": self._forecast,
            "time": self._month_of_poison,
            "fights": self._automatic_turns,
            "buys": self._best_buys,
        }
        if unknown := set(wanted) - parts.keys():
            raise SystemExit(f"No part is called {min(unknown)}. They are: {', '.join(parts)}.")
        for name, part in parts.items():
            if name in wanted or not wanted:
                yield from part()

    def _latencies(self) -> Iterator[Figure]:
        sheet, other, typed = self.sheet, Tab(self.port, self.second), cycle(SEARCHES)
        filters = cycle(FILTERS)

        def search() -> float:
            return sheet.get(f"pick/traits/?q={next(typed).replace(' ', '+')}", htmx=True)

        def browse() -> float:
            return sheet.get(f"catalogue/?{next(filters)}", htmx=True)

        def open_cold() -> float:
            Character.objects.filter(pk=_id(sheet)).update_with_revision()
            return sheet.open()

        for name, work, most in (
            ("Raise a skill on a big sheet", sheet.raise_skill, 5),
            ("Raise DX on it", other.raise_dx, 8),
            ("Open it", sheet.open, 8),
            ("Open it when the server doesn't have it in memory", open_cold, None),
            (f"Party board of {PARTY}", self.board.open, 10),
            (f"Party tab of {PARTY}", self.party_tab, 10),
            ("Poll with nothing new", sheet.poll, 1.5),
            ("Picker search among 10,000", search, 6),
            ("The catalogue, filtered, among 10,000", browse, 8),
        ):
            yield self._time(work).figure(name, most)

    def _real_files(self) -> Iterator[Figure]:
        if not real_files.FOLDER.is_dir():
            yield Figure("Other people's GCS files", f"not found in {real_files.FOLDER}", "", None)
            return
        wizard = self._playing(real_files.every_spell())
        name = f"Edit a sheet with {len(wizard.member.skills)} spells"
        for edit, work, most in (("a spell", wizard.raise_skill, 60), ("IQ", wizard.raise_iq, 45)):
            yield self._time(work, batches=2).figure(f"{name}: {edit}", most)
        for file, most in zip(real_files.largest_templates(), (40, 25), strict=True):
            *choices, summary = real_files.template_steps(self.port, file)
            name = f"Template of {file.stat().st_size // 1000} KB"
            if timings := sorted(
                (self._time(x, batches=1) for x in choices), key=lambda x: x.ratio
            ):
                median = timings[len(timings) // 2]
                yield median.figure(f"{name}: the median of {len(timings)} choices", 12)
            yield self._time(summary, batches=1).figure(f"{name}: its summary", most)

    def _import(self) -> Iterator[Figure]:
        seconds = min(seconds_to_import(settings.DATA, 5_000, f"Run {n}") for n in range(2))
        yield Timing(seconds, median_of(self.sheet.baseline, 50)).figure("Import 5,000 rows", 1400)

    def _month_of_poison(self) -> Iterator[Figure]:
        baseline = median_of(self.sheet.baseline, 50)
        for work, effects in (
            ("A month of poison each minute, until it kills", [long_poison.POISON]),
            ("The same, survived to the end", [long_poison.POISON, long_poison.REGROWTH]),
        ):
            seconds = median_of(partial(long_poison.seconds_to_pass, *effects), 3)
            yield (
                Timing(seconds, baseline).figure(work, None)._replace(target="1 s", met=seconds < 1)
            )

    def _paint(self) -> Iterator[Figure]:
        work = "From a tap to its figure painted, CPU ÷ 4"
        seconds = painting.tap_to_paint(self.port, self.sheet.member)
        if seconds is None:
            yield Figure(work, "Chromium is not installed", "", None)
        else:
            yield Figure(work, f"median {seconds * 1000:.0f} ms", "100 ms", seconds <= 0.1)

    def _forecast(self) -> Iterator[Figure]:
        six = {f"count_{_id(Tab(self.port, each))}": "on" for each in self.parties[0][1][:6]}
        ten = {f"creature_{id}": "2" for id in FOES}
        query = urlencode({**six, **ten, "armed": "on"})
        seconds = median_of(partial(self.board.get, f"../forecast/?{query}", htmx=True), 5)
        assert b"goes-down" in self.board.body
        timing = Timing(seconds, median_of(self.board.baseline, 50))
        figure = timing.figure("Forecast of 6 big sheets against 10 creatures", None)
        yield figure._replace(target="2 s", met=seconds <= 2)

    def _automatic_turns(self) -> Iterator[Figure]:
        # Enough HP for the party to be standing after eighty attacks.
        tough = replace(self.big, build=replace(self.big.build, adjustments={"hp": Decimal(200)}))
        eight, eighty = (
            Ambush(self.port, club.party(self.source, tough, 5)[0], bandits) for bandits in (8, 80)
        )
        yield self._time(eight.play_the_npcs, batches=3).figure("Eight automatic turns", 100)
        growth = self._time(eighty.play_the_npcs, against=eight.play_the_npcs, batches=1)
        yield growth.figure("Eighty, against eight", 12)

    def _best_buys(self) -> Iterator[Figure]:
        _, (member,) = club.party(self.source, self.big, 1)
        club.fill_log(member, RECENT_ENTRIES)
        tab = Tab(self.port, member)
        timing = self._time(partial(tab.get, "best-buys/", htmx=True), batches=4)
        assert tab.body.count(b'id="buy-') == MOST_BUYS
        yield timing.figure("Best buys on a big sheet, with a full log", 40)

    def _ten_times_the_rows(self) -> Iterator[Figure]:
        _, (member,) = club.party(self.source, club.sheet_from(self.source, times=10), 1)
        huge = Tab(self.port, member)
        growth = {
            "edit": self._time(huge.raise_skill, against=self.sheet.raise_skill).ratio,
            "open": self._time(huge.open, against=self.sheet.open).ratio,
        }
        yield _growth("Ten times the rows", growth, 12)

    def _ten_times_the_party(self) -> Iterator[Figure]:
        few, many = (Tab(self.port, club.party(self.source, self.big, n)[0]) for n in (10, 100))

        def open_cold(gm: Tab, path: str) -> float:
            Character.objects.filter(
                campaign__memberships__user=gm.member.user
            ).update_with_revision()
            return gm.get(path)

        growth = {}
        for name, path in (("tab", "../"), ("board", "")):
            warm = partial(many.get, path), partial(few.get, path)
            growth[name] = self._time(warm[0], against=warm[1], batches=2).ratio
            cold = (min(open_cold(gm, path) for _ in range(2)) for gm in (many, few))
            growth[f"cold {name}"] = next(cold) / next(cold)
        yield _growth("Ten times the party", growth, 15)

    def _ten_times_the_entangled_rows(self) -> Iterator[Figure]:
        for name, build in entangled.BUILDS.items():
            few, many = (self._playing(build(count)) for count in (100, 1000))
            growth = {
                "rename": self._time(many.rename, against=few.rename, batches=2).ratio,
                "DX": self._time(many.raise_dx, against=few.raise_dx, batches=2).ratio,
            }
            yield _growth(f"Ten times the {name}", growth, 15)

    def _ten_times_the_loot(self) -> Iterator[Figure]:
        few, many = (
            median_of(partial(loot.seconds_to_loot, self.port, self.source, times), 3)
            for times in (1, 10)
        )
        yield Timing(many, few).figure("Ten times the items in a loot", 15)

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
        tabs, baseline = self._open_pages(), median_of(self.sheet.baseline, 200)
        slowed = max(baseline / load.USUAL_BASELINE, 1)
        result = load.run(tabs, EDITORS, self.server, slowed)
        megabytes, ratio = result.peak_bytes / 10**6, result.p95 / baseline
        yield Figure(
            f"{PAGES} pages polling, {EDITORS} editing, clock ÷ {slowed:.2f}",
            f"p95 {result.p95 * 1000:.0f} ms / {baseline * 1000:.1f} ms = {ratio:.1f}×, "
            f"{result.errors} errors, {megabytes:.0f} MB",
            "25×, 0, 200 MB",
            ratio <= 25 and not result.errors and megabytes < 200,
        )

    def _most_editors(self) -> Iterator[Figure]:
        tabs, baseline, held = self._open_pages(), median_of(self.sheet.baseline, 200), "none"
        for editors in range(10, 101, 10):
            result = load.run(tabs, editors, self.server, seconds=10)
            if result.errors or result.p95 > load.KEEPING_UP:
                break
            held = f"{editors}, at p95 {result.p95 * 1000:.0f} ms"
        said = f"{held}; baseline {baseline * 1000:.1f} ms"
        yield Figure(f"The most editors among {PAGES} pages", said, "", None)

    def _open_pages(self) -> list[Tab]:
        """Each party has its GM at the board."""
        while (len(self.parties) - 1) * (PARTY + 1) < PAGES:
            self.parties.append(club.party(self.source, self.big, PARTY))
        members = [each for gm, players in self.parties[1:] for each in (gm, *players)][:PAGES]
        tabs = [Tab(self.port, member) for member in members]
        for tab in reversed(tabs):
            tab.open()
            tab.ask_for_calls()
        return tabs

    def _first_visit(self) -> Iterator[Figure]:
        tab = self.sheet
        tab.open()
        size, cached, html = tab.size, True, len(tab.body)
        yield Figure("A big sheet's HTML", f"{html / 1000:.0f} KB", "150 KB", html <= 150_000)
        files = list({url.decode() for url in re.findall(rb'"(/static/[^"#]+)', tab.body)})
        for url in files:
            tab.get(url)
            size, cached = size + tab.size, cached and "immutable" in tab.caching
            if url.endswith(".css"):
                files += [urljoin(url, x.decode()) for x in re.findall(rb'url\("(.+?)"', tab.body)]
        said = f"{size / 1000:.0f} KB, {len(files)} static files {'' if cached else 'not '}cached"
        yield Figure("First visit, compressed", said, "150 KB", size <= 150_000 and cached)

    def _time(self, work: Work, against: Work | None = None, batches: int = BATCHES) -> Timing:
        return timed(work, against or self.sheet.baseline, batches)


def _growth(name: str, growth: dict[str, float], most: float) -> Figure:
    said = ", ".join(f"{work} {ratio:.2f}×" for work, ratio in growth.items())
    return Figure(name, said, f"{most}×", max(growth.values()) <= most)


def _id(tab: Tab) -> int:
    return int(tab.member.page.split("/")[2])
