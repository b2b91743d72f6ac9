"""Messages about pregens, gifts of characters, guests and share links."""

from django.utils.functional import Promise
from django.utils.translation import gettext_lazy as _

SHARING: dict[str, Promise | str] = {
    "offer_gone": _("That character is no longer on offer. Somebody may have been quicker."),
    "one_pregen_each": _("You have taken one of these already. Ask your GM for another."),
    "npc_in_encounter": _(
        "%(name)s is an NPC in an encounter, and can't change hands until a GM takes it out."
    ),
    "no_guests": _("This campaign doesn't let guests in. Sign up, or log in."),
    "needs_account": _("A guest plays in one campaign. For that, you need an account."),
    "username_taken": _("Somebody has that username. Choose another."),
}
