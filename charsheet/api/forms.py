"""The form for a new token."""

from django import forms
from django.utils.translation import gettext_lazy as _

from charsheet.ui.forms import NameField


class TokenForm(forms.Form):
    name = NameField(label=_("What it is for"))
    read_only = forms.BooleanField(label=_("It may only read"), required=False)
