"""Messages about accounts and the running of the site."""

from django.utils.functional import Promise
from django.utils.translation import gettext_lazy as _

ACCOUNTS: dict[str, Promise | str] = {
    "account_disabled": _("That account is disabled. Enable it first."),
    "admin_needs_password": _("Only an account with a password of its own can be an admin."),
    "demo_is_shared": _("The demo's accounts are shared, so they can't be deleted from here."),
    "last_admin": _("The site needs an admin. Make someone else one first, under Site admin."),
    "invitation_ended": _("This invitation no longer works"),
    "password_changed_meanwhile": _("The password was changed a moment ago, somewhere else."),
}
