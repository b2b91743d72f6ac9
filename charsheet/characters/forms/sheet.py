from typing import Any

from django import forms
from django.http import QueryDict
from django.utils.translation import gettext_lazy as _

from charsheet.ui.forms import (
    NameField,
    NumberField,
    ProseField,
    WholeNumberField,
    retyped,
)
from charsheet.ui.numbers import text
from charsheet.ui.wording.labels import WHEREABOUTS
from rules import limits, placeholders
from rules.character import USUAL_STARTING_POINTS
from rules.skills import Skill, SkillRow


class NewCharacterForm(forms.Form):
    name = NameField(label=_("Name"), widget=forms.TextInput({"autofocus": True}))
    starting_points = WholeNumberField(
        label=_("Starting points"),
        initial=USUAL_STARTING_POINTS,
        help_text=_("Ask your GM. You can change it later."),
    )


class StepForm(forms.Form):
    steps = WholeNumberField(low=-1, high=1)


class ScoreForm(forms.Form):
    value = NumberField(low=-limits.LEVEL, high=limits.LEVEL)


class LevelForm(forms.Form):
    value = WholeNumberField(low=-limits.LEVEL, high=limits.LEVEL)


class PointsForm(forms.Form):
    value = WholeNumberField(low=0, high=limits.LEVEL)


class CountForm(forms.Form):
    value = WholeNumberField(low=0, high=limits.MEASURE)


class QuantityForm(forms.Form):
    value = NumberField(low=0, high=limits.MEASURE)


class MoneyForm(forms.Form):
    value = NumberField(low=-limits.PRICE, high=limits.PRICE)


class FireForm(forms.Form):
    rounds = WholeNumberField(low=1, high=limits.LEVEL)


class WhereaboutsForm(forms.Form):
    value = forms.ChoiceField(choices=WHEREABOUTS)


class ContainerForm(forms.Form):
    container = NameField(required=False)


class NameForm(forms.Form):
    name = NameField(error_messages={"required": _("A character needs a name.")})


class DescriptionForm(forms.Form):
    description = ProseField()
    seen = NameField(required=False)


class NotesForm(forms.Form):
    notes = ProseField()
    seen = NameField(required=False)


class ModifierForm(forms.Form):
    on = forms.BooleanField(required=False)
    levels = NumberField(required=False, low=0, high=limits.LEVEL)


class StateForm(forms.Form):
    in_play = forms.BooleanField(required=False)


class StartingPointsForm(forms.Form):
    value = WholeNumberField(label=_("Starting points"))


class AwardForm(forms.Form):
    points = WholeNumberField(label=_("Points earned"))
    reason = NameField(label=_("Reason"), required=False)


class PortraitForm(forms.Form):
    image = forms.FileField(label=_("Image"), widget=forms.FileInput({"accept": "image/*"}))


class RowForm(forms.Form):
    """What a sheet adds to its copy of an entry."""

    notes = ProseField(rows=2, label=_("Notes"))

    def __init__(self, data: QueryDict | None, row: Any) -> None:
        self.row = row
        super().__init__(data, initial=self.initial_from(row), prefix="row")
        self.blanks = placeholders.asked(row)[: limits.LIST_LENGTH]
        for index, blank in enumerate(self.blanks):
            self.fields[f"blank-{index}"] = NameField(label=blank, required=False)
        self.fields["notes"] = self.fields.pop("notes")
        # A blank in the name or the specialization already asks for it.
        if "detail" in self.fields and placeholders.asked(row.name) and not row.detail:
            self.fields["detail"].widget = forms.HiddenInput()
        if "specialization" in self.fields and placeholders.asked(row.specialization):
            self.fields["specialization"].widget = forms.HiddenInput()

    def initial_from(self, row: Any) -> dict[str, Any]:
        return {name: getattr(row, name) for name in self.base_fields}

    def choices(self, entry: Any) -> dict[str, Any]:
        return {name: self.cleaned_data[name] for name in self.base_fields}

    def blank_fields(self) -> list[forms.BoundField]:
        return [self[f"blank-{index}"] for index in range(len(self.blanks))]

    def answers(self) -> dict[str, str]:
        typed = {blank: self.cleaned_data[f"blank-{at}"] for at, blank in enumerate(self.blanks)}
        return {blank: answer for blank, answer in typed.items() if answer}

    def changes(self, entry: Any) -> dict[str, Any]:
        """What to change in the row, with the blanks filled in."""
        answers = self.answers()
        chosen = {"entry": entry, **self.choices(entry)}
        filled = {name: placeholders.filled(each, answers) for name, each in chosen.items()}
        return {**filled, "answers": {**self.row.answers, **answers}}


class SkillRowForm(RowForm):
    specialization = NameField(
        label=_("Specialization"), required=False, widget=forms.TextInput({"list": "suggestions"})
    )

    best_default = forms.BooleanField(label=_("Always use its best default"), required=False)

    def __init__(self, data: QueryDict | None, row: SkillRow) -> None:
        super().__init__(data, row)
        if not row.chosen_default:
            del self.fields["best_default"]
        if row.entry.is_magic:
            del self.fields["specialization"]

    def initial_from(self, row: SkillRow) -> dict[str, Any]:
        return {"notes": row.notes, "specialization": text(row.specialization)}

    def choices(self, entry: Skill) -> dict[str, Any]:
        data = self.cleaned_data
        typed = retyped(self.row.specialization, data.get("specialization", ""))
        chosen = {"notes": data["notes"], "specialization": entry.specialization_named(typed)}
        return {**chosen, "chosen_default": None} if data.get("best_default") else chosen


class TraitRowForm(RowForm):
    detail = NameField(
        label=_("Detail"), required=False, help_text=_("Who the ally is, or what the fear is of.")
    )
    enabled = forms.BooleanField(label=_("In effect"), required=False, initial=True)


class ItemRowForm(RowForm):
    label = NameField(label=_("Your own name for it"), required=False)
