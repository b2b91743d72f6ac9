"""What a site's admin can do. None of it opens anybody's sheets or campaigns."""

from pathlib import Path
from shutil import copyfileobj
from tempfile import TemporaryDirectory, TemporaryFile
from typing import IO

from django.conf import settings
from django.db.models import QuerySet

from charsheet import access
from charsheet.accounts import signup_links
from charsheet.accounts.models import User, fold_case
from charsheet.accounts.password_links import password_link
from charsheet.accounts.services import lock_accounts
from charsheet.core.errors import NotFound, get_or_raise
from charsheet.core.idempotency import atomic
from charsheet.hosting import backups
from charsheet.hosting.services import deleting
from rules.core.refusals import Refusal


def check_admin(user: User) -> None:
    if not access.runs_the_site(user):
        raise NotFound


def find_accounts(user: User, typed: str = "") -> QuerySet[User]:
    """Return the accounts whose name has what was typed in it."""
    check_admin(user)
    return User.objects.filter(folded_name__contains=fold_case(typed)).order_by("folded_name")


def get_account(user: User, pk: int) -> User:
    """Return somebody else's account. As no admin acts on their own, the site always keeps one."""
    return get_or_raise(find_accounts(user).exclude(pk=user.pk), pk=pk)


def make_invitation(*, user: User) -> str:
    """Return a path at which one person can sign up."""
    check_admin(user)
    return signup_links.sign_up_link(signup_links.HOST_LINK_LIFETIME, once=True)


def make_password_link(*, user: User, pk: int) -> str:
    account = get_account(user, pk)
    if not account.is_active:
        raise Refusal("account_disabled")
    return password_link(account)


@atomic()
def set_active(*, user: User, pk: int, is_active: bool) -> User:
    """Enable an account, or disable it, which shuts it out at once and deletes nothing."""
    account = _lock_account(user, pk)
    account.is_active = is_active
    account.save(update_fields=["is_active"])
    return account


@atomic()
def set_admin(*, user: User, pk: int, is_admin: bool) -> User:
    account = _lock_account(user, pk)
    if is_admin and not account.could_be_admin:
        raise Refusal("admin_needs_password")
    account.is_superuser = is_admin
    account.save(update_fields=["is_superuser"])
    return account


@atomic()
def delete_account(*, user: User, pk: int) -> None:
    deleting.delete_account(_lock_account(user, pk), successors={})


def make_backup(*, user: User) -> IO[bytes]:
    """Return a temporary file with a backup of the site, open and rewound."""
    check_admin(user)
    # Copied, since Windows can't remove a folder while a file in it is open.
    file = TemporaryFile(dir=settings.DATA)  # noqa: SIM115 (the response closes it)
    with TemporaryDirectory(dir=settings.DATA, prefix=".download-") as folder:
        backups.back_up(path := Path(folder, "site"))
        with path.open("rb") as written:
            copyfileobj(written, file)
    file.seek(0)
    return file


def _lock_account(user: User, pk: int) -> User:
    """Return an account to change, if the user is still an admin once it is their turn."""
    lock_accounts()
    return get_account(get_or_raise(User.objects.able_to_log_in(), pk=user.pk), pk)
