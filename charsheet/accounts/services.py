"""What a user can do to their own account."""

from axes.utils import reset
from django.contrib.auth.hashers import make_password

from charsheet.accounts.models import User
from charsheet.core.idempotency import atomic
from rules.core.refusals import Refusal


def set_password(*, user: User, password: str) -> None:
    """Give a user a new password, unless theirs has changed since they were loaded.

    That ends their logins and one-time links, and lifts any lock for wrong guesses.
    """
    hashed = make_password(password)
    with atomic():
        unchanged = User.objects.filter(pk=user.pk, password=user.password)
        if not unchanged.update(password=hashed, is_demo=False):
            raise Refusal("password_changed_meanwhile")
        reset(username=user.folded_name)
    user.password, user.is_demo = hashed, False


@atomic()
def set_units(*, user: User, units: str) -> None:
    User.objects.filter(pk=user.pk).update(units=units)
