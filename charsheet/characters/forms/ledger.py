"""The points that a character is given."""

from django import forms
from django.utils.translation import gettext_lazy as _

from charsheet.ui.forms import (
    NameField,
    WholeNumberField,
)


class StartingPointsForm(forms.Form):
    value = WholeNumberField(label=_("Starting points"))


class AwardForm(forms.Form):
    points = WholeNumberField(label=_("Points earned"))
    reason = NameField(label=_("Reason"), required=False)
