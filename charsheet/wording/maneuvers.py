"""What each maneuver is for, in the few words that fit on its button."""

from django.utils.translation import gettext_lazy as _

MANEUVER_HINTS = {
    "attack": _("One attack"),
    "all_out_attack": _("Stronger, no defense"),
    "move_and_attack": _("Run, at a penalty"),
    "aim": _("Better next shot"),
    "evaluate": _("+1 to the next blow"),
    "feint": _("Lower their defense"),
    "all_out_defense": _("+2, or two defenses"),
    "move": _("Your whole Move"),
    "change_posture": _("Kneel, drop or stand"),
    "ready": _("Draw or reload"),
    "concentrate": _("Mental work"),
    "wait": _("Act on a cue"),
    "do_nothing": _("Let the turn pass"),
    "cast": _("A second a turn"),
}
