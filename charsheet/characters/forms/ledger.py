"""The points that a character is given."""

from django import forms
from django.utils.translation import gettext_lazy as _

from charsheet.ui.forms import (
    NameField,
    WholeNumberField,
)


class StartingPointsForm(forms.Form):
    value = WholeNumberField(label=_("Starting points"), low=0)


class AwardForm(forms.Form):
    points = WholeNumberField(label=_("Points earned"))
    reason = NameField(label=_("Reason"), required=False)

    def clean_points(self) -> int:
        points: int = self.cleaned_data["points"]
        if not points:
            raise forms.ValidationError(_("Type how many points to give, or to take with a minus."))
        return points
