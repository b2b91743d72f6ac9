"""An invitation is at an address that the players can open."""

from urllib.parse import urlsplit

import pytest

from charsheet.hosting.addresses import likeliest_lan_host
from tests.pages import select, shown


def invitation(table, host):
    page = table.gm.get(table.url + "settings/", headers={"Host": host})
    return urlsplit(shown(page, "#invitation")).netloc, bool(select(page, "svg.qr-code"))


@pytest.mark.parametrize("host", ["127.0.0.1:8000", "localhost:8000", "[::1]:8000"])
def test_a_gm_on_the_servers_own_machine_gets_its_network_address(table, settings, host):
    assert invitation(table, host) == (host, False)
    settings.NETWORK_URL = "http://192.168.1.7:8000"
    assert invitation(table, host) == ("192.168.1.7:8000", True)


def test_an_address_that_already_reaches_the_site_is_kept(table, settings):
    settings.NETWORK_URL = "http://192.168.1.7:8000"
    assert invitation(table, "testserver") == ("testserver", True)


@pytest.mark.parametrize(
    ("hosts", "chosen"),
    [
        (["localhost", "172.17.0.1", "10.0.0.4", "192.168.1.7"], "192.168.1.7"),
        (["localhost", "172.17.0.1", "169.254.3.3", "10.0.0.4"], "10.0.0.4"),
        (["127.0.0.1"], ""),
    ],
)
def test_the_home_network_is_preferred(hosts, chosen):
    assert likeliest_lan_host(hosts) == chosen
