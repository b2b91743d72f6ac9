from collections.abc import Iterable

from django import forms
from django.db.models import QuerySet
from django.http import QueryDict
from django.utils.translation import gettext_lazy as _

from charsheet.characters.forms.sheet import AwardForm
from charsheet.characters.models import Character

COMMENT_LENGTH = 2_000


class PartyAwardForm(AwardForm):
    characters: forms.Field = forms.ModelMultipleChoiceField(
        None,
        label=_("To"),
        widget=forms.CheckboxSelectMultiple,
        error_messages={"required": _("Tick at least one character.")},
    )

    def __init__(self, data: QueryDict | None, party: QuerySet[Character]) -> None:
        super().__init__(data, initial={"characters": party})
        self.fields["characters"].queryset = party  # type: ignore[attr-defined]
        self.fields["reason"].required = True


class CommentsForm(forms.Form):
    """A field for each line, named "on-" and its key. "on-" alone is for the whole character."""

    def __init__(self, data: QueryDict | None, keys: Iterable[str]) -> None:
        super().__init__(data)
        for key in ("", *keys):
            label = _("Comment") if key else _("About the whole character")
            widget = forms.TextInput({"aria-label": label, "placeholder": label})
            self.fields[f"on-{key}"] = forms.CharField(
                required=False, max_length=COMMENT_LENGTH, widget=widget
            )

    def comments(self) -> dict[str, str]:
        typed = self.cleaned_data.items()
        return {name.removeprefix("on-"): words for name, words in typed if words}
