"""Forms for a sheet's own rules: its size, damage progression, attributes and body."""

from collections.abc import Iterable
from dataclasses import replace
from typing import Any

from django import forms
from django.http import QueryDict
from django.utils.translation import gettext_lazy as _

from charsheet.supplements.forms.entries import initial_from_fields
from charsheet.supplements.forms.lists import ElementForm, ListEditor
from charsheet.supplements.forms.vocabulary import Vocabulary
from charsheet.ui.forms import (
    LengthField,
    NameField,
    NumberField,
    WholeNumberField,
    edited_text,
    refusals_as_errors,
)
from charsheet.ui.record_forms import RecordForm
from charsheet.wording.labels import ATTRIBUTE_KINDS, PROGRESSIONS
from rules.attributes import STANDARD_ATTRIBUTES, Attribute
from rules.attributes.body import HUMANOID, Place
from rules.core import formulas, limits
from rules.core.figures import int_if_whole
from rules.core.text import NO_TEXT


def _level_field(label: object, **options: Any) -> WholeNumberField:
    return WholeNumberField(label=label, low=-limits.LEVEL, high=limits.LEVEL, **options)


class AttributeForm(ElementForm):
    title = _("Attributes")
    add_label = _("Add an attribute")

    name = NameField(label=_("Name"))
    id = forms.RegexField(
        r"^[a-z][a-z0-9_]*$",
        label=_("Id, for formulas"),
        max_length=20,
        error_messages={"invalid": _("Use small letters, digits and underscores.")},
    )
    base = forms.CharField(
        label=_("Formula"), max_length=formulas.MAX_LENGTH, help_text="($dx + $ht) / 4"
    )
    cost = NumberField(label=_("Points for each +1"))
    kind = forms.ChoiceField(
        label=_("Kind"),
        initial="whole",
        choices=ATTRIBUTE_KINDS,
    )

    def __init__(self, **options: Any) -> None:
        super().__init__(**options)
        # An existing id can't change, since skills and bonuses point to it.
        self.fields["id"].disabled = bool(self.initial)

    @classmethod
    def initial_from(cls, value: Attribute) -> dict[str, Any]:
        return initial_from_fields(value)

    @classmethod
    def names_of(cls, value: Attribute) -> Iterable[str]:
        return [value.id]

    def clean_id(self) -> str:
        id: str = self.cleaned_data["id"]
        if not self.initial and any(each.id == id for each in self.vocabulary.ruleset.definitions):
            raise forms.ValidationError(_("Another attribute has that id."))
        return id

    def to_value(self, old: Attribute | None) -> Attribute:
        data = self.cleaned_data
        old = old or Attribute(data["id"], NO_TEXT)
        name = edited_text(old.name, data["name"])
        return replace(
            old, name=name, base=data["base"], cost=int_if_whole(data["cost"]), kind=data["kind"]
        )


class PlaceForm(ElementForm):
    title = _("Places of the body")
    add_label = _("Add a place")

    name = NameField(label=_("Name"))
    dr = _level_field(_("DR"), initial=0)
    penalty = _level_field(_("To hit"), initial=0)

    @classmethod
    def initial_from(cls, value: Place) -> dict[str, Any]:
        return initial_from_fields(value)

    @classmethod
    def names_of(cls, value: Place) -> Iterable[str]:
        return [value.id]

    def to_value(self, old: Place | None) -> Place:
        data = self.cleaned_data
        old = old or Place(self.new_id(data["name"]), NO_TEXT)
        return replace(
            old, name=edited_text(old.name, data["name"]), dr=data["dr"], penalty=data["penalty"]
        )


class RulesetForm(RecordForm):
    lists: list[ListEditor]

    size = _level_field(_("Size modifier"))
    tech_level = _level_field(_("Tech level"))
    arm = LengthField(label=_("Arm"), required=True)
    leg = LengthField(label=_("Leg"), required=True)
    progression = forms.ChoiceField(label=_("Damage progression"), choices=PROGRESSIONS)
    adds_into_dice = forms.BooleanField(label=_("Turn large adds into dice"), required=False)
    multiplicative_modifiers = forms.BooleanField(
        label=_("Limitations multiply enhancements"), required=False
    )

    def __init__(self, data: QueryDict | None, vocabulary: Vocabulary) -> None:
        ruleset = vocabulary.ruleset
        super().__init__(data, initial=initial_from_fields(ruleset))
        for name in ("arm", "leg"):
            self.fields[name].set_units(vocabulary.units)  # type: ignore[attr-defined]
        self.lists = [
            ListEditor(AttributeForm, "attributes", data, ruleset.definitions, vocabulary),
            ListEditor(PlaceForm, "body", data, ruleset.places, vocabulary),
        ]
        for each in self.lists:
            each.tucked_away = True

    def is_valid(self) -> bool:
        if not super().is_valid():
            return False
        with refusals_as_errors(self):
            added = [new.id for old, new in self.lists[0].edits() if new and not old]
            if len(set(added)) < len(added):
                self.add_error(None, _("Another attribute has that id."))
        return not self.errors

    def changes(self) -> dict[str, Any]:
        """Return the ruleset's new values, with None for standard attributes or a humanoid body."""
        attributes, body = (each.values() for each in self.lists)
        return {
            **self.cleaned_data,
            "attributes": None if attributes == STANDARD_ATTRIBUTES else attributes,
            "body": None if body == HUMANOID else body,
        }
