"""A new character, and its portrait."""

from django import forms
from django.utils.translation import gettext_lazy as _

from charsheet.ui.forms import (
    NameField,
    WholeNumberField,
)
from rules.character import USUAL_STARTING_POINTS


class NewCharacterForm(forms.Form):
    name = NameField(label=_("Name"), widget=forms.TextInput({"autofocus": True}))
    starting_points = WholeNumberField(
        label=_("Starting points"),
        low=0,
        initial=USUAL_STARTING_POINTS,
        help_text=_("Ask your GM. You can change it later."),
    )


class PortraitForm(forms.Form):
    image = forms.FileField(label=_("Image"), widget=forms.FileInput({"accept": "image/*"}))
