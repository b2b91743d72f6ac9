"""Messages about the GM's screen: called rolls and retiring."""

from django.utils.functional import Promise
from django.utils.translation import gettext_lazy as _

TABLE: dict[str, Promise | str] = {
    "already_retired": _("%(name)s is already retired."),
    "already_rolled": _("That roll is already made."),
    "roll_call_over": _("The GM is no longer asking for that roll."),
    "too_many_roll_calls": _("%(limit)s rolls are waiting already. Close one first."),
}
