"""The form for awarding points, money and gear to several characters at once."""

from dataclasses import replace
from decimal import Decimal
from typing import Any

from django import forms
from django.http import QueryDict
from django.utils.translation import gettext_lazy as _

from charsheet.characters.forms.ledger import AwardForm
from charsheet.characters.models import Characters
from charsheet.characters.services.searching import new_row
from charsheet.party.services.giving import living
from charsheet.supplements.models import Supplement
from charsheet.supplements.store.search import search
from charsheet.ui.forms import NameField, WholeNumberField
from charsheet.wording.numbers import text
from rules.core import limits
from rules.core.text import Text
from rules.gear import Item, ItemRow

MOST_OFFERED = 6
CUSTOM_ITEM = "own"


class PartyAwardForm(AwardForm):
    item = NameField(label=_("Item"), required=False, widget=forms.SearchInput)
    entry = forms.ChoiceField(label=_("Which"), required=False, widget=forms.RadioSelect)
    quantity = WholeNumberField(label=_("How many"), required=False, low=1, high=limits.MEASURE)
    characters: forms.Field = forms.ModelMultipleChoiceField(
        None,
        label=_("To each of"),
        widget=forms.CheckboxSelectMultiple,
        required=False,
        error_messages={
            "invalid_choice": _("One of those has left the party. Check who is ticked.")
        },
    )
    to_stash = forms.BooleanField(label=_("To the stash"), required=False)

    def __init__(
        self, data: QueryDict | None, party: Characters, offered: list[Supplement], typed: str
    ) -> None:
        """Offer the items that match the search `typed`, and a custom item of that name."""
        super().__init__(data, initial={"characters": living(party)})
        self.fields["characters"].queryset = party  # type: ignore[attr-defined]
        self.fields["characters"].widget.choices = [(r.pk, r.name) for r in party.by_name()]
        self.fields["reason"].required = True
        found = search(offered, ["items"], typed)[:MOST_OFFERED] if typed.strip() else ()
        self.found = {str(each.pk): each for each in found}
        names = {
            pk: f"{text(x.value.name)} ({text(x.supplement.name)})" for pk, x in self.found.items()
        }
        if typed.strip():
            names[CUSTOM_ITEM] = _("“%(name)s”, as an item of its own") % {"name": typed[:40]}
        self.fields["entry"].choices = names  # type: ignore[attr-defined]
        self.initial["entry"] = next(iter(names), "")

    def clean(self) -> None:
        super().clean()
        data = self.cleaned_data
        is_only_points = not (data.get("money") or data.get("item"))
        is_for_nobody = not data.get("characters") and "characters" not in self.errors
        if is_for_nobody and (not data.get("to_stash") or is_only_points):
            self.add_error("characters", _("Tick at least one character."))
        if data.get("item") and not data.get("entry") and "entry" not in self.errors:
            self.add_error("entry", _("Choose which item that is."))

    def award_kwargs(self) -> dict[str, Any]:
        data, row = self.cleaned_data, None
        if data["item"]:
            listed = self.found.get(data["entry"])
            row = new_row(listed) if listed else ItemRow(entry=Item(name=Text(data["item"])))
            row = replace(row, quantity=Decimal(data["quantity"] or row.quantity))
        characters = [record.pk for record in data["characters"]]
        return {
            **super().award_kwargs(),
            "item": row,
            "characters": characters,
            "to_stash": data["to_stash"],
        }
