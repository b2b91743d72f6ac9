"""Nothing is lost: a real server, under many hands, a kill and a full disk."""

import sqlite3
import subprocess
import sys
import threading
import time
from concurrent.futures import ThreadPoolExecutor
from contextlib import ExitStack, closing, suppress

import httpx
import psutil
import psycopg
import pytest

from tests.formats.test_portraits import picture
from tests.hosting.visitors import QUICK_HASHES, Visitor
from tests.pages import form_values, select, texts
from tests.servers import environment, serving

CLIENTS = 8


def at_once(visitors, path, times):
    """Every status, from all of them raising the same thing."""

    def press(visitor):
        return [visitor.post(path, steps=1).status_code for _ in range(times)]

    with ThreadPoolExecutor(len(visitors)) as pool:
        return [status for statuses in pool.map(press, visitors) for status in statuses]


def check_many_hands(user, urls):
    visitors = [user.at(urls[n % len(urls)]) for n in range(CLIENTS)]
    sheet = user.create(points=1000)
    assert at_once(visitors, sheet + "attributes/st/step/", 10) == [200] * 80
    assert {each.read(sheet, "#level-st") for each in visitors} == {"90"}

    # What is left pays for ten levels of DX, and forty are asked for.
    user.post(sheet + "state/", in_play="true")
    assert sorted(at_once(visitors, sheet + "attributes/dx/step/", 5)) == [200] * 10 + [422] * 30
    assert (user.read(sheet, "#level-dx"), user.read(sheet, "#unspent")) == ("20", "0")
    return sheet


@pytest.mark.slow
def test_eight_clients_lose_no_change_and_spend_no_point_twice(tmp_path):
    with serving(tmp_path, **QUICK_HASHES) as server:
        check_many_hands(Visitor(server.url).sign_up(), [server.url])


@pytest.mark.postgresql
def test_two_servers_share_one_database_and_nothing_else(tmp_path):
    shared = {"DATABASE_URL": environment(tmp_path)["DATABASE_URL"], **QUICK_HASHES}
    servers = [serving(tmp_path / name, **shared) for name in ("one", "two")]
    with ThreadPoolExecutor() as pool, ExitStack() as stack:
        one, two = (each.url for each in pool.map(stack.enter_context, servers))
        user = Visitor(one).sign_up()
        sheet = check_many_hands(user, [one, two])
        user.post(sheet + "portrait/", files={"image": ("face.png", picture())})
        portrait = select(user.at(two).get(sheet), "img.portrait")[0].attributes["src"]
        assert user.at(two).get(portrait).content.startswith(b"RIFF")
    assert not list(tmp_path.rglob("*.sqlite3"))


@pytest.mark.slow
def test_after_a_kill_every_acknowledged_edit_is_there_and_whole(tmp_path):
    with serving(tmp_path, **QUICK_HASHES) as server:
        user = Visitor(server.url).sign_up()
        sheets = [user.create(points=9000) for _ in range(4)]
        acknowledged, enough = dict.fromkeys(sheets, 0), threading.Event()

        def keep_raising(sheet):
            visitor = user.at(server.url)
            with suppress(httpx.TransportError):
                while visitor.post(sheet + "attributes/st/step/", steps=1).status_code == 200:
                    acknowledged[sheet] += 1
                    if acknowledged[sheet] == 15:
                        enough.set()

        with ThreadPoolExecutor(len(sheets)) as pool:
            pool.map(keep_raising, sheets)
            enough.wait(60)
            server.process.kill()

    assert enough.is_set()
    with serving(tmp_path, **QUICK_HASHES) as server:
        user = user.at(server.url)
        for sheet, count in acknowledged.items():
            raised = int(user.read(sheet, "#level-st")) - 10
            assert count <= raised <= count + 1
            assert len(select(user.get(sheet + "history/"), "main time")) == raised


def is_writing(data):
    """Whether an import has written some of its rows, and not yet committed them."""
    if url := environment(data).get("DATABASE_URL"):
        with psycopg.connect(url) as database:
            return (
                database.execute("SELECT pg_relation_size('supplements_entry')").fetchone()[0]
                > 10**6
            )
    return (data / "charsheet.sqlite3-wal").stat().st_size > 4 * 10**6


