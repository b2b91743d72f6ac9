"""The names by which a listening server can be reached."""

import socket
from ipaddress import ip_address

import ifaddr

# What listens on every interface, and this machine's name there. Each is of one IP version only.
EVERY_INTERFACE = {"0.0.0.0": "localhost", "::": "[::1]"}


def reachable_hosts(host: str) -> list[str]:
    """Return the hosts, as written in a URL, that reach a server listening on `host`.

    The first is the one to open on this machine.
    """
    if host not in EVERY_INTERFACE:
        return [_as_in_url(host)]
    written = (ip.ip for adapter in ifaddr.get_adapters() for ip in adapter.ips)
    own = (ip_address(each if isinstance(each, str) else each[0]) for each in written)
    heard = (each for each in own if each.version == ip_address(host).version)
    # A link-local IPv6 address needs the name of an interface, which a browser won't take.
    usable = (x for x in heard if not x.is_loopback and not (x.version == 6 and x.is_link_local))
    return [EVERY_INTERFACE[host], *(_as_in_url(str(each)) for each in usable)]


def _as_in_url(host: str) -> str:
    return f"[{host}]" if ":" in host else host


def likeliest_lan_host(hosts: list[str]) -> str:
    """Return the host that a phone on the same network most likely reaches, or "" if none.

    Home routers give 192.168, and containers 172.
    """
    others = [
        each for each in hosts if not each.startswith(("localhost", "127.", "[::1]", "169.254."))
    ]
    return min(
        others, key=lambda x: (not x.startswith("192.168."), x.startswith("172.")), default=""
    )


def machine_names() -> list[str]:
    name = socket.gethostname().lower()
    return [name, f"{name}.local"]
