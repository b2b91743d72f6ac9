"""Forms for choosing a supplement, and for correcting rows in an import's preview."""

from collections.abc import Iterable
from typing import Any

from django import forms

from charsheet.formats.preview import PreviewRow
from charsheet.formats.tables.kinds import KINDS
from charsheet.formats.tables.vocabulary.fields import IGNORED
from charsheet.wording.numbers import text


class SupplementField(forms.ModelChoiceField):  # type: ignore[type-arg]
    def label_from_instance(self, record: Any) -> str:
        return text(record.name)


class CellsForm(forms.Form):
    """The cells of one row, each under the number of its column."""

    def __init__(self, data: Any, labels: list[str], cells: tuple[str, ...]) -> None:
        super().__init__(data, initial={str(at): cell for at, cell in enumerate(cells)})
        for column, label in enumerate(labels):
            self.fields[str(column)] = forms.CharField(label=label, required=False)

    def fixes(self) -> dict[int, str]:
        """Return the text of each changed cell, by column."""
        return {int(column): self.cleaned_data[column] for column in self.changed_data}


class RunForm(forms.Form):
    """A run of a table's rows, by their numbers, and the kind to give them."""

    first = forms.IntegerField()
    last = forms.IntegerField()
    kind = forms.ChoiceField(choices=[(kind, kind) for kind in (*KINDS, IGNORED)])

    def rows_among(self, rows: Iterable[PreviewRow]) -> list[int]:
        """Return the index of each row that is in the run."""
        first, last = sorted((self.cleaned_data["first"], self.cleaned_data["last"]))
        return [row.index for row in rows if first <= row.number <= last]
