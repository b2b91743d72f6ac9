from argparse import ArgumentParser
from typing import Any

from django.core.management import CommandError

from charsheet.accounts.models import User, fold_case
from charsheet.hosting.management.base import HostingCommand
from charsheet.hosting.preparing import check_prepared


class Command(HostingCommand):
    help = "Make a user an admin, who manages accounts and backups from the browser."

    def add_arguments(self, parser: ArgumentParser) -> None:
        parser.add_argument("username", metavar="USERNAME")

    def handle(self, *args: Any, **options: Any) -> None:
        check_prepared()
        user = User.objects.filter(folded_name=fold_case(options["username"])).first()
        if user is None:
            raise CommandError(f"There is no user called {options['username']}.")
        if not user.could_be_admin:
            raise CommandError(f"{user} has no password of their own, so can't be an admin.")
        User.objects.filter(pk=user.pk).update(is_superuser=True, is_active=True)
        self.stdout.write(f"{user} is now an admin.")
