"""What the forms for all kinds of entry share. Sheets and supplements use the same forms."""

from collections.abc import Callable, Iterator
from dataclasses import fields, replace
from functools import cached_property
from typing import Any, ClassVar

from django.http import QueryDict
from django.utils.translation import get_language, gettext
from django.utils.translation import gettext_lazy as _

from charsheet.supplements.forms.lists import ElementForm, ListEditor
from charsheet.supplements.forms.vocabulary import Vocabulary
from charsheet.ui.forms import NameField, ProseField, edited_text, refusals_as_errors
from charsheet.ui.record_forms import RecordForm
from charsheet.wording.labels import TRANSLATIONS, other_language
from charsheet.wording.numbers import text
from rules.core.text import NO_TEXT, Text, fingerprint
from rules.weapons.qualities import Material


def initial_from_fields(value: Any) -> dict[str, Any]:
    """Return a dataclass's fields as a form's initial data, in the reader's language."""
    held = {field.name: getattr(value, field.name) for field in fields(value)}
    return {name: text(each) if isinstance(each, Text) else each for name, each in held.items()}


class EntryForm(RecordForm):
    """A form that edits a copy of `entry`, keeping whatever it doesn't show."""

    # The entry's lists that the form edits, by field name.
    list_forms: ClassVar[dict[str, type[ElementForm]]] = {}
    lists: list[ListEditor]
    # The fingerprint of the questions that the page asks. Sending it back answers them.
    asked = ""
    # Whether another entry has this title.
    is_taken: Callable[[Text], bool] | None = None

    name = NameField(label=_("Name"))
    description = ProseField(rows=2, label=_("Description"))

    def __init__(self, data: QueryDict | None, entry: Any, vocabulary: Vocabulary) -> None:
        self.entry, self.vocabulary = entry, vocabulary
        super().__init__(data, initial=self.initial_from(entry))
        self.fields["description"] = self.fields.pop("description")
        if vocabulary.bilingual:
            self._add_translations()
        self.lists = [
            ListEditor(form, name, data, self.listed(name), vocabulary)
            for name, form in self.list_forms.items()
        ]

    def initial_from(self, entry: Any) -> dict[str, Any]:
        return initial_from_fields(entry)

    def listed(self, name: str) -> tuple[Any, ...]:
        """Return the elements of one of the entry's lists that its list editor holds."""
        held = getattr(self.entry, name)
        return tuple(filter(None, [held]) if self.list_forms[name].max_count == 1 else held)

    @cached_property
    def is_readable(self) -> bool:
        """Whether every field is valid, so that the form describes an entry."""
        if not super().is_valid():
            return False
        with refusals_as_errors(self):
            self.to_entry()
        return not self.errors

    def is_valid(self) -> bool:
        """Check the fields, and have the user confirm once whatever looks like a slip."""
        if not self.is_readable:
            return False
        questions = " ".join(self.questions())
        self.asked = fingerprint(questions) if questions else ""
        if self.asked not in ("", self.data.get("asked")):
            advice = gettext("Change it, or save again to keep it.")
            self.add_error(None, f"{questions} {advice}")
        return not self.errors

    def questions(self) -> Iterator[str]:
        """Yield what to ask before saving."""
        title = self.to_entry().title if self.is_taken else NO_TEXT
        if self.is_taken and not title.matches(self.entry.title) and self.is_taken(title):
            yield gettext("This supplement already has “%(name)s”.") % {"name": text(title)}
        for each in self.lists:
            yield from each.questions()

    def remarks(self) -> list[str]:
        """Return what is worth saying of the entry, and needs no answer."""
        return []

    def field_errors(self) -> list[str]:
        every = (self, *(row for each in self.lists for row in each.formset))
        return [f"{x.label}: {x.errors[0]}" for form in every for x in form if x.errors]

    def borrowed_materials(self) -> list[Material]:
        """Return the bundled materials that the entry names, and its supplement lacks."""
        return []

    def completed(self, entry: Any) -> Any:
        """Return an entry as a sheet would copy it."""
        outline = self.vocabulary.outline
        borrowed = self.borrowed_materials() if self.is_bound else ()
        return replace(outline, materials=(*outline.materials, *borrowed)).complete(entry)

    def own_values(self) -> dict[str, Any]:
        """Return the cleaned values of the fields that this kind of entry adds."""
        return {}

    def changes(self) -> dict[str, Any]:
        """Return the entry's new field values, as arguments for `dataclasses.replace`."""
        return {
            "name": self.typed_text("name"),
            "description": self.typed_text("description"),
            **{each.name: each.field_value() for each in self.lists},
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
        self.fields["name_other"] = NameField(
            label=labels["name"], required=False, help_text=_("Empty if it is the same in both.")
        )
        self.fields["description_other"] = ProseField(rows=2, label=labels["description"])
        self.order_fields(["name", "name_other"])
        # Text with no translation is one text, so it is shown once, and an edit replaces all of it.
        for name in labels:
            self.initial[f"{name}_other"] = getattr(self.entry, name).translation(other_language())
