"""The form for a weapon, armor, a shield, ammunition or gear."""

from typing import Any

from django import forms
from django.utils.translation import gettext_lazy as _

from charsheet.supplements.forms.attacks import AttackForm
from charsheet.supplements.forms.bonuses import BonusForm
from charsheet.supplements.forms.entries import EntryForm
from charsheet.supplements.forms.modifiers import ItemModifierForm
from charsheet.supplements.forms.prerequisites import PrerequisiteForm
from charsheet.ui.forms import LengthField, NameField, NumberField, WeightField, WholeNumberField
from charsheet.wording.labels import ITEM_KINDS, QUALITIES
from rules.core import limits

_WEAPON_FIELDS = ("material", "quality", "length", "hands", "magazine", "ammunition")
_HIDDEN_FIELDS = {
    "weapon": ("container",),
    "shield": ("container", "magazine", "ammunition", "length"),
    "armor": (*_WEAPON_FIELDS, "container"),
    "ammunition": (*_WEAPON_FIELDS, "container", "integrity"),
    "gear": (*_WEAPON_FIELDS, "integrity"),
}


class ItemForm(EntryForm):
    list_forms = {
        "attacks": AttackForm,
        "bonuses": BonusForm,
        "modifiers": ItemModifierForm,
        "prerequisites": PrerequisiteForm,
    }

    kind = forms.ChoiceField(label=_("Kind"), choices=ITEM_KINDS)
    weight = WeightField(label=_("Weight"))
    price = NumberField(label=_("Price"), required=False, low=-limits.PRICE, high=limits.PRICE)
    material = NameField(
        label=_("Material"), required=False, widget=forms.TextInput({"list": "materials-known"})
    )
    quality = forms.TypedChoiceField(
        label=_("Quality"),
        required=False,
        coerce=int,
        empty_value=None,
        choices=QUALITIES,
    )
    integrity = WholeNumberField(label=_("Integrity"), required=False, low=0, high=limits.MEASURE)
    length = LengthField(label=_("Length"))
    hands = forms.TypedChoiceField(label=_("Hands"), coerce=int, choices={0: "–", 1: "1", 2: "2"})
    magazine = WholeNumberField(label=_("Magazine"), required=False, low=0, high=limits.MEASURE)
    ammunition = NameField(
        label=_("Ammunition"), required=False, help_text=_("The name of the item that it fires.")
    )
    container = forms.BooleanField(label=_("Holds other things"), required=False)

    def __init__(self, *args: Any, **options: Any) -> None:
        super().__init__(*args, **options)
        for name in ("weight", "length"):
            self.fields[name].set_units(self.vocabulary.units)  # type: ignore[attr-defined]
        for name in _HIDDEN_FIELDS[self.entry.kind]:
            if not getattr(self.entry, name):
                del self.fields[name]

    def own_values(self) -> dict[str, Any]:
        own = (name for name in self.changed_data if not name.startswith(("name", "description")))
        texts = ("material", "ammunition")
        return {n: self.typed_text(n) if n in texts else self.cleaned_data[n] for n in own}
