"""Forms for a supplement's own name, materials and properties."""

from collections import Counter
from collections.abc import Iterable
from typing import Any

from django import forms
from django.utils.functional import lazy
from django.utils.translation import get_language
from django.utils.translation import gettext_lazy as _

from charsheet.supplements.display.usage import removal_warning
from charsheet.supplements.forms.entries import EntryForm
from charsheet.supplements.forms.lists import ElementForm
from charsheet.ui.forms import NameField, NumberField, ProseField
from charsheet.wording.labels import QUALITIES
from charsheet.wording.numbers import text
from rules.core import limits
from rules.core.text import NO_TEXT, Text
from rules.weapons.properties import UNIVERSAL, PropertyDefinition
from rules.weapons.qualities import Material

# Each searches the whole supplement, and only a form that is drawn needs them.
_lazy_warning = lazy(removal_warning, str)


def _by_language(words: Text, prefix: str = "") -> dict[str, str]:
    """Return a text's two fields. One with no translation is shown once, in the reader's."""
    shown = words if words.is_translated else Text.written_in(get_language(), text(words))
    return {f"{prefix}en": shown.en, f"{prefix}es": shown.es}


class BilingualNameForm(ElementForm):
    max_count = limits.ROWS

    en = NameField(label=_("Name in English"), required=False)
    es = NameField(label=_("Name in Spanish"), required=False)

    def clean(self) -> None:
        if self.cleaned_data.get("en") == self.cleaned_data.get("es") == "":
            self.add_error("en", _("Give a name in at least one language."))

    def typed_text(self, old: Text, prefix: str = "") -> Text:
        """Return what a pair of fields holds, or `old` if neither was changed."""
        names = (f"{prefix}en", f"{prefix}es")
        return (
            Text(*map(self.cleaned_data.__getitem__, names))
            if {*names} & {*self.changed_data}
            else old
        )


class MaterialForm(BilingualNameForm):
    title = _("Materials and calibres")
    add_label = _("Add a material")

    quality = forms.TypedChoiceField(
        label=_("Quality"),
        coerce=int,
        choices=QUALITIES,
    )

    @classmethod
    def initial_from(cls, value: Material) -> dict[str, Any]:
        return {**_by_language(value.name), "quality": value.quality}

    def to_value(self, old: Material | None) -> Material:
        return Material(self.typed_text(old.name if old else NO_TEXT), self.cleaned_data["quality"])


class PropertyForm(BilingualNameForm):
    title = _("Properties of its own")
    add_label = _("Add a property")

    takes_number = forms.BooleanField(label=_("Has a number, N"), required=False)
    description_en = ProseField(rows=2, label=_("Description in English"))
    description_es = ProseField(rows=2, label=_("Description in Spanish"))

    @classmethod
    def initial_from(cls, value: PropertyDefinition) -> dict[str, Any]:
        return {
            **_by_language(value.name),
            "takes_number": value.takes_number,
            **_by_language(value.description, "description_"),
        }

    @classmethod
    def names_of(cls, value: PropertyDefinition) -> Iterable[str]:
        return [value.id]

    def to_value(self, old: PropertyDefinition | None) -> PropertyDefinition:
        name = self.typed_text(old.name if old else NO_TEXT)
        description = self.typed_text(old.description if old else NO_TEXT, "description_")
        id = old.id if old else self.new_id(name.read("en"), UNIVERSAL)
        return PropertyDefinition(id, name, description, self.cleaned_data["takes_number"])


class OutlineForm(EntryForm):
    """The form for all of a supplement but its entries.

    `entry` is the whole supplement, to tell which materials and properties are in use.
    """

    list_forms = {"materials": MaterialForm, "properties": PropertyForm}

    starting_money = NumberField(
        label=_("Starting money"),
        required=False,
        low=0,
        high=limits.PRICE,
        help_text=_("What it suggests to a new campaign."),
    )

    def __init__(self, *args: Any, **options: Any) -> None:
        super().__init__(*args, **options)
        for each in self.lists:
            for value, form in zip(getattr(self.entry, each.name), each.formset, strict=False):
                form.fields["DELETE"].help_text = _lazy_warning(self.entry, value)

    def is_valid(self) -> bool:
        if not super().is_valid():
            return False
        errors = (_("Two materials are called %(name)s."), _("Two properties are called %(name)s."))
        for listed, error in zip(self.lists, errors, strict=True):
            names = Counter(x for each in listed.values() for x in each.name.spellings)
            for old, new in listed.edits():
                if new and new != old and any(names[each] > 1 for each in new.name.spellings):
                    self.add_error(None, error % {"name": text(new.name)})
                    return False
        return True

    def own_values(self) -> dict[str, Any]:
        return {"starting_money": self.cleaned_data["starting_money"]}

    def renames(self) -> list[tuple[Material, Material]]:
        """Return each material that is kept as (old, new), whether or not its name changed."""
        return [(old, new) for old, new in self.lists[0].edits() if old and new]

    def removed(self) -> list[Any]:
        """Return the materials and properties that were ticked for deletion."""
        return [old for each in self.lists for old, new in each.edits() if old and not new]
