"""The import page's form: files or a pasted table, and the supplement to import into."""

from typing import Any

from django import forms
from django.db.models import QuerySet
from django.utils.translation import gettext_lazy as _

from charsheet.supplements.forms.importing import SupplementField
from charsheet.supplements.models import Supplement
from charsheet.ui.forms import FilesField, NameField


class ImportForm(forms.Form):
    file = FilesField(
        label=_("Choose a file"),
        required=False,
        help_text=_(
            "A spreadsheet or table (XLSX, ODS, CSV, Markdown, HTML, JSON), a GCS library or "
            "template, a supplement, or a character. One, several, or a ZIP. "
            "Tables may have 10 MB and 20,000 rows."
        ),
    )
    pasted = forms.CharField(
        label=_("Or paste a table"),
        required=False,
        strip=False,
        widget=forms.Textarea({"rows": 7, "wrap": "off", "spellcheck": "false"}),
    )
    supplement = SupplementField(
        None,
        label=_("Into"),
        required=False,
        empty_label=_("A new supplement"),
        to_field_name="slug",
        help_text=_("A character goes to My characters instead."),
    )
    name = NameField(label=_("Name of the new supplement"), required=False)

    def __init__(self, *args: Any, supplements: QuerySet[Supplement], **options: Any) -> None:
        super().__init__(*args, **options)
        self.fields["supplement"].queryset = supplements  # type: ignore[attr-defined]

    def clean(self) -> None:
        data = self.cleaned_data
        if bool(data.get("file")) == bool(data.get("pasted", "").strip()) and not self.errors:
            self.add_error("file", _("Choose a file or paste a table, one of the two."))
