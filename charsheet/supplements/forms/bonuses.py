from typing import Any

from django import forms
from django.utils.translation import gettext
from django.utils.translation import gettext_lazy as _

from charsheet.supplements.forms.lists import ListForm
from charsheet.ui.forms import NameField, NumberField
from charsheet.ui.numbers import text
from charsheet.ui.wording.terms import BONUS_TARGETS
from rules import limits
from rules.bonuses import AttributeBonus, Bonus, DRBonus, SkillBonus
from rules.criteria import ANYTHING, Match

# Not attribute ids, which can hold no colon.
A_SKILL, DR = ":skill", ":dr"


class BonusForm(ListForm):
    title = _("Bonuses and DR")
    add_label = _("Add a bonus")

    target = forms.ChoiceField(label=_("Bonus to"))
    skill = NameField(label=_("Which skill"), required=False)
    amount = NumberField(label=_("Amount"), low=-limits.LEVEL, high=limits.LEVEL)
    places = forms.MultipleChoiceField(
        label=_("Covers"), required=False, widget=forms.CheckboxSelectMultiple
    )
    per_level = forms.BooleanField(label=_("For each level"), required=False)

    def __init__(self, **options: Any) -> None:
        super().__init__(**options)
        ruleset = self.vocabulary.ruleset
        attributes = {attribute.id: text(attribute.name) for attribute in ruleset.definitions}
        self.choose_from(
            "target", {"": "", A_SKILL: _("A skill"), DR: _("DR"), **attributes, **BONUS_TARGETS}
        )
        self.choose_from("places", {place.id: text(place.name) for place in ruleset.places})

    @classmethod
    def initial_from(cls, value: Bonus) -> dict[str, Any] | None:
        shared = {"amount": value.amount, "per_level": value.per_level}
        match value:
            case AttributeBonus():
                return {**shared, "target": value.attribute}
            case DRBonus(against=""):
                return {**shared, "target": DR, "places": list(value.places)}
            case SkillBonus() if value == _to_skill(value.name.words, **shared):
                return {**shared, "target": A_SKILL, "skill": value.name.words}
        return None

    def clean(self) -> None:
        data = self.cleaned_data
        if data.get("target") == A_SKILL and data.get("skill") == "":
            self.add_error("skill", gettext("Name the skill, in either language."))
        if data.get("target") == DR and data.get("places") == []:
            self.add_error("places", gettext("Tick at least one place."))

    def to_value(self, old: Bonus | None) -> Bonus:
        data = self.cleaned_data
        shared = {"amount": data["amount"], "per_level": data["per_level"]}
        if data["target"] == A_SKILL:
            return _to_skill(data["skill"], **shared)
        if data["target"] == DR:
            return DRBonus(to="dr", places=tuple(data["places"]), **shared)
        return AttributeBonus(to="attribute", attribute=data["target"], **shared)


def _to_skill(name: str, **shared: Any) -> SkillBonus:
    return SkillBonus(to="skill", name=Match(name), specialization=ANYTHING, **shared)
