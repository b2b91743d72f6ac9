"""Choosing a file to import, and putting right how it was read."""

from typing import Any

from django import forms
from django.db.models import QuerySet
from django.utils.translation import gettext_lazy as _

from charsheet.formats import archives
from charsheet.supplements.models import Supplement
from charsheet.ui.forms import FilesField, NameField, content_of, refusals_shown_on
from charsheet.ui.numbers import text
from rules.text import Text

COLUMN_FIELDS = {
    "name": _("Name"),
    "damage": _("Damage"),
    "damage_type": _("Damage type"),
    "quality": _("Quality"),
    "material": _("Material"),
    "integrity": _("Integrity"),
    "length": _("Length"),
    "max_range": _("Maximum range"),
    "reach": _("Reach"),
    "weight": _("Weight"),
    "magazine": _("Magazine"),
    "ammunition": _("Ammunition"),
    "reload": _("Reload time"),
    "accuracy": _("Accuracy"),
    "rate_of_fire": _("Rate of fire"),
    "piercing": _("Armor piercing"),
    "parry": _("Parry"),
    "minimum_st": _("Minimum ST"),
    "skill": _("Skill"),
    "hands": _("Hands"),
    "price": _("Price"),
    "properties": _("Properties"),
    "mode": _("Melee or ranged"),
    "notes": _("Notes"),
    "ignored": _("Leave out"),
}


class SupplementField(forms.ModelChoiceField):  # type: ignore[type-arg]
    def label_from_instance(self, record: Any) -> str:
        return text(record.name)


class SupplementFileForm(forms.Form):
    file = forms.FileField(label=_("Supplement file"), widget=forms.FileInput({"accept": ".json"}))


class TableForm(forms.Form):
    file = FilesField(
        label=_("Choose a file"),
        required=False,
        help_text=_(
            "A table in CSV, TSV, XLSX, ODS, Markdown, HTML or JSON. Or GCS libraries and "
            "templates: one, several, or a ZIP of them. "
            "Up to 10 MB each, and 20,000 rows in all."
        ),
    )
    pasted = forms.CharField(
        label=_("Or paste a table"),
        required=False,
        strip=False,
        widget=forms.Textarea({"rows": 9, "wrap": "off", "spellcheck": "false"}),
    )
    supplement = SupplementField(
        None,
        label=_("Into"),
        required=False,
        empty_label=_("A new supplement"),
        to_field_name="slug",
    )
    name = NameField(label=_("Name of the new supplement"), required=False)

    def __init__(self, *args: Any, supplements: QuerySet[Supplement], **options: Any) -> None:
        super().__init__(*args, **options)
        self.supplements = supplements
        self.fields["supplement"].queryset = supplements  # type: ignore[attr-defined]

    def clean(self) -> None:
        data = self.cleaned_data
        files, pasted = data.get("file", []), data.get("pasted", "")
        if bool(files) == bool(pasted.strip()) and not self.errors:
            self.add_error("file", _("Choose a file or paste a table, one of the two."))
        with refusals_shown_on(self, "file"):
            data["content"] = _as_one(files) if files else pasted.encode()
        if not data.get("name"):
            data["name"] = files[0].name.rpartition(".")[0][:100] if len(files) == 1 else ""
            data["name"] = data["name"] or ("GCS" if len(files) > 1 else "")
            data["name"] = data["name"] or str(_("Imported weapons"))
        if not data.get("supplement"):
            # The same name again means the same supplement, which is then updated.
            named = (each for each in self.supplements if each.name.means(Text(data["name"])))
            data["supplement"] = next(named, None)


def _as_one(files: list[Any]) -> bytes:
    """Several files become one ZIP. So does a template, which has no name but its file's."""
    contents = [(file.name, content_of(file, archives.MAX_MEGABYTES)) for file in files]
    is_alone = len(files) == 1 and not files[0].name.lower().endswith(".gct")
    return contents[0][1] if is_alone else archives.pack(archives.flattened(contents))


class CellsForm(forms.Form):
    """The cells of one row, each under the number of its column."""

    def __init__(self, data: Any, labels: list[str], cells: tuple[str, ...]) -> None:
        super().__init__(data, initial={str(at): cell for at, cell in enumerate(cells)})
        for column, label in enumerate(labels):
            self.fields[str(column)] = forms.CharField(label=label, required=False)

    def fixes(self) -> dict[int, str]:
        return {int(column): self.cleaned_data[column] for column in self.changed_data}
