"""Forms for the steppers and fields that save as they are changed."""

from django import forms
from django.utils.translation import gettext_lazy as _

from charsheet.characters.forms.ledger import MoneyField
from charsheet.ui.forms import NameField, NumberField, ProseField, WholeNumberField
from charsheet.wording.labels import WHEREABOUTS
from rules.core import limits


class StepForm(forms.Form):
    steps = WholeNumberField(low=-1, high=1)


class ScoreForm(forms.Form):
    value = NumberField(low=-limits.LEVEL, high=limits.LEVEL)


class LevelForm(forms.Form):
    value = WholeNumberField(low=-limits.LEVEL, high=limits.LEVEL)


class PointsForm(forms.Form):
    value = WholeNumberField(low=0, high=limits.LEVEL)


class CountForm(forms.Form):
    value = WholeNumberField(low=0, high=limits.MEASURE)


class QuantityForm(forms.Form):
    value = NumberField(low=0, high=limits.MEASURE)


class MoneyForm(forms.Form):
    value = MoneyField()


class FireForm(forms.Form):
    rounds = WholeNumberField(low=1, high=limits.LEVEL)


class WhereaboutsForm(forms.Form):
    value = forms.ChoiceField(choices=WHEREABOUTS)


class ContainerForm(forms.Form):
    container = NameField(required=False)


class NameForm(forms.Form):
    name = NameField(error_messages={"required": _("A character needs a name.")})


class DescriptionForm(forms.Form):
    description = ProseField()
    seen = NameField(required=False)


class NotesForm(forms.Form):
    notes = ProseField()
    seen = NameField(required=False)


class ModifierForm(forms.Form):
    on = forms.BooleanField(required=False)
    levels = NumberField(required=False, low=0, high=limits.LEVEL)


class StateForm(forms.Form):
    in_play = forms.BooleanField(required=False)
