"""The form for a choice that a template offers, such as "two of these skills"."""

from collections.abc import Sequence
from decimal import Decimal

from django import forms
from django.http import QueryDict
from django.utils.translation import gettext_lazy as _

from charsheet.supplements.display.templates import OutlineRow
from charsheet.ui.forms import NameField, WholeNumberField
from charsheet.ui.record_forms import RecordForm
from rules.catalogue.templates.template import Choice
from rules.core.criteria import Bound


class ChoiceForm(RecordForm):
    name = NameField(label=_("Name of the choice"), required=False)
    compare = forms.ChoiceField(
        label=_("The player takes"),
        choices=[("is", _("Exactly")), ("at_least", _("At least")), ("at_most", _("At most"))],
    )
    number = WholeNumberField(
        label=_("How many"), initial=1, help_text=_("Points of disadvantages take a minus.")
    )
    by = forms.ChoiceField(
        label=_("Counted in"), choices=[("count", _("Options")), ("points", _("Points"))]
    )

    def __init__(self, data: QueryDict | None, outline: Sequence[OutlineRow]) -> None:
        super().__init__(data)
        self.outline = outline

    def shown_rows(self) -> dict[str, Sequence[str]]:
        """Describe each row by the headings that it is under, and its own cost or rule."""
        described: dict[str, Sequence[str]] = {}
        path: list[str] = []
        for row in self.outline:
            path[row.depth :] = [row.name]
            described[row.key] = (row.name, f"{' / '.join(path)} {row.detail}".strip())
        return described

    def choice(self) -> Choice:
        data = self.cleaned_data
        # "At least -15" is meant as 15 points of disadvantages or more, which is a lower sum.
        turned = {"at_least": "at_most", "at_most": "at_least"} if data["number"] < 0 else {}
        compare = turned.get(data["compare"], data["compare"])
        return Choice(data["by"], Bound(Decimal(data["number"]), compare))
