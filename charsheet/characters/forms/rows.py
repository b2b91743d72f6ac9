"""Forms for what a sheet adds to its copy of an entry: notes, a specialization, blanks."""

from typing import Any

from django import forms
from django.http import QueryDict
from django.utils.translation import gettext_lazy as _

from charsheet.ui.forms import NameField, ProseField, edited_text
from charsheet.ui.record_forms import RecordForm
from charsheet.wording.numbers import text
from rules.core import limits
from rules.entries import placeholders
from rules.skills import Skill, SkillRow


class RowForm(RecordForm):
    """A row's own fields, and a field for each blank (placeholder) in its entry."""

    notes = ProseField(rows=2, label=_("Notes"))

    def __init__(self, data: QueryDict | None, row: Any) -> None:
        self.row = row
        super().__init__(data, initial=self.initial_from(row), prefix="row")
        self.blanks = placeholders.find_blanks(row)[: limits.LIST_LENGTH]
        for index, blank in enumerate(self.blanks):
            self.fields[f"blank-{index}"] = NameField(label=blank, required=False)
        self.fields["notes"] = self.fields.pop("notes")
        # A blank in the name or the specialization already asks for it.
        if "detail" in self.fields and placeholders.find_blanks(row.name) and not row.detail:
            self.fields["detail"].widget = forms.HiddenInput()
        if "specialization" in self.fields and placeholders.find_blanks(row.specialization):
            self.fields["specialization"].widget = forms.HiddenInput()

    def initial_from(self, row: Any) -> dict[str, Any]:
        return {name: getattr(row, name) for name in self.base_fields}

    def identify_field(self, name: str) -> str:
        return f"@{self.fields[name].label}@" if name.startswith("blank-") else name

    def row_values(self, entry: Any) -> dict[str, Any]:
        """Return the row's own fields as they were typed, by name."""
        return {name: self.cleaned_data[name] for name in self.base_fields}

    def blank_fields(self) -> list[forms.BoundField]:
        return [self[f"blank-{index}"] for index in range(len(self.blanks))]

    def answers(self) -> dict[str, str]:
        """Return what was typed for each blank, leaving out the empty ones."""
        typed = {blank: self.cleaned_data[f"blank-{at}"] for at, blank in enumerate(self.blanks)}
        return {blank: answer for blank, answer in typed.items() if answer}

    def changes(self, entry: Any) -> dict[str, Any]:
        """Return the row's new field values, `entry` among them, with the blanks filled in."""
        answers = self.answers()
        chosen = {"entry": entry, **self.row_values(entry)}
        filled = {name: placeholders.fill_blanks(each, answers) for name, each in chosen.items()}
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

    def row_values(self, entry: Skill) -> dict[str, Any]:
        data = self.cleaned_data
        typed = edited_text(self.row.specialization, data.get("specialization", ""))
        chosen = {"notes": data["notes"], "specialization": entry.specialization_named(typed)}
        return {**chosen, "chosen_default": None} if data.get("best_default") else chosen


class TraitRowForm(RowForm):
    detail = NameField(
        label=_("Detail"), required=False, help_text=_("Who the ally is, or what the fear is of.")
    )
    enabled = forms.BooleanField(label=_("In effect"), required=False, initial=True)


class ItemRowForm(RowForm):
    label = NameField(label=_("Your own name for it"), required=False)
