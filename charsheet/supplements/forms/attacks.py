"""The form for one attack of a weapon, trait or spell."""

from collections.abc import Iterable
from dataclasses import replace
from typing import Any

from django import forms
from django.utils.translation import gettext_lazy as _

from charsheet.formats.tables.cells.damage import read_damage, read_damage_type
from charsheet.formats.tables.cells.facts import Facts
from charsheet.formats.tables.cells.properties import read_properties
from charsheet.formats.tables.cells.weapon_skills import attack_defaults
from charsheet.supplements.forms.entries import initial_from_fields
from charsheet.supplements.forms.lists import ElementForm
from charsheet.ui.forms import (
    LengthField,
    NameField,
    WholeNumberField,
    edited_text,
    refusals_as_errors,
)
from charsheet.wording.numbers import text
from rules.core import limits
from rules.core.refusals import Refusal
from rules.weapons.attacks import Attack

_PLAIN_FIELDS = ("ranged", "max_range", "accuracy", "minimum_st", "parry", "block", "balance")


def _modifier_field(label: object, **options: Any) -> WholeNumberField:
    return WholeNumberField(
        label=label, required=False, low=-limits.LEVEL, high=limits.LEVEL, **options
    )


class AttackForm(ElementForm):
    title = _("Attacks")
    add_label = _("Add an attack")

    damage = NameField(
        label=_("Damage"), required=False, help_text=_("1d8+1 or sw+2. Empty uses the quality.")
    )
    damage_type = NameField(label=_("Damage type"), required=False)
    skill = NameField(
        label=_("Skill"), required=False, widget=forms.TextInput({"list": "skills-known"})
    )
    usage = NameField(label=_("Name of this attack"), required=False)
    ranged = forms.BooleanField(label=_("Ranged"), required=False)
    max_range = LengthField(label=_("Maximum range"))
    accuracy = _modifier_field(_("Accuracy"))
    minimum_st = _modifier_field(_("Minimum ST"))
    parry = _modifier_field(_("Parry modifier"), help_text=_("Empty if it can't parry."))
    block = _modifier_field(_("Block modifier"), help_text=_("Empty if it can't block."))
    balance = forms.ChoiceField(
        label=_("Balance"),
        initial="balanced",
        choices={"balanced": _("Balanced"), "unbalanced": _("Unbalanced"), "fencing": _("Fencing")},
    )
    properties = forms.CharField(
        label=_("Properties"),
        required=False,
        max_length=2000,
        help_text=_("Separated by commas: Burst 3, Reload 2, Silent."),
    )

    def __init__(self, **options: Any) -> None:
        super().__init__(**options)
        self.fields["max_range"].set_units(self.vocabulary.units)  # type: ignore[attr-defined]

    @classmethod
    def initial_from(cls, value: Attack) -> dict[str, Any]:
        properties = ", ".join(text(each.name) for each in value.properties)
        return {**initial_from_fields(value), "skill": text(value.skill), "properties": properties}

    @classmethod
    def names_of(cls, value: Attack) -> Iterable[str]:
        return value.usage.spellings

    def clean(self) -> None:
        data = self.cleaned_data
        self.facts = Facts(self.vocabulary.outline, ".")
        with refusals_as_errors(self, "properties"):
            read_properties(data.get("properties", ""), self.facts)
        if data.get("damage") and "damage" in self.changed_data:
            with refusals_as_errors(self, "damage"):
                written = read_damage(data["damage"])
                if not written.complete:
                    raise Refusal("bad_damage", text=data["damage"][:40])
                data["damage"] = written.notation
                data["damage_type"] = text(written.type) or data.get("damage_type", "")

    def to_value(self, old: Attack | None) -> Attack:
        data, old = self.cleaned_data, old or Attack()
        changes = {name: data[name] for name in ("damage", *_PLAIN_FIELDS)}
        changes["usage"] = edited_text(old.usage, data["usage"])
        if data["damage_type"] != text(old.damage_type):
            changes["damage_type"] = read_damage_type(data["damage_type"])
        if "skill" in self.changed_data:
            changes["defaults"] = attack_defaults(data["skill"], self.vocabulary.skills)
        if "properties" in self.changed_data:
            # A property that was there before keeps its description.
            known = {text(each.definition.name): each for each in old.properties}
            changes["properties"] = tuple(
                replace(known.get(text(each.definition.name), each), number=each.number)
                for each in self.facts.properties.values()
            )
        return replace(old, **changes)
