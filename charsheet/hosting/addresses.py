"""The names by which a listening server can be reached."""

import socket

import ifaddr

EVERY_INTERFACE = ("0.0.0.0", "::")


def reachable_hosts(host: str) -> list[str]:
    """Return the hosts, as written in a URL, that reach a server listening on `host`.

    The first is the one to open on this machine.
    """
    if host not in EVERY_INTERFACE:
        return [f"[{host}]" if ":" in host else host]
    adapters = ifaddr.get_adapters()
    own = [ip.ip for adapter in adapters for ip in adapter.ips if isinstance(ip.ip, str)]
    return ["localhost", *(address for address in own if not address.startswith("127."))]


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
