"""The form for a GM's comments in a review."""

from collections.abc import Iterable

from django import forms
from django.http import QueryDict
from django.utils.translation import gettext_lazy as _

COMMENT_LENGTH = 2_000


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
