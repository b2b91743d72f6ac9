"""What the forms for all kinds of entry share. Sheets and supplements use the same forms."""

from collections.abc import Iterable
from dataclasses import fields, replace
from typing import Any, ClassVar

from django import forms
from django.http import QueryDict
from django.utils.translation import gettext_lazy as _

from charsheet.supplements.forms.bonuses import BonusForm
from charsheet.supplements.forms.lists import ListForm, ListOf
from charsheet.ui.forms import NameField, ProseField, retyped
from charsheet.ui.numbers import text
from rules.attributes import STANDARD, Attribute
from rules.entries import Entry
from rules.text import NO_TEXT, Text


class EntryForm(forms.Form):
    """Edits a copy of `entry`, or makes a new one. What the form doesn't show is kept."""

    kind: ClassVar[type[Entry]]
    # The entry's lists that the form edits, by field name.
    list_forms: ClassVar[dict[str, type[ListForm]]] = {"bonuses": BonusForm}

    name = NameField(label=_("Name"))
    description = ProseField(rows=2, label=_("Description"))

    def __init__(
        self, data: QueryDict | None, entry: Any = None, attributes: Iterable[Attribute] = STANDARD
    ) -> None:
        self.entry = entry
        self.attributes = list(attributes)
        super().__init__(data, initial=self.initial_from(entry) if entry else None)
        self.fields["description"] = self.fields.pop("description")
        self.lists = [
            ListOf(form, name, data, getattr(entry, name, ()), self.attributes)
            for name, form in self.list_forms.items()
        ]

    def initial_from(self, entry: Any) -> dict[str, Any]:
        held = {field.name: getattr(entry, field.name) for field in fields(entry)}
        return {name: text(each) if isinstance(each, Text) else each for name, each in held.items()}

    def is_valid(self) -> bool:
        return all([super().is_valid(), *(each.formset.is_valid() for each in self.lists)])

    def own_values(self) -> dict[str, Any]:
        """The fields that this kind of entry adds."""
        raise NotImplementedError

    def to_entry(self) -> Any:
        changed = {
            "name": self._text("name"),
            "description": self._text("description"),
            **{each.name: each.values() for each in self.lists},
            **self.own_values(),
        }
        return replace(self.entry, **changed) if self.entry else self.kind(**changed)

    def _text(self, name: str) -> Text:
        return retyped(getattr(self.entry, name, NO_TEXT), self.cleaned_data[name])
