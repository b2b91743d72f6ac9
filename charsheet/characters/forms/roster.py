"""Forms for a new character, its setting and its portrait, and for choosing a character."""

from collections.abc import Iterable
from typing import Any

from django import forms
from django.db.models import Case, QuerySet, When
from django.http import QueryDict
from django.utils.translation import gettext_lazy as _

from charsheet.campaigns.models import Campaign
from charsheet.supplements.models import Entry, Supplement
from charsheet.ui.forms import NameField, WholeNumberField
from charsheet.wording.numbers import text
from rules.character import USUAL_STARTING_POINTS, Character, Ledger, Profile


class NewCharacterForm(forms.Form):
    name = NameField(label=_("Name"), widget=forms.TextInput({"autofocus": True}))
    starting_points = WholeNumberField(
        label=_("Starting points"), low=0, initial=USUAL_STARTING_POINTS
    )

    def __init__(
        self,
        data: QueryDict | None,
        settings: list[Supplement],
        wanted: str,
        campaign: Campaign | None,
    ) -> None:
        """Show the archetypes of the setting whose slug is `wanted`, or else of the first."""
        super().__init__(data)
        self.campaign = campaign
        self.settings = sorted(settings, key=lambda each: bool(each.digest))
        wanted = data.get("setting", wanted) if data else wanted
        self.shown = min(settings, key=lambda each: each.slug != wanted, default=None)
        offered = Entry.objects.filter(supplement__in=settings, kind="templates")
        whole_characters_first = Case(When(data__archetype=True, then=0), default=1)
        shown = offered.filter(supplement=self.shown).prefetch_related("supplement")
        self.archetypes = shown.order_by(whole_characters_first, "pk")
        self.fields["archetype"] = forms.ModelChoiceField(offered, required=False)
        self.fields["setting"] = forms.ChoiceField(choices=_choices(settings), required=False)
        if campaign:
            del self.fields["starting_points"]

    def typed_points(self, data: QueryDict) -> int:
        """Return the budget that the cards are drawn for, even while the form is unfinished."""
        if self.campaign:
            return self.campaign.rules.starting_points
        try:
            return int(self.fields["starting_points"].clean(data.get("starting_points")))
        except forms.ValidationError:
            return USUAL_STARTING_POINTS

    def character(self) -> Character:
        """Return a blank character with the chosen name, setting and starting points."""
        data, campaign = self.cleaned_data, self.campaign
        setting = data["archetype"].supplement.slug if data["archetype"] else data["setting"]
        points = campaign.rules.starting_points if campaign else data["starting_points"]
        return Character(Profile(data["name"], setting=setting), ledger=Ledger(points))


class SettingForm(forms.Form):
    def __init__(self, data: QueryDict | None, offered: Iterable[Supplement], now: str) -> None:
        super().__init__(data)
        self.fields["setting"] = forms.ChoiceField(
            label=_("Offer first the entries of"),
            choices=[("", "–"), *_choices(offered)],
            initial=now,
            required=False,
        )


class PortraitForm(forms.Form):
    image = forms.FileField(label=_("Image"), widget=forms.FileInput({"accept": "image/*"}))


def _choices(supplements: Iterable[Supplement]) -> list[tuple[str, str]]:
    return [(each.slug, text(each.name)) for each in supplements]


class CharacterChoiceForm(forms.Form):
    character: Any = forms.ModelChoiceField(
        None, label=_("Character"), empty_label=None, widget=forms.Select({"autofocus": True})
    )

    def __init__(self, data: QueryDict | None, records: QuerySet[Any]) -> None:
        super().__init__(data)
        self.fields["character"].queryset = records  # type: ignore[attr-defined]
