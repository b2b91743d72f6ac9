from typing import Any

from axes.utils import reset
from django.contrib.auth.management.commands import changepassword

from charsheet.accounts.models import User, fold_case
from charsheet.hosting.management.base import HostingCommand
from charsheet.hosting.preparing import check_prepared


class Command(HostingCommand, changepassword.Command):
    help = "Set a user's password, and let them in at once if wrong guesses locked them out."

    def handle(self, *args: Any, **options: Any) -> str | None:
        check_prepared()
        user = User.objects.filter(folded_name=fold_case(options["username"] or "")).first()
        done = super().handle(*args, **{**options, **({"username": user.username} if user else {})})
        if user:
            User.objects.filter(pk=user.pk).update(is_demo=False)
            user.tokens.all().delete()
            reset(username=user.folded_name)
        return done
