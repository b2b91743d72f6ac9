import gc
from argparse import ArgumentParser
from typing import Any

from django.conf import settings
from django.core.management import CommandError, call_command
from django.core.wsgi import get_wsgi_application
from django.db import connection
from waitress.server import create_server

from charsheet.accounts import signup_links
from charsheet.accounts.models import User
from charsheet.hosting import addresses, demo, oversize
from charsheet.hosting.management.base import HostingCommand
from charsheet.hosting.preparing import alone, prepare

# What a form adds to its files.
FORM_BYTES = 2**17


class Command(HostingCommand):
    help = "Prepare the database and serve Charsheet."

    def add_arguments(self, parser: ArgumentParser) -> None:
        parser.add_argument("--host", default="127.0.0.1", help="0.0.0.0 serves the whole network")
        parser.add_argument("--port", type=int, default=8000, help="0 takes any free port")
        parser.add_argument("--demo", action="store_true", help="add sample characters")

    def handle(self, *args: Any, **options: Any) -> None:
        if kept := prepare():
            self.stdout.write(f"The database was upgraded. A backup from before is in {kept}")
        with alone():
            call_command("collectstatic", interactive=False, verbosity=0)
            logins = demo.install() if options["demo"] else []
        call_command("clearsessions")
        needs_a_first_user = not settings.SIGN_UP_IS_OPEN and not User.objects.exists()
        connection.close()

        hosts = addresses.reachable_hosts(options["host"])
        settings.ALLOWED_HOSTS += hosts + addresses.machine_names()
        server = self._listen(options["host"], options["port"])
        # A name such as localhost may stand for two addresses, and then gives two servers.
        port = getattr(server, "effective_port", None) or server.effective_listen[0][1]

        place = settings.DATA if connection.vendor == "sqlite" else "PostgreSQL"
        self.stdout.write(f"Data is kept in {place}")
        for username, password in logins:
            self.stdout.write(f"Demo: log in as {username} with the password {password}")
        urls = [f"http://{host}:{port}" for host in hosts]
        if nearest := addresses.for_the_network(hosts):
            settings.NETWORK_URL = f"http://{nearest}:{port}"
        urls += [settings.PUBLIC_URL.geturl()] if settings.PUBLIC_URL else []
        for url in urls:
            self.stdout.write(f"Charsheet is at {url}/")
        if needs_a_first_user:
            self.stdout.write(
                f"Sign up at {urls[-1]}{signup_links.sign_up_link(signup_links.FROM_THE_HOST)}"
            )
        self.stdout.write("Press Ctrl+C to stop.")
        self.stdout.flush()
        # What is loaded by now stays for good, and so do most sheets: don't keep sifting them.
        gc.freeze()
        gc.set_threshold(20_000, 20, 20)
        server.run()

    def _listen(self, host: str, port: int) -> Any:
        if not 0 <= port < 2**16:
            raise CommandError(f"{port} is not a port: use 0 to 65535.")
        application = get_wsgi_application()
        proxy: dict[str, Any] = {
            "trusted_proxy": settings.PROXY,
            "trusted_proxy_headers": {"x-forwarded-for", "x-forwarded-proto"},
        }
        sockets: dict[int, Any] = {}
        try:
            server = create_server(
                application,
                map=sockets,
                host=host,
                port=port,
                # At waitress's defaults, about a hundred idle browsers lock everyone else out.
                connection_limit=1000,
                asyncore_use_poll=True,
                # Enough to answer polls while a few edits wait in the request queue.
                threads=6,
                max_request_body_size=settings.UPLOAD_MEGABYTES * 2**20 + FORM_BYTES,
                **(proxy if settings.PUBLIC_URL else {}),
            )
        except (OSError, ValueError) as error:
            raise CommandError(
                f"Can't listen on {host}, port {port}: {error}. Try another --host or --port."
            ) from error
        for listener in sockets.values():
            listener.channel_class = oversize.Channel
        return server
