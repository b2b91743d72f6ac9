from argparse import ArgumentParser
from typing import Any

from django.conf import settings
from django.core.management import call_command
from django.db import connection

from charsheet.accounts import demo_logins, signup_links
from charsheet.accounts.models import User
from charsheet.hosting import demo
from charsheet.hosting.management.base import NO_ADMIN, HostingCommand
from charsheet.hosting.preparing import mark_as_prepared, preparation_lock, prepare


class Command(HostingCommand):
    help = "Bring the database and the static files up to date, for another server to serve."

    def add_arguments(self, parser: ArgumentParser) -> None:
        parser.add_argument(
            "--demo",
            action="store_true",
            help="add sample characters, and allow their public password",
        )

    def handle(self, *args: Any, **options: Any) -> None:
        self.prepare_site(options["demo"])
        url = settings.PUBLIC_URL
        self.ask_for_an_admin(url.geturl() if url else "<the site's address>")

    def prepare_site(self, with_demo: bool) -> None:
        if not with_demo:
            demo_logins.forbid()
        if kept := prepare():
            self.stdout.write(f"The database was upgraded. A backup from before is in {kept}")
        with preparation_lock():
            call_command("collectstatic", interactive=False, verbosity=0)
            logins = demo.install() if with_demo else []
        call_command("clearsessions")
        mark_as_prepared()
        place = settings.DATA if connection.vendor == "sqlite" else "PostgreSQL"
        self.stdout.write(f"Data is kept in {place}")
        for username, password in logins:
            self.stdout.write(f"Demo: log in as {username} with the password {password}")

    def ask_for_an_admin(self, url: str) -> None:
        """Say how the site gets an admin, if it has none."""
        if User.objects.admins().exists():
            return
        if User.objects.real().exists():
            self.stdout.write(NO_ADMIN)
        elif not settings.SIGN_UP_IS_OPEN:
            link = signup_links.sign_up_link(signup_links.HOST_LINK_LIFETIME)
            self.stdout.write(f"Sign up at {url}{link}")
