from typing import Any

from django import forms
from django.utils.translation import gettext_lazy as _

from charsheet.supplements.forms.entries import EntryForm
from charsheet.ui.numbers import text
from charsheet.ui.wording.terms import DIFFICULTIES
from rules.skills import Skill, usual_defaults


class SkillForm(EntryForm):
    attribute = forms.ChoiceField(label=_("Attribute"))
    difficulty = forms.ChoiceField(label=_("Difficulty"), choices=DIFFICULTIES)
    untrained = forms.BooleanField(label=_("Can be used untrained"), required=False)
    needs_specialization = forms.BooleanField(label=_("Needs a specialization"), required=False)

    def __init__(self, *args: Any, **options: Any) -> None:
        super().__init__(*args, **options)
        choices = {each.id: text(each.name) for each in self.vocabulary.ruleset.definitions}
        choices.setdefault(self.entry.attribute, self.entry.attribute)
        self.fields["attribute"].choices = choices  # type: ignore[attr-defined]

    def initial_from(self, entry: Skill) -> dict[str, Any]:
        return {**super().initial_from(entry), "untrained": bool(entry.defaults)}

    def own_values(self) -> dict[str, Any]:
        data = self.cleaned_data
        values = {name: data[name] for name in ("attribute", "difficulty", "needs_specialization")}
        if {"attribute", "difficulty", "untrained"} & set(self.changed_data):
            usual = usual_defaults(data["attribute"], data["difficulty"])
            values["defaults"] = usual if data["untrained"] else ()
        return values
