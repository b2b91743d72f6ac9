"""The form for a choice that a template offers, such as "two of these skills"."""

from decimal import Decimal

from django import forms
from django.utils.translation import gettext_lazy as _

from charsheet.ui.forms import NameField, WholeNumberField
from rules.catalogue.templates.template import Choice
from rules.core.criteria import Bound


class ChoiceForm(forms.Form):
    name = NameField(label=_("Name of the choice"), required=False)
    compare = forms.ChoiceField(
        label=_("The player takes"),
        choices=[("is", _("Exactly")), ("at_least", _("At least")), ("at_most", _("At most"))],
    )
    number = WholeNumberField(
        label=_("How many"), initial=1, help_text=_("Points of disadvantages take a minus.")
    )
    by = forms.ChoiceField(
        label=_("Counted in"), choices=[("count", _("Options")), ("points", _("Points"))]
    )

    def choice(self) -> Choice:
        data = self.cleaned_data
        # "At least -15" is meant as 15 points of disadvantages or more, which is a lower sum.
        turned = {"at_least": "at_most", "at_most": "at_least"} if data["number"] < 0 else {}
        compare = turned.get(data["compare"], data["compare"])
        return Choice(data["by"], Bound(Decimal(data["number"]), compare))
