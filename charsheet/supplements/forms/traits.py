"""The form for an advantage, a disadvantage or a quirk."""

from typing import Any

from django import forms
from django.utils.translation import gettext_lazy as _

from charsheet.supplements.forms.attacks import AttackForm
from charsheet.supplements.forms.bonuses import BonusForm
from charsheet.supplements.forms.entries import EntryForm
from charsheet.supplements.forms.modifiers import TraitModifierForm
from charsheet.supplements.forms.prerequisites import PrerequisiteForm
from charsheet.ui.forms import NumberField, WholeNumberField
from charsheet.wording.labels import CONTROLS
from rules.core import limits
from rules.core.figures import int_if_whole


class TraitForm(EntryForm):
    list_forms = {
        "bonuses": BonusForm,
        "modifiers": TraitModifierForm,
        "prerequisites": PrerequisiteForm,
        "attacks": AttackForm,
    }

    cost = NumberField(
        label=_("Cost"),
        required=False,
        help_text=_("Negative for a disadvantage, and -1 for a quirk."),
    )
    control = forms.ChoiceField(
        label=_("Control number"),
        choices={"": _("None"), **CONTROLS},
        required=False,
        help_text=_("Give the cost at self-control 12, or at frequency 9."),
    )
    cost_per_level = NumberField(
        label=_("Cost for each level"), required=False, help_text=_("Empty if it has no levels.")
    )
    max_level = WholeNumberField(label=_("Highest level"), required=False, low=1, high=limits.LEVEL)
    container = forms.ChoiceField(
        label=_("Holds other traits"),
        required=False,
        choices={
            "": _("No"),
            "group": _("As a group"),
            "alternatives": _("As alternative abilities"),
            "meta_trait": _("As one trait"),
            "ancestry": _("Ancestry"),
            "attributes": _("Attributes"),
        },
    )

    def own_values(self) -> dict[str, Any]:
        data = self.cleaned_data
        return {
            "cost": int_if_whole(data["cost"] or 0),
            "cost_per_level": data["cost_per_level"],
            "max_level": data["max_level"],
            "control": data["control"] or None,
            "container": data["container"] or None,
        }
