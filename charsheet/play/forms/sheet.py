"""The play view's own controls: wounds, conditions, posture and grip."""

from django import forms

from charsheet.ui.forms import NameField, WholeNumberField
from rules.character.postures import POSTURES
from rules.core import limits


class InjuryForm(forms.Form):
    damage = WholeNumberField(low=1, high=limits.LEVEL)
    place = NameField(required=False)
    nonlethal = forms.BooleanField(required=False)


class HealingForm(forms.Form):
    amount = WholeNumberField(low=1, high=limits.LEVEL)


class WoundForm(forms.Form):
    wound = forms.RegexField(r"^[0-9]{1,4}:[0-9]{1,10}$")

    def clean(self) -> dict[str, int]:
        numbers = self.cleaned_data.get("wound", "0:0").split(":")
        return dict(zip(("position", "damage"), map(int, numbers), strict=True))


class ConditionForm(forms.Form):
    on = forms.BooleanField(required=False)


class PostureForm(forms.Form):
    value = forms.ChoiceField(choices=[(id, id) for id in POSTURES])


class GripForm(forms.Form):
    two_hands = forms.BooleanField(required=False)


class UpkeepForm(forms.Form):
    with_hp = forms.BooleanField(required=False)
