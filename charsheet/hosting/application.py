"""The WSGI application, the same for `serve` and for any other server."""

import gc
from collections.abc import Iterable
from ipaddress import ip_address
from wsgiref.types import StartResponse, WSGIApplication, WSGIEnvironment

from django.conf import settings
from django.core.handlers.wsgi import WSGIHandler
from django.db import DatabaseError, connection
from waitress.proxy_headers import proxy_headers_middleware

from charsheet.hosting import daily_backups
from charsheet.hosting.migrating import HostingError
from charsheet.hosting.preparing import is_prepared, share_secret_key


def get_wsgi_application() -> WSGIApplication:
    """Return the WSGI application, and start the daily backups.

    Raises HostingError unless `charsheet prepare` has run.
    """
    try:
        if not is_prepared():
            raise HostingError("Run `charsheet prepare` first, with the same settings.")
        share_secret_key()
    except DatabaseError as error:
        raise HostingError(f"The database can't be used: {error}") from error
    # A server may fork after this, and its workers must not share a connection.
    connection.close()
    application = build_application()
    daily_backups.start()
    return application


def build_application() -> WSGIApplication:
    """Build the WSGI application, and tune the garbage collector for serving."""
    site = WSGIHandler()
    # What is loaded by now lives for good, as do most cached sheets: collect garbage less often.
    gc.freeze()
    gc.set_threshold(20_000, 20, 20)
    return _trust_proxy_headers(site) if settings.PUBLIC_URL else site


def _trust_proxy_headers(site: WSGIHandler) -> WSGIApplication:
    """Wrap the site to take the scheme and client address from a trusted proxy's headers only."""
    headers = {"x-forwarded-for", "x-forwarded-proto"}
    proxied = proxy_headers_middleware(site, trusted_proxy="*", trusted_proxy_headers=headers)

    def either(environ: WSGIEnvironment, start_response: StartResponse) -> Iterable[bytes]:
        chosen = proxied if _is_trusted_proxy(environ.get("REMOTE_ADDR", "")) else site
        return chosen(environ, start_response)

    return either


def _is_trusted_proxy(peer: str) -> bool:
    # A Unix socket has no address, and only this machine can reach it.
    if settings.PROXIES is None or not peer:
        return True
    address = ip_address(peer)
    return any(address in network for network in settings.PROXIES)