@pytest.mark.slow
def test_an_import_that_is_killed_leaves_nothing_and_can_be_done_again(tmp_path):
    table = "Name,Damage\n" + "".join(f"Sword {n} {'of old ' * 20},1d8\n" for n in range(3000))
    with serving(tmp_path, **QUICK_HASHES) as server, ThreadPoolExecutor() as pool:
        user = Visitor(server.url).sign_up()
        preview = user.post("/import/", htmx=False, pasted=table, name="Blades").headers["Location"]
        finishing = pool.submit(user.post, preview + "finish/", htmx=False)
        while not is_writing(tmp_path) and not finishing.done():
            time.sleep(0.005)
        server.process.kill()
        assert isinstance(finishing.exception(), httpx.TransportError)

    with serving(tmp_path, **QUICK_HASHES) as server:
        user = user.at(server.url)
        assert "Blades" not in texts(user.get("/supplements/"), "main h2")
        assert user.post(preview + "finish/", htmx=False).status_code == 302
        assert "Blades" in texts(user.get("/supplements/"), "main h2")


@pytest.mark.skipif(sys.platform != "linux", reason="Only Linux can limit another process's files.")
def test_a_full_disk_is_an_error_and_no_false_saved(tmp_path):
    with serving(tmp_path, DATABASE_URL="", log=subprocess.PIPE, **QUICK_HASHES) as server:
        user = Visitor(server.url).sign_up()
        sheet, process = user.create(), psutil.Process(server.process.pid)
        unlimited = process.rlimit(psutil.RLIMIT_FSIZE)
        process.rlimit(psutil.RLIMIT_FSIZE, (1, unlimited[1]))
        refused = user.post(sheet + "attributes/st/step/", steps=1)
        assert (refused.status_code, "may not be saved" in refused.text) == (500, True)
        assert user.read(sheet, "#level-st") == "10"
        assert user.get("/health/").status_code == 503

        process.rlimit(psutil.RLIMIT_FSIZE, unlimited)
        assert user.get("/health/").status_code == 200
        assert user.post(sheet + "attributes/st/step/", steps=1).status_code == 200
        assert user.read(sheet, "#level-st") == "11"
        server.process.kill()
        assert (
            f"ERROR django.request: Internal Server Error: {sheet}" in server.process.stderr.read()
        )
    with closing(sqlite3.connect(tmp_path / "charsheet.sqlite3")) as database:
        assert database.execute("PRAGMA integrity_check").fetchall() == [("ok",)]


def test_two_players_who_claim_the_last_potion_at_once_get_one_between_them(tmp_path):
    with serving(tmp_path, **QUICK_HASHES) as server:
        gm = Visitor(server.url).sign_up("gm")
        settings = form_values(gm.get("/campaigns/new/")) | {"name": "C", "keeps_accounts": ""}
        campaign = gm.post("/campaigns/new/", **settings).headers["HX-Redirect"]
        sheets = {}
        for name in ("ana", "bea"):
            player = Visitor(server.url).sign_up(name)
            player.post(gm.read(campaign + "settings/", "#invitation"), htmx=False)
            sheets[player] = player.post(campaign + "characters/add/", name=name).headers[
                "HX-Redirect"
            ]
        start = threading.Barrier(len(sheets))

        def claim(player, url):
            start.wait()
            return player.post(url, character=sheets[player].split("/")[2]).status_code

        for number in range(8):
            gm.post(
                campaign + "award/", reason="r", item=f"Potion {number}", entry="own", to_stash="on"
            )
            url = select(gm.get(campaign + "stash/"), ".stashed form")[0].attributes["action"]
            with ThreadPoolExecutor() as pool:
                assert sorted(pool.map(claim, sheets, [url, url])) == [200, 422]
        assert sum(len(select(x.get(sheet), "#item-rows > li")) for x, sheet in sheets.items()) == 8
