"""Two workers under gunicorn, with many hands on them at once."""

import subprocess
import sys
from concurrent.futures import ThreadPoolExecutor
from threading import Barrier

import pytest

from charsheet.hosting import demo
from tests.hosting.test_durability import check_many_hands
from tests.hosting.test_exposure import HTTPS, PROXIED
from tests.hosting.visitors import QUICK_HASHES, Visitor
from tests.pages import form_values, select, shown, texts
from tests.servers import ROOT, environment, manage, under_gunicorn, wait_until

pytestmark = pytest.mark.slow

CAMPAIGN, SUBMITTED = "/campaigns/1/", "/characters/2/"


@pytest.fixture(scope="module")
def site(tmp_path_factory):
    data = tmp_path_factory.mktemp("site")
    assert "log in as demo" in manage(data, "prepare", "--demo", **QUICK_HASHES).stdout
    with under_gunicorn(data, **QUICK_HASHES) as url:
        yield url


def logged_in(url, name):
    visitor = Visitor(url)
    assert visitor.log_in(name, demo.PASSWORD).status_code == 302
    return visitor


def together(*posts):
    """Each is a visitor, a path and its fields, and goes on a connection of its own."""
    start = Barrier(len(posts))

    def send(visitor, path, fields):
        own = visitor.at(visitor.client.base_url)
        start.wait()
        return own.post(path, **fields).status_code

    with ThreadPoolExecutor(len(posts)) as pool:
        return list(pool.map(send, *zip(*posts, strict=True)))


def untapped(page, form):
    """As another window would send it."""
    return {name: value for name, value in form_values(page, form).items() if name != "request_key"}


@pytest.mark.parametrize("by_another_release", [False, True])
def test_a_site_that_this_release_has_not_prepared_says_so(tmp_path, by_another_release):
    if by_another_release:
        manage(tmp_path, "prepare")
        (tmp_path / "prepared").write_text("other files")
    command = [sys.executable, "-c", "import charsheet.wsgi"]
    result = subprocess.run(command, cwd=ROOT, env=environment(tmp_path), capture_output=True)
    assert b"Run `charsheet prepare` first" in result.stderr


def test_it_serves_static_files_and_believes_its_proxy(tmp_path):
    told = manage(tmp_path, "prepare", CHARSHEET_SIGN_UP="invitation", **HTTPS).stdout
    assert "Sign up at https://sheets.example.org/" in told
    with under_gunicorn(tmp_path, **HTTPS) as url:
        proxy = Visitor(url, **PROXIED)
        stylesheet = select(proxy.get("/rules/"), "[rel=stylesheet]")[0].attributes["href"]
        assert "immutable" in proxy.get(stylesheet).headers["Cache-Control"]
        assert Visitor(url).get("/rules/").status_code == 301


def test_many_workers_make_one_daily_backup(tmp_path):
    manage(tmp_path, "prepare", "--demo", **QUICK_HASHES)
    with under_gunicorn(tmp_path, **QUICK_HASHES):
        wait_until(lambda: any(tmp_path.glob("backups/daily-*")))
    # On PostgreSQL, another server has a folder of its own.
    database = environment(tmp_path).get("DATABASE_URL", "")
    other = tmp_path / "other" if database else tmp_path
    code = "from charsheet.hosting.daily_backups import back_up_if_due; back_up_if_due()"
    assert manage(other, "shell", "-c", code, DATABASE_URL=database).returncode == 0
    assert len(list(tmp_path.rglob("daily-*"))) == 1


@pytest.mark.postgresql
def test_no_edit_is_lost(site):
    check_many_hands(Visitor(site).sign_up(), [site])


@pytest.mark.postgresql
def test_an_approval_awards_and_purchases_at_once_all_count(site):
    gm, player = logged_in(site, demo.GM), logged_in(site, demo.PLAYER)
    review = {"seen": gm.read(SUBMITTED + "review/", "[name=seen]"), "approve": ""}
    award = (gm, CAMPAIGN + "award/", {"characters": [1, 2], "points": 10, "reason": "r"})
    before = int(gm.read(SUBMITTED, "#unspent"))
    statuses = together(*[(gm, SUBMITTED + "review/", review)] * 2, *[award] * 4)
    assert max(statuses) < 500
    assert "Approved" in gm.read(SUBMITTED, ".review-state")

    st, purchase = (
        int(gm.read(SUBMITTED, "#level-st")),
        (player, SUBMITTED + "attributes/st/step/", {"steps": 1}),
    )
    assert together(*[award, purchase] * 4) == [200] * 8
    assert int(player.read(SUBMITTED, "#level-st")) == st + 4
    assert int(player.read(SUBMITTED, "#unspent")) == before + 40


@pytest.mark.postgresql
def test_a_turn_sent_from_many_windows_is_taken_once_while_sheets_change(site):
    gm = logged_in(site, demo.GM)
    lineup = {"name": "F", "count_1": "on", "count_5": 2}
    fight = gm.post(CAMPAIGN + "encounters/new/", **lineup).headers["HX-Redirect"]
    gm.post(select(gm.get(fight), "#begin")[0].attributes["formaction"])
    fp = int(gm.read("/characters/1/play/", "#level-pool-fp"))
    tiring = (gm, "/characters/1/play/pools/fp/step/", {"steps": -1})
    for _ in range(3):
        page = gm.get(fight)
        miss = untapped(page, "#act-form") | {
            select(page, "[name$=-dice]")[0].attributes["name"]: "17"
        }
        turn = (gm, select(page, "#act-form")[0].attributes["action"], miss)
        assert sorted(together(*[turn] * 4, *[tiring] * 2)) == [200] * 3 + [422] * 3
    page = gm.get(fight)
    assert (len(texts(page, "#log .attacks")), "Round 2" in shown(page, "#whose-turn")) == (3, True)
    assert int(gm.read("/characters/1/play/", "#level-pool-fp")) == fp - 6
