"""Forms for choosing a supplement, and for correcting a row in an import's preview."""

from typing import Any

from django import forms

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
