import re
import socket
import subprocess
import sys
import zipfile
from contextlib import ExitStack
from http.client import HTTPConnection
from urllib.parse import urlsplit
from urllib.request import Request, urlopen

import ifaddr
import pytest
from hatchling.builders.wheel import WheelBuilder

from charsheet.accounts.models import User
from charsheet.characters import store
from charsheet.characters.models import Character
from charsheet.hosting import addresses, demo
from tests.factories import PASSWORD, UserFactory
from tests.hosting.visitors import QUICK_HASHES, Visitor
from tests.servers import MANAGE, ROOT, environment, serving


def fetch(url, **headers):
    with urlopen(Request(url, headers=headers), timeout=30) as response:
        return response.read(), response.headers


@pytest.mark.slow
def test_a_wheel_serves_outside_the_checkout(tmp_path):
    (wheel,) = WheelBuilder(str(ROOT)).build(directory=str(tmp_path), versions=["standard"])
    with zipfile.ZipFile(wheel) as archive:
        archive.extractall(tmp_path / "site")
    # With -c, Python looks in the working folder before the installed checkout.
    command = (sys.executable, "-c", "from charsheet.cli import main; main()")
    with serving(tmp_path / "data", "--demo", command=command, cwd=tmp_path / "site") as server:
        page = fetch(server.url, **{"Accept-Language": "es"})[0].decode()
        stylesheet = re.search(r"/static/css/layout\.\w+\.css", page)[0]
        _, headers = fetch(server.url + stylesheet, **{"Accept-Encoding": "gzip"})
    assert "Crear cuenta" in page
    assert "log in as demo with the password charsheet-demo" in server.output
    assert (headers["Content-Encoding"], "immutable" in headers["Cache-Control"]) == ("gzip", True)


def test_the_secret_key_is_kept_and_a_busy_port_is_explained(tmp_path):
    with serving(tmp_path) as server:
        key = (tmp_path / "secret_key").read_text()
        command = [*MANAGE, "serve", "--port", server.url.rpartition(":")[2]]
        second = subprocess.run(
            command, env=environment(tmp_path), capture_output=True, text=True, timeout=60
        )
    assert server.url.startswith("http://127.0.0.1:")
    assert (second.returncode, "Try another --host or --port" in second.stderr) == (1, True)
    assert len(key) >= 50
    assert (tmp_path / "secret_key").read_text() == key


@pytest.mark.parametrize(
    ("host", "listed"),
    [("0.0.0.0", ["localhost", "192.0.2.7"]), ("::", ["[::1]", "[2001:db8::7]"])],
)
def test_only_addresses_that_the_server_hears_are_listed(monkeypatch, host, listed):
    own = ["127.0.0.1", "192.0.2.7", ("::1", 0, 0), ("fe80::7", 0, 2), ("2001:db8::7", 0, 0)]
    adapter = ifaddr.Adapter("eth0", "eth0", [ifaddr.IP(each, 8, "eth0") for each in own])
    monkeypatch.setattr(ifaddr, "get_adapters", lambda: [adapter])
    assert addresses.reachable_hosts(host) == listed


@pytest.mark.slow
def test_in_a_container_it_shows_the_hosts_that_it_is_told(tmp_path):
    with serving(tmp_path, "--in-container", CHARSHEET_HOSTS=".lan,192.168.1.20") as server:
        assert re.findall(r"is at http://(.*):", server.output) == ["localhost", "192.168.1.20"]


def test_the_demo_is_added_once_and_has_no_problems(db):
    demo.install()
    count = Character.objects.count()
    demo.install()
    assert Character.objects.count() == count > 0
    assert [sheet.problems for sheet in store.load_sheets(Character.objects.all()).values()] == [
        ()
    ] * count
    party = Character.objects.filter(npc=False, campaign__isnull=False)
    assert sorted(party.values_list("review", flat=True)) == ["", "", "", "submitted"]


@pytest.mark.slow
def test_the_demos_password_works_only_while_the_site_is_started_with_it(tmp_path):
    for options, status in ((["--demo"], 302), ([], 200), (["--demo"], 302)):
        with serving(tmp_path, *options, **QUICK_HASHES) as server:
            assert Visitor(server.url).log_in(demo.GM, demo.PASSWORD).status_code == status


def test_the_demo_leaves_a_real_account_alone(db):
    UserFactory(username="demo")
    demo.install()
    assert User.objects.get(username="demo").check_password(PASSWORD)
    assert not Character.objects.exists()


def test_an_upload_that_is_too_large_is_told_the_limit_in_its_language(tmp_path):
    with serving(tmp_path) as server:
        connection = HTTPConnection(server.url.removeprefix("http://"))
        headers = {"Content-Length": str(129 * 2**20), "Accept-Language": "es"}
        connection.request("POST", "/characters/import/", headers=headers)
        answer = connection.getresponse()
        assert answer.status == 413
        assert "100 archivos y 128 MB" in answer.read().decode()


def test_a_sender_that_reads_only_after_its_whole_upload_gets_the_message(tmp_path):
    with serving(tmp_path) as server:
        connection = HTTPConnection(server.url.removeprefix("http://"), timeout=60)
        body, headers = [bytes(2**20)] * 129, {"Content-Length": str(129 * 2**20)}
        connection.request("POST", "/characters/import/", body, headers)
        answer = connection.getresponse()
        assert (answer.status, "128 MB" in answer.read().decode()) == (413, True)


@pytest.mark.parametrize(("limit", "answers_meanwhile"), [("-Sn", True), ("-n", False)])
@pytest.mark.slow
def test_idle_connections_beyond_the_limit_on_open_files_do_no_harm(
    tmp_path, limit, answers_meanwhile
):
    command = ("sh", "-c", f'ulimit {limit} 256 && exec "$@"', "sh", *MANAGE)
    with serving(tmp_path, command=command) as server:
        first = Visitor(server.url)
        assert first.get("/health/").text == "ok\n"
        with ExitStack() as idle:
            for _ in range(270):
                idle.enter_context(
                    socket.create_connection(("127.0.0.1", urlsplit(server.url).port))
                )
            if answers_meanwhile:
                assert fetch(server.url + "/health/")[0] == b"ok\n"
            assert {first.get("/rules/").status_code for _ in range(5)} == {200}
        assert fetch(server.url + "/health/")[0] == b"ok\n"
