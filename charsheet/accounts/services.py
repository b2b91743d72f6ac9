"""What a user can do to their own account."""

from axes.utils import reset
from django.contrib.auth.hashers import make_password

from charsheet.accounts.models import User
from charsheet.accounts.signup_links import Pass
from charsheet.core.idempotency import atomic
from charsheet.core.locks import lock_name
from charsheet.core.models import Receipt
from rules.core.refusals import Refusal


@atomic()
def sign_up(*, user: User, admission: Pass) -> None:
    """Save a new account."""
    lock_accounts()
    if not admission.allows_sign_up():
        raise Refusal("invitation_ended")
    if admission.receipt:
        Receipt.objects.get_or_create(key=admission.receipt)
    user.is_superuser = would_be_admin(admission)
    user.save()


def would_be_admin(admission: Pass) -> bool:
    """Return whether a new account would be the site's first, and so its admin.

    Not by a campaign's invitation: that would be the demo's, which any visitor can open.
    """
    return not admission.invitation and not User.objects.real().filter(guest_of=None).exists()


def lock_accounts() -> None:
    """Make others wait who would add an account, or change who runs the site."""
    lock_name("accounts")


def set_password(*, user: User, password: str) -> None:
    """Give a user a new password, unless theirs has changed since they were loaded.

    That ends their logins, tokens and one-time links, and lifts any lock for wrong guesses. A
    guest becomes a full account.
    """
    hashed = make_password(password)
    with atomic():
        unchanged = User.objects.filter(pk=user.pk, password=user.password)
        if not unchanged.update(password=hashed, is_demo=False, guest_of=None):
            raise Refusal("password_changed_meanwhile")
        user.tokens.all().delete()
        reset(username=user.folded_name)
    user.password, user.is_demo, user.guest_of = hashed, False, None


@atomic()
def set_units(*, user: User, units: str) -> None:
    User.objects.filter(pk=user.pk).update(units=units)
