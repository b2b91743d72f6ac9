"""The form for how many of an item to sell, give or take."""

from decimal import Decimal

from django import forms
from django.http import QueryDict
from django.utils.translation import gettext_lazy as _

from charsheet.ui.forms import NumberField
from charsheet.wording.numbers import number
from rules.core import limits


class CountForm(forms.Form):
    count = NumberField(label=_("How many"), required=False, low=0, high=limits.MEASURE)

    def __init__(self, data: QueryDict | None, most: Decimal) -> None:
        super().__init__(data, initial={"count": most})
        self.fields["count"].help_text = self.help_for(most)
        if most == 1:
            self.fields["count"] = NumberField(required=False, widget=forms.HiddenInput)

    @staticmethod
    def help_for(most: Decimal) -> str:
        return _("Of %(count)s.") % {"count": number(most)}
