"""The catalogue page's filters, and reading the entries that are ticked on it."""

from dataclasses import replace
from decimal import Decimal
from typing import Any

from django import forms
from django.http import QueryDict
from django.utils.translation import gettext_lazy as _

from charsheet.supplements.forms.shelves import SHELVES
from charsheet.supplements.models import Supplement
from charsheet.ui.forms import NameField, WholeNumberField, edited_text
from charsheet.wording.labels import CATEGORIES
from charsheet.wording.numbers import text
from rules.attributes import STANDARD_NAMES
from rules.core import limits
from rules.core.refusals import Refusal
from rules.core.text import NO_TEXT, Text
from rules.gear import KINDS, ItemRow
from rules.skills import SkillRow
from rules.skills.spells import college_name
from rules.traits import TraitRow

MOST_TICKED = 50

_KINDS: dict[str, Any] = {
    "": _("Everything"),
    "all-traits": _("Traits"),
    **{name: CATEGORIES[name] for name in ("advantages", "disadvantages", "quirks")},
    **{name: SHELVES[name].title for name in ("skills", "techniques", "spells")},
    "all-items": _("Equipment"),
    **{str(name): SHELVES[name].title for name in KINDS},
}


class FilterForm(forms.Form):
    """The catalogue's filters.

    A value that isn't on offer is ignored, since changing the kind changes what is on offer.
    """

    q = NameField(label=_("Search"), required=False, widget=forms.SearchInput)
    kind = forms.ChoiceField(label=_("Kind"), choices=_KINDS.items(), required=False)
    supplement = forms.ChoiceField(label=_("Supplement"), required=False)
    tag = forms.ChoiceField(label=_("Tag"), required=False)
    college = forms.ChoiceField(label=_("College"), required=False)
    attribute = forms.ChoiceField(label=_("Attribute"), required=False)
    cost = WholeNumberField(label=_("Cost, at most"), required=False, low=0, high=limits.MEASURE)
    available = forms.BooleanField(label=_("I can take it now"), required=False)

    def __init__(
        self, data: QueryDict, supplements: list[Supplement], offered: dict[str, list[str]]
    ) -> None:
        """Offer the tags, colleges and attributes in `offered`, dropping any empty filter."""
        super().__init__(data.copy())
        choices = {
            "supplement": {each.slug: each.name for each in supplements},
            "tag": {tag: Text(tag) for tag in offered["tags"]},
            "college": {each: college_name(each) for each in offered["colleges"]},
            "attribute": {id: STANDARD_NAMES.get(id, Text(id)) for id in offered["attribute"]},
        }
        for name, names in choices.items():
            if self.data.get(name) not in names:
                self.data.pop(name, None)  # type: ignore[attr-defined]
            listed = [("", _("Any")), *((value, text(each)) for value, each in names.items())]
            self.fields[name].choices = listed  # type: ignore[attr-defined]
            if not names:
                del self.fields[name]

    @property
    def more_filters(self) -> list[forms.BoundField]:
        """The filters that are folded away: all but the search, the kind and "available"."""
        return [each for each in self if each.name not in ("q", "kind", "available")]

    @property
    def uses_more_filters(self) -> bool:
        """Whether any of the folded filters is set."""
        return any(each.value() for each in self.more_filters)


class PurchaseForm(forms.Form):
    """How many of an item to add, and whether to pay. It has no fields for other rows."""

    quantity = WholeNumberField(label=_("How many"), required=False, low=1, high=limits.MEASURE)
    pay = forms.BooleanField(
        label=_("Pay for it"),
        required=False,
        help_text=_("In a campaign that keeps accounts, you always do."),
    )

    def __init__(self, data: QueryDict | None, row: Any) -> None:
        super().__init__(data, initial={"quantity": getattr(row, "quantity", 1)})
        if not isinstance(row, ItemRow):
            self.fields.clear()

    def with_quantity(self, row: Any) -> Any:
        """Return the row with the quantity that was typed, if any."""
        quantity = self.cleaned_data.get("quantity")
        return replace(row, quantity=Decimal(quantity)) if quantity else row


def read_kind(data: QueryDict) -> str:
    return kind if (kind := data.get("kind", "")) in _KINDS else ""


def read_ticked(data: QueryDict) -> list[int]:
    """Return the primary keys of the ticked entries, in order and without repeats."""
    pks = (int(each) for each in data.getlist("take") if each.isdecimal() and len(each) < 19)
    return list(dict.fromkeys(pks))


def read_detail(data: QueryDict, pk: int) -> str:
    """Return what was typed beside an entry's checkbox."""
    return data.get(f"detail-{pk}", "").replace("\0", "").strip()[: limits.NAME_LENGTH]


def with_detail(row: Any, typed: str) -> Any:
    """Return the row with `typed` as a skill's specialization, a trait's detail or a quantity."""
    if isinstance(row, ItemRow) and typed:
        try:
            return replace(row, quantity=Decimal(PurchaseForm.base_fields["quantity"].clean(typed)))
        except forms.ValidationError as error:
            raise Refusal("mistyped", reason=error.messages[0]) from error
    if isinstance(row, SkillRow) and row.entry.needs_specialization and typed:
        specialization = row.entry.specialization_named(edited_text(NO_TEXT, typed))
        return replace(row, specialization=specialization)
    return replace(row, detail=typed) if isinstance(row, TraitRow) else row
