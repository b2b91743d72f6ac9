"""Forms for a creature's tags, and for moving characters into the bestiary."""

from django import forms
from django.http import QueryDict
from django.utils.translation import gettext_lazy as _

from charsheet.characters.models import Characters
from charsheet.characters.services.bestiary import split_tags
from charsheet.ui.forms import NameField
from charsheet.ui.record_forms import Merged, MergingField, RecordForm, merge_sets


class TagsField(MergingField, NameField):
    def merge(self, shown: str, typed: str, current: str) -> Merged:
        return Merged(", ".join(merge_sets(*map(split_tags, (shown, typed, current)))))


class TagsForm(RecordForm):
    tags = TagsField(label=_("Tags"), required=False, help_text=_("With commas between."))


class MoveForm(forms.Form):
    characters: forms.Field = forms.ModelMultipleChoiceField(
        None,
        label=_("My characters"),
        widget=forms.CheckboxSelectMultiple,
        error_messages={"required": _("Tick at least one character.")},
    )

    def __init__(self, data: QueryDict | None, movable: Characters) -> None:
        super().__init__(data)
        self.fields["characters"].queryset = movable  # type: ignore[attr-defined]
        self.fields["characters"].widget.choices = [(x.pk, x.name) for x in movable.by_name()]
