"""Forms for uploading a sheet, or GCS attribute and body files."""

from typing import Any

from django import forms
from django.utils.translation import gettext_lazy as _

from charsheet import wording
from charsheet.formats.gcs.read.settings import read_rules
from charsheet.formats.own_files import MAX_MEGABYTES, read_document
from charsheet.ui.forms import FilesField, read_upload, refusals_as_errors

# A file of attributes is about 10 kB.
MOST_VALUES = 100_000


class UploadForm(forms.Form):
    file = forms.FileField(label=_("A GCS sheet (.gcs) or a Charsheet file (.json)"))

    def content(self) -> bytes:
        return read_upload(self.cleaned_data["file"], MAX_MEGABYTES)


class RulesFilesForm(forms.Form):
    """GCS attribute and body files, read on cleaning into `changes`, `original` and `warnings`."""

    file = FilesField(label=_("GCS attributes (.attr), a body (.body), or one of each"))

    def clean(self) -> None:
        self.changes: dict[str, Any] = {}
        self.original: dict[str, Any] = {}
        self.warnings: list[str] = []
        with refusals_as_errors(self, "file"):
            for file in self.cleaned_data.get("file", ()):
                document = read_document(read_upload(file, MAX_MEGABYTES), MOST_VALUES)
                changes, original, unsupported = read_rules(document, file.name)
                self.changes |= changes
                self.original |= original
                self.warnings += map(wording.explain, unsupported[:10])
