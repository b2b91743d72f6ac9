"""The figures that a GCS file stores, as a player would name them."""

from decimal import Decimal

from django.utils.translation import gettext_lazy as _

from charsheet.formats.gcs.read.stored_results import Comparison
from charsheet.wording import numbers

_FIGURES = {
    "basic_lift_kg": _("Basic Lift, in kg"),
    "block": _("Block"),
    "damage": _("Damage"),
    "dodge": _("Dodge"),
    "dr": _("DR"),
    "level": _("Level"),
    "move": _("Move"),
    "parry": _("Parry"),
    "points": _("Points"),
    "price": _("Price"),
    "swing": _("Swing"),
    "thrust": _("Thrust"),
    "value": _("Level"),
    "weight_kg": _("Weight, in kg"),
}


def describe_comparison(comparison: Comparison) -> tuple[str, str, str]:
    """Return the figure's label, our value and the file's, as text."""
    what = " · ".join(filter(None, (comparison.name, str(_FIGURES[comparison.figure]))))
    return what, _format_figure(comparison.ours), _format_figure(comparison.stored)


def describe_difference(said: tuple[str, str, str]) -> str:
    """Return a sentence on a figure that differs, from what `describe_comparison` gives."""
    words = dict(zip(("what", "ours", "stored"), said, strict=True))
    return _("%(what)s is %(ours)s here, but the file stores %(stored)s.") % words


def _format_figure(figure: object) -> str:
    if isinstance(figure, list):
        return " / ".join(map(_format_figure, figure[:5]))
    if isinstance(figure, Decimal):
        return numbers.number(figure)
    return "–" if figure is None else str(figure)[:80]
