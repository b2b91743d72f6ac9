"""What the forms for all kinds of entry share. Sheets and supplements use the same forms."""

from dataclasses import fields, replace
from typing import Any, ClassVar

from django.http import QueryDict
from django.utils.translation import get_language
from django.utils.translation import gettext_lazy as _

from charsheet.supplements.forms.lists import ElementForm, ListEditor
from charsheet.supplements.forms.vocabulary import Vocabulary
from charsheet.ui.forms import NameField, ProseField, edited_text
from charsheet.ui.record_forms import RecordForm
from charsheet.wording.labels import TRANSLATIONS, other_language
from charsheet.wording.numbers import text
from rules.core.text import NO_TEXT, Text


def initial_from_fields(value: Any) -> dict[str, Any]:
    """Return a dataclass's fields as a form's initial data, in the reader's language."""
    held = {field.name: getattr(value, field.name) for field in fields(value)}
    return {name: text(each) if isinstance(each, Text) else each for name, each in held.items()}


class EntryForm(RecordForm):
    """A form that edits a copy of `entry`, keeping whatever it doesn't show."""

    # The entry's lists that the form edits, by field name.
    list_forms: ClassVar[dict[str, type[ElementForm]]] = {}
    lists: list[ListEditor]

    name = NameField(label=_("Name"))
    description = ProseField(rows=2, label=_("Description"))

    def __init__(self, data: QueryDict | None, entry: Any, vocabulary: Vocabulary) -> None:
        self.entry, self.vocabulary = entry, vocabulary
        super().__init__(data, initial=self.initial_from(entry))
        self.fields["description"] = self.fields.pop("description")
        if vocabulary.bilingual:
            self._add_translations()
        self.lists = [
            ListEditor(form, name, data, getattr(entry, name), vocabulary)
            for name, form in self.list_forms.items()
        ]

    def initial_from(self, entry: Any) -> dict[str, Any]:
        return initial_from_fields(entry)

    def own_values(self) -> dict[str, Any]:
        """Return the cleaned values of the fields that this kind of entry adds."""
        return {}

    def changes(self) -> dict[str, Any]:
        """Return the entry's new field values, as arguments for `dataclasses.replace`."""
        return {
            "name": self.typed_text("name"),
            "description": self.typed_text("description"),
            **{each.name: each.values() for each in self.lists},
            **self.own_values(),
        }

    def to_entry(self) -> Any:
        return replace(self.entry, **self.changes())

    def typed_text(self, name: str) -> Text:
        """Return a text field's new value, together with its translation if the form has one."""
        old, typed = getattr(self.entry, name, NO_TEXT), self.cleaned_data[name]
        if f"{name}_other" not in self.fields:
            return edited_text(old, typed)
        if not {name, f"{name}_other"} & set(self.changed_data):
            return old
        return Text(**{get_language(): typed, other_language(): self.cleaned_data[f"{name}_other"]})

    def _add_translations(self) -> None:
        labels = TRANSLATIONS[other_language()]
        self.fields["name_other"] = NameField(label=labels["name"], required=False)
        self.fields["description_other"] = ProseField(rows=2, label=labels["description"])
        self.order_fields(["name", "name_other"])
        for name in labels:
            self.initial[f"{name}_other"] = getattr(getattr(self.entry, name), other_language())
