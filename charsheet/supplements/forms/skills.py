"""Forms for skills, techniques and spells, and for their defaults."""

from collections.abc import Iterable
from dataclasses import replace
from itertools import chain
from typing import Any

from django import forms
from django.utils.translation import gettext_lazy as _

from charsheet.supplements.forms.attacks import AttackForm
from charsheet.supplements.forms.bonuses import BonusForm
from charsheet.supplements.forms.effects import SpellUseForm
from charsheet.supplements.forms.entries import EntryForm
from charsheet.supplements.forms.lists import ElementForm
from charsheet.supplements.forms.prerequisites import PrerequisiteForm
from charsheet.ui.forms import NameField, WholeNumberField
from charsheet.wording.labels import DIFFICULTIES
from charsheet.wording.numbers import text
from rules.attributes import STANDARD_NAMES
from rules.attributes.defaults import Default
from rules.core import limits
from rules.core.text import Text
from rules.skills import Skill, usual_defaults

_FIELDS_BY_KIND = {
    "skill": ("attribute", "difficulty", "needs_specialization", "encumbrance_penalty"),
    "technique": ("difficulty", "limit"),
    "spell": ("attribute", "difficulty", "colleges", "power_source"),
    "ritual": ("difficulty", "colleges", "power_source"),
    "group": (),
}


class DefaultForm(ElementForm):
    title = _("Defaults, or what it builds on")
    add_label = _("Add a default")

    basis = NameField(
        label=_("Attribute or skill"), widget=forms.TextInput({"list": "skills-known"})
    )
    modifier = WholeNumberField(
        label=_("Modifier"), required=False, low=-limits.LEVEL, high=limits.LEVEL
    )

    @classmethod
    def initial_from(cls, value: Default) -> dict[str, Any]:
        name = (
            value.name
            if value.skill
            else STANDARD_NAMES.get(value.attribute, Text(value.attribute))
        )
        return {"basis": text(name), "modifier": value.modifier}

    @classmethod
    def names_of(cls, value: Default) -> Iterable[str]:
        return value.name.spellings if value.skill else [value.attribute]

    def to_value(self, old: Default | None) -> Default:
        typed, modifier = self.cleaned_data["basis"], self.cleaned_data["modifier"] or 0
        if old and "basis" not in self.changed_data:
            return replace(old, modifier=modifier)
        if attribute := self.vocabulary.attribute_id(typed):
            return Default(attribute, modifier)
        name, _bracket, special = (
            Text(each.strip()) for each in typed.removesuffix(")").partition("(")
        )
        return Default(skill=name, specialization=special or None, modifier=modifier)


class SkillForm(EntryForm):
    list_forms = {
        "defaults": DefaultForm,
        "prerequisites": PrerequisiteForm,
        "bonuses": BonusForm,
        "attacks": AttackForm,
        "use": SpellUseForm,
    }

    attribute = forms.ChoiceField(label=_("Attribute"))
    difficulty = forms.ChoiceField(label=_("Difficulty"), choices=DIFFICULTIES)
    needs_specialization = forms.BooleanField(label=_("Needs a specialization"), required=False)
    encumbrance_penalty = WholeNumberField(
        label=_("Penalty for each level of load"), low=0, high=limits.LEVEL
    )
    limit = WholeNumberField(
        label=_("Highest, above its base"), required=False, low=-limits.LEVEL, high=limits.LEVEL
    )
    colleges = NameField(label=_("Colleges"), required=False)
    power_source = NameField(label=_("Power source"), required=False)

    def __init__(self, *args: Any, **options: Any) -> None:
        super().__init__(*args, **options)
        choices = {each.id: text(each.name) for each in self.vocabulary.ruleset.definitions}
        choices.setdefault(self.entry.attribute, self.entry.attribute)
        self.fields["attribute"].choices = choices  # type: ignore[attr-defined]
        for name in set(chain(*_FIELDS_BY_KIND.values())) - set(_FIELDS_BY_KIND[self.entry.kind]):
            del self.fields[name]
        if self.entry.kind == "technique":
            self.fields["difficulty"].choices = {d: DIFFICULTIES[d] for d in ("A", "H")}  # type: ignore[attr-defined]
        self.lists = [each for each in self.lists if self.entry.is_magic or each.name != "use"]
        # A plain skill's default follows its attribute and difficulty, and needn't be looked at.
        self.lists[0].tucked_away = self._has_usual_defaults()
        self.lists[0].open_when_empty = self.entry.kind == "technique"

    def initial_from(self, entry: Skill) -> dict[str, Any]:
        return {**super().initial_from(entry), "colleges": ", ".join(entry.colleges)}

    def own_values(self) -> dict[str, Any]:
        values = {name: self.cleaned_data[name] for name in _FIELDS_BY_KIND[self.entry.kind]}
        if "colleges" in values:
            values["colleges"] = tuple(filter(None, map(str.strip, values["colleges"].split(","))))
        if self._has_usual_defaults() and not self.lists[0].formset.has_changed():
            values["defaults"] = usual_defaults(values["attribute"], values["difficulty"])
        return values

    def _has_usual_defaults(self) -> bool:
        entry = self.entry
        return bool(
            entry.kind == "skill"
            and entry.defaults == usual_defaults(entry.attribute, entry.difficulty)
        )
