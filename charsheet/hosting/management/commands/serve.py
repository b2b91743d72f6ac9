from argparse import ArgumentParser
from functools import cache
from typing import Any
from wsgiref.types import WSGIApplication

from django.conf import settings
from django.core.management import CommandError
from django.db import connection
from waitress.server import create_server

from charsheet.hosting import addresses, connections, daily_backups, oversize
from charsheet.hosting.application import build_application
from charsheet.hosting.management.commands import prepare

# Room in a request's body for a form's other fields, beside its files.
FORM_BYTES = 2**17


class Command(prepare.Command):
    help = "Prepare the database and serve Charsheet."

    def add_arguments(self, parser: ArgumentParser) -> None:
        parser.add_argument("--host", default="127.0.0.1", help="0.0.0.0 serves the whole network")
        parser.add_argument("--port", type=int, default=8000, help="0 takes any free port")
        parser.add_argument(
            "--in-container",
            action="store_true",
            help="show CHARSHEET_HOSTS in addresses and links, and not the container's own",
        )
        super().add_arguments(parser)

    def handle(self, *args: Any, **options: Any) -> None:
        # Bind first, so that an older release still serving this port isn't migrated under it.
        site = cache(build_application)
        server = self._listen(options["host"], options["port"], lambda *request: site()(*request))
        self.prepare_site(options["demo"])
        hosts = addresses.reachable_hosts(options["host"])
        settings.ALLOWED_HOSTS += hosts + addresses.machine_names()
        site()
        if options["in_container"]:
            # Phones can't reach a container's own addresses, nor open a pattern.
            hosts = ["localhost", *(x for x in settings.CHOSEN_HOSTS if x[0] not in ".*")]
        # A name such as localhost may stand for two addresses, and then gives two servers.
        port = getattr(server, "effective_port", None) or server.effective_listen[0][1]

        urls = [f"http://{host}:{port}" for host in hosts]
        if nearest := addresses.likeliest_lan_host(hosts):
            settings.NETWORK_URL = f"http://{nearest}:{port}"
        urls += [settings.PUBLIC_URL.geturl()] if settings.PUBLIC_URL else []
        for url in urls:
            self.stdout.write(f"Charsheet is at {url}/")
        self.ask_for_an_admin(urls[-1])
        connection.close()
        daily_backups.start()
        self.stdout.write("Press Ctrl+C to stop.")
        self.stdout.flush()
        server.run()

    def _listen(self, host: str, port: int, site: WSGIApplication) -> Any:
        """Bind a waitress server to the port, and return it without running it."""
        if not 0 <= port < 2**16:
            raise CommandError(f"{port} is not a port: use 0 to 65535.")
        sockets: dict[int, Any] = {}
        try:
            server = create_server(
                site,
                map=sockets,
                host=host,
                port=port,
                # At waitress's defaults, about a hundred idle browsers lock everyone else out.
                connection_limit=connections.connection_limit(),
                # Seconds. An open page asks more often than this, so it keeps its connection.
                channel_timeout=30,
                cleanup_interval=10,
                asyncore_use_poll=True,
                # Enough to answer polls while a few edits wait in the request queue.
                threads=6,
                max_request_body_size=settings.UPLOAD_MEGABYTES * 2**20 + FORM_BYTES,
                # The application itself decides whose proxy headers to trust.
                clear_untrusted_proxy_headers=False,
            )
        except (OSError, ValueError) as error:
            raise CommandError(
                f"Can't listen on {host}, port {port}: {error}. Try another --host or --port."
            ) from error
        for listener in sockets.values():
            listener.channel_class = oversize.Channel
        return server
