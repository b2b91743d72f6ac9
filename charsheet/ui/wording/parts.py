"""The name of each part that a figure can be summed from."""

from django.utils.translation import gettext_lazy as _

PARTS = {
    "attribute": "%(detail)s",
    "award": _("Award: %(detail)s"),
    "base": _("Base"),
    "base_cost": _("Base cost"),
    "bonus": "%(detail)s",
    "bought": _("Bought"),
    "default_cap": _("Defaults count an attribute up to 20"),
    "formula": "%(detail)s",
    "frequency": _("Frequency %(detail)s"),
    "halved": _("%(detail)s: halved, rounding up"),
    "levels": _("Levels: %(detail)s"),
    "lost": _("Lost"),
    "minimum": _("Raised to the minimum"),
    "purchase": "%(detail)s",
    "rounding": _("Rounding"),
    "self_control": _("Self-control %(detail)s"),
    "starting_points": _("Starting points"),
    "switched_off": _("Switched off"),
    "training": _("Training [%(detail)s]"),
    "untrained": _("Untrained"),
}
