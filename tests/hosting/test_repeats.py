"""Saved, reply lost, sent again: to another server, at the same moment, and after a restart."""

from concurrent.futures import ThreadPoolExecutor

import pytest

from charsheet.hosting import demo
from tests.formats.gcs import sheet_file
from tests.hosting.visitors import QUICK_HASHES, Visitor
from tests.pages import select, texts
from tests.servers import serving

pytestmark = pytest.mark.slow

BRUNA, CAMPAIGN = "/characters/1/", "/campaigns/1/"


def all_that_shows(gm):
    pages = {
        "/": "h2",
        "/campaigns/": "main a",
        "/supplements/": "h2",
        BRUNA + "history/": ".history p",
        BRUNA + "play/": "#level-pool-hp, #money",
        CAMPAIGN: "main a",
        CAMPAIGN + "table/": "#log > li",
        CAMPAIGN + "stash/": ".stashed",
    }
    return {path: texts(gm.get(path), selector) for path, selector in pages.items()}


def requests_of_every_kind(gm):
    """Each is a path and its fields. Those that are no htmx requests are plain forms."""
    arrows = select(gm.get(BRUNA + "pick/items/?q=arrows"), "button.result")[0]
    yield arrows.attributes["formaction"], {}
    opened = gm.get(select(gm.get(BRUNA), "#items .opener")[-1].attributes["href"])
    row = select(opened, "#items [formaction$='/step/']")[-1].attributes["formaction"]
    row = row.removesuffix("step/")
    yield row + "step/", {"steps": 1}
    yield row + "sell/", {"count": 2}
    yield row + "give/", {"count": 3, "to": "stash"}
    yield BRUNA + "play/injure/", {"damage": 4}
    yield BRUNA + "play/heal/", {"amount": 1}
    yield BRUNA + "play/pools/hp/step/", {"steps": -1}
    yield BRUNA + "play/roll/attributes/dx/", {"roll-sent": "1", "roll-dice": "3 4 5"}
    yield BRUNA + "name/", {"name": "Brunilda"}
    yield BRUNA + "undo/", {}
    yield CAMPAIGN + "award/", {"characters": [1], "points": 2, "reason": "r"}
    yield "/characters/new/", {"name": "Nuño", "starting_points": 100}
    yield "/characters/5/duplicate/", {"htmx": False}
    yield "/supplements/modern/copy/", {"htmx": False}
    yield "/characters/import/", {"htmx": False, "files": {"files": ("a.gcs", sheet_file())}}


def test_every_kind_of_request_counts_once(tmp_path):
    sent = []
    with (
        serving(tmp_path, "--demo", **QUICK_HASHES) as one,
        serving(tmp_path, "--demo", **QUICK_HASHES) as other,
    ):
        gm = Visitor(one.url)
        gm.log_in(demo.GM, demo.PASSWORD)
        state = all_that_shows(gm)
        for number, (path, fields) in enumerate(requests_of_every_kind(gm)):
            fields = {**fields, "request_key": number}
            first = gm.post(path, **fields)
            before, state = state, all_that_shows(gm)
            assert (first.status_code < 400, state != before) == (True, True), path
            again = gm.at(other.url).post(path, **fields)
            assert (again.status_code < 400, all_that_shows(gm)) == (True, state), path
            for header in (x for x in ("HX-Redirect", "Location") if x in first.headers):
                assert again.headers[header] == first.headers[header]
            sent.append((path, fields))

        hp = int(gm.read(BRUNA + "play/", "#level-pool-hp"))
        windows = [gm.at(each.url) for each in (one, other) * 3]
        with ThreadPoolExecutor(len(windows)) as pool:
            step = {"path": BRUNA + "play/pools/hp/step/", "steps": -1, "request_key": "twins"}
            statuses = sorted(pool.map(lambda each: each.post(**step).status_code, windows))
        assert statuses == [200] + [303] * 5
        assert int(gm.read(BRUNA + "play/", "#level-pool-hp")) == hp - 1
        state = all_that_shows(gm)

    with serving(tmp_path, "--demo", **QUICK_HASHES) as restarted:
        gm = gm.at(restarted.url)
        assert all(gm.post(path, **fields).status_code < 400 for path, fields in sent)
        assert all_that_shows(gm) == state
