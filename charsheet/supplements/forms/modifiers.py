"""Forms for the modifiers of traits and items, inside an entry or on their own."""

from dataclasses import replace
from decimal import Decimal
from typing import Any

from django import forms
from django.utils.translation import gettext_lazy as _

from charsheet import wording
from charsheet.supplements.forms.bonuses import BonusForm
from charsheet.supplements.forms.entries import EntryForm, initial_from_fields
from charsheet.supplements.forms.lists import ElementForm
from charsheet.ui.forms import NameField, NumberField, edited_text
from rules.core import limits
from rules.core.adjustments import parse_adjustment
from rules.core.refusals import Refusal
from rules.core.text import NO_TEXT
from rules.entries import EntryModifier

_STAGES = {
    0: _("The listed figure"),
    1: _("Cost factors, or the base"),
    2: _("The final base"),
    3: _("The final figure"),
}
_FIGURES = ("cost", "weight", "levels", "affects", "cost_stage", "weight_stage")


class AdjustmentField(NameField):
    """A change to a cost or a weight, such as +5, -20% or x2/3."""

    def to_python(self, value: Any) -> str:
        typed = (super().to_python(value) or "").translate(str.maketrans(",−×X", ".-xx"))
        try:
            parse_adjustment(typed)
        except Refusal as refusal:
            raise forms.ValidationError(wording.explain(refusal)) from refusal
        return typed


class ModifierFields(forms.Form):
    """The fields for what a modifier does to a cost and a weight."""

    cost = AdjustmentField(label=_("Cost"), required=False, help_text="+5, -20%, x2/3, +2 CF")
    levels = NumberField(label=_("Levels"), required=False, low=0, high=limits.LEVEL)
    affects = forms.ChoiceField(
        label=_("Applies to"),
        initial="total",
        choices={"total": _("The whole cost"), "base": _("Base cost"), "levels": _("Levels")},
    )
    cost_stage = forms.TypedChoiceField(
        label=_("Price applies to"), choices=_STAGES, coerce=int, initial=0
    )
    weight = AdjustmentField(label=_("Weight (kg)"), required=False, help_text="+0.5, +15%, x2/3")
    weight_stage = forms.TypedChoiceField(
        label=_("Weight applies to"), choices=_STAGES, coerce=int, initial=0
    )

    def keep_fields_for(self, section: str) -> None:
        """Remove the fields that don't apply to modifiers of "items", or of "traits"."""
        for name in ("levels", "affects") if section == "items" else ("weight", *_FIGURES[4:]):
            del self.fields[name]

    def figures(self) -> dict[str, Any]:
        """Return the cleaned values of these fields, with 0 for an empty number."""
        typed = {name: self.cleaned_data[name] for name in _FIGURES if name in self.fields}
        return {name: Decimal(0) if value is None else value for name, value in typed.items()}


class TraitModifierForm(ElementForm, ModifierFields):
    title = _("Modifiers")
    add_label = _("Add a modifier")
    of: Any = "traits"
    field_order = ["name"]

    name = NameField(label=_("Name"))
    enabled = forms.BooleanField(label=_("In effect"), required=False, initial=True)

    def __init__(self, **options: Any) -> None:
        super().__init__(**options)
        self.keep_fields_for(self.of)

    @classmethod
    def initial_from(cls, value: EntryModifier) -> dict[str, Any]:
        return initial_from_fields(value)

    def to_value(self, old: EntryModifier | None) -> EntryModifier:
        old, data = old or EntryModifier(name=NO_TEXT, of=self.of), self.cleaned_data
        return replace(
            old, name=edited_text(old.name, data["name"]), enabled=data["enabled"], **self.figures()
        )


class ItemModifierForm(TraitModifierForm):
    of = "items"


class ModifierEntryForm(EntryForm, ModifierFields):
    """A modifier on its own, in a supplement."""

    list_forms = {"bonuses": BonusForm}
    field_order = ["name", "of"]

    of = forms.ChoiceField(
        label=_("Kind"), choices={"traits": _("Traits"), "items": _("Equipment")}
    )

    def own_values(self) -> dict[str, Any]:
        return {"of": self.cleaned_data["of"], **self.figures()}
