"""Settings read from environment variables. A bad value exits with an error that says why."""

import os
from importlib.util import find_spec
from ipaddress import IPv4Network, IPv6Network, ip_network
from pathlib import Path
from typing import Any
from urllib.parse import SplitResult, urlsplit

import environ


def database_settings(data: Path) -> dict[str, Any]:
    """Return the settings for DATABASE_URL, or else for the SQLite file in the data folder."""
    url = os.environ.get("DATABASE_URL")
    if not url:
        return sqlite_settings(data / "charsheet.sqlite3")
    if urlsplit(url).scheme not in ("postgres", "postgresql"):
        raise SystemExit("DATABASE_URL must start with postgresql://. Unset it to use SQLite.")
    if not find_spec("psycopg"):
        raise SystemExit('DATABASE_URL needs a driver. Install Charsheet as ".[postgresql]".')
    return {**environ.Env.db_url_config(url), "CONN_MAX_AGE": None, "CONN_HEALTH_CHECKS": True}


def sqlite_settings(file: Path) -> dict[str, Any]:
    return {
        "ENGINE": "django.db.backends.sqlite3",
        "NAME": file,
        "CONN_MAX_AGE": None,
        "OPTIONS": {
            # A deferred transaction that later writes fails as "locked" instead of waiting.
            "transaction_mode": "IMMEDIATE",
            # Seconds that a write waits for its turn, before it is told that the site is busy.
            "timeout": 5,
            "init_command": "PRAGMA journal_mode=WAL",
        },
    }


def public_url() -> SplitResult | None:
    """Return CHARSHEET_URL, the site's address behind a reverse proxy, if it is set."""
    written = os.environ.get("CHARSHEET_URL", "").strip().rstrip("/").lower()
    if not written:
        return None
    url = urlsplit(written)
    if url.scheme not in ("http", "https") or not url.hostname or url.path or url.query:
        raise SystemExit("CHARSHEET_URL must be like https://sheets.example.org, with no path.")
    return url


def trusted_proxies() -> list[IPv4Network | IPv6Network] | None:
    """Return the networks in CHARSHEET_PROXY, or None if any address is trusted."""
    written = os.environ.get("CHARSHEET_PROXY", "").strip() or "127.0.0.1"
    if written == "*":
        return None
    try:
        return [ip_network(each.strip(), strict=False) for each in written.split(",")]
    except ValueError as error:
        raise SystemExit(
            f"CHARSHEET_PROXY must be addresses or ranges, such as 172.17.0.0/16, or *: {error}."
        ) from error


def sign_up_is_open() -> bool:
    """Return whether anyone may sign up. By default, not on a site with a public address."""
    usual = "invitation" if public_url() else "open"
    policy = os.environ.get("CHARSHEET_SIGN_UP", "").strip().lower() or usual
    if policy not in ("open", "invitation"):
        raise SystemExit("CHARSHEET_SIGN_UP must be open or invitation.")
    return policy == "open"
