from typing import Any

from axes.utils import reset
from django.contrib.auth.management.commands import changepassword


class Command(changepassword.Command):
    help = "Set a user's password, and let them in at once if wrong guesses locked them out."

    def handle(self, *args: Any, **options: Any) -> str | None:
        done = super().handle(*args, **options)
        if options["username"]:
            reset(username=options["username"].lower())
        return done
