"""Messages about accounts and the running of the site."""

from django.utils.functional import Promise
from django.utils.translation import gettext_lazy as _

ACCOUNTS: dict[str, Promise | str] = {
    "invitation_ended": _("This invitation no longer works"),
    "password_changed_meanwhile": _("The password was changed a moment ago, somewhere else."),
}
