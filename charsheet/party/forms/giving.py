"""Forms for giving items or money, taking them from the stash, and leaving them to it."""

from collections.abc import Iterable
from decimal import Decimal
from functools import partial

from django import forms
from django.http import QueryDict
from django.utils.translation import gettext_lazy as _

from charsheet.characters.forms.trading import CountForm
from charsheet.characters.models import Character
from charsheet.party.services.giving import TakeParcel
from charsheet.ui.forms import NumberField
from charsheet.wording.numbers import money
from rules.core import limits
from rules.edits import trading
from rules.sheet import Sheet

TO_THE_STASH = "stash"


class ParcelForm(CountForm):
    """How many of the item `key` to hand over, or how much money if there is no key."""

    def __init__(self, data: QueryDict | None, key: str, most: Decimal) -> None:
        super().__init__(data, most)
        self.key = key
        if not key:
            self.initial["count"] = None
            self.fields["count"] = NumberField(
                label=_("How much"), low=0, high=limits.PRICE, help_text=self.help_for(most)
            )

    def taking(self) -> TakeParcel:
        """Return the function that takes the items or the money from the giver's sheet."""
        count = self.cleaned_data["count"]
        if self.key:
            return partial(trading.take, key=self.key, count=count)
        return partial(trading.take_money, amount=count)


class GiftForm(ParcelForm):
    to = forms.ChoiceField(label=_("To"), widget=forms.RadioSelect)

    def __init__(
        self, data: QueryDict | None, key: str, most: Decimal, others: Iterable[Character]
    ) -> None:
        super().__init__(data, key, most)
        names = {str(each.pk): each.name for each in others}
        self.fields["to"].choices = {**names, TO_THE_STASH: _("The stash")}  # type: ignore[attr-defined]

    @property
    def recipient(self) -> int | None:
        """The recipient's primary key, or None for the stash."""
        return None if self.cleaned_data["to"] == TO_THE_STASH else int(self.cleaned_data["to"])


class RetirementForm(forms.Form):
    """Whether a retiring character's gear and money go to the stash, if it has any."""

    def __init__(self, data: QueryDict | None, sheet: Sheet) -> None:
        super().__init__(data)
        coins = max(sheet.spendable_money, Decimal(0))
        if sheet.items or coins:
            owned = {"items": len(sheet.items), "money": money(coins)}
            self.fields["to_stash"] = forms.BooleanField(
                label=_("Leave its gear and money to the stash"),
                help_text=_("Items: %(items)s. Money: %(money)s.") % owned,
                required=False,
                initial="dead" in sheet.character.play.conditions,
            )
