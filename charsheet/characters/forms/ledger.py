"""Forms for a character's starting points, and for awards of points and money."""

from typing import Any

from django import forms
from django.utils.translation import gettext_lazy as _

from charsheet.ui.forms import NameField, NumberField, WholeNumberField
from rules.core import limits


class MoneyField(NumberField):
    """An amount in whole cents."""

    places = 2

    def __init__(self, **options: Any) -> None:
        super().__init__(low=-limits.PRICE, high=limits.PRICE, **options)


class StartingPointsForm(forms.Form):
    value = WholeNumberField(label=_("Starting points"), low=0)


class AwardForm(forms.Form):
    points = WholeNumberField(label=_("Points earned"), required=False)
    money = MoneyField(label=_("Money"), required=False)
    reason = NameField(label=_("Reason"), required=False)

    def clean(self) -> None:
        if not self.errors and not any(
            self.cleaned_data.get(x) for x in ("points", "money", "item")
        ):
            self.add_error("points", _("Type how many points to give, or to take with a minus."))

    def award_kwargs(self) -> dict[str, Any]:
        """Return the award as keyword arguments for the edit or service that makes it."""
        data = self.cleaned_data
        return {
            "points": data["points"] or 0,
            "coins": data["money"] or 0,
            "reason": data["reason"],
        }
