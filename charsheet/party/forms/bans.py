"""The form for a change to what a campaign bans and requires."""

from django import forms
from django.utils.translation import gettext_lazy as _

from charsheet.ui.forms import NameField


class BansForm(forms.Form):
    """Each field is a button, or the box beside one, so that one of them is sent at a time."""

    ban = forms.IntegerField(required=False, min_value=1, max_value=2**63 - 1)
    require = forms.IntegerField(required=False, min_value=1, max_value=2**63 - 1)
    tag = NameField(label=_("Tag"), required=False)
    lift = NameField(required=False)
    lift_tag = NameField(required=False)
