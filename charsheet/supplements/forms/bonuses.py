from typing import Any

from django import forms
from django.utils.translation import gettext
from django.utils.translation import gettext_lazy as _

from charsheet.supplements.forms.lists import ListForm
from charsheet.ui.forms import NameField, NumberField
from charsheet.ui.numbers import text
from charsheet.ui.wording.terms import BONUS_TARGETS
from rules import limits
from rules.bonuses import AttributeBonus, Bonus, SkillBonus
from rules.criteria import ANYTHING, Match

# Not an attribute id, which can hold no colon.
A_SKILL = ":skill"


class BonusForm(ListForm):
    title = _("Bonuses")
    add_label = _("Add a bonus")

    target = forms.ChoiceField(label=_("Bonus to"))
    skill = NameField(label=_("Which skill"), required=False)
    amount = NumberField(label=_("Amount"), low=-limits.LEVEL, high=limits.LEVEL)
    per_level = forms.BooleanField(label=_("For each level"), required=False)

    def __init__(self, **options: Any) -> None:
        super().__init__(**options)
        targets = {
            "": "",
            A_SKILL: _("A skill"),
            **{attribute.id: text(attribute.name) for attribute in self.attributes},
            **BONUS_TARGETS,
        }
        stored = self.initial.get("target", "")
        self.fields["target"].choices = {stored: stored, **targets}  # type: ignore[attr-defined]

    @classmethod
    def initial_from(cls, value: Bonus) -> dict[str, Any] | None:
        shared = {"amount": value.amount, "per_level": value.per_level}
        if isinstance(value, AttributeBonus):
            return {**shared, "target": value.attribute}
        if value.name == Match(value.name.words) and value.specialization == ANYTHING:
            return {**shared, "target": A_SKILL, "skill": value.name.words}
        return None

    def clean(self) -> None:
        if self.cleaned_data.get("target") == A_SKILL and self.cleaned_data.get("skill") == "":
            self.add_error("skill", gettext("Name the skill, in either language."))

    def to_value(self, old: Bonus | None) -> Bonus:
        data = self.cleaned_data
        shared = {"amount": data["amount"], "per_level": data["per_level"]}
        if data["target"] == A_SKILL:
            return SkillBonus(to="skill", name=Match(data["skill"]), **shared)
        return AttributeBonus(to="attribute", attribute=data["target"], **shared)
