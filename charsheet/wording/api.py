"""Messages that only a caller of the API gets."""

from django.utils.functional import Promise
from django.utils.translation import gettext_lazy as _

API: dict[str, Promise | str] = {
    "cast_on_the_play_view": _(
        "%(name)s is a spell. Cast it from the play view, which pays for it."
    ),
    "key_reused": _("That Idempotency-Key was sent with another request. Use a new one."),
    "no_token": _("Send a token that works, in the header “Authorization: Bearer TOKEN”."),
    "not_found": _("There is no such thing, or you may not do that to it."),
    "not_json": _("The request's body is not JSON."),
    "nothing_to_award": _("Give some points or money."),
    "nothing_to_roll": _("No skill or attribute is called “%(name)s”, and those are no dice."),
    "only_gm_rolls_in_secret": _("Only a GM rolls in secret."),
    "read_only_token": _("That token may only read."),
    "several_to_roll": _("That could be %(first)s or %(second)s. Give the whole name."),
    "site_busy": _("The site is busy, and nothing was done. Try again."),
    "unknown_pool": _("This sheet has no pool “%(pool)s”. It has: %(pools)s."),
}
