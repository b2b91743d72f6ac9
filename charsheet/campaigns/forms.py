"""Forms for a campaign's settings, its unarmed attacks and the GM's notes."""

from dataclasses import asdict, replace
from decimal import Decimal
from typing import Any

from django import forms
from django.db.models import QuerySet
from django.http import QueryDict
from django.utils.translation import gettext_lazy as _

from charsheet.campaigns.models import Campaign
from charsheet.formats import values
from charsheet.formats.tables.cells.damage import read_damage
from charsheet.supplements.models import Supplement
from charsheet.ui.forms import (
    NameField,
    NumberField,
    ProseField,
    WholeNumberField,
    refusals_as_errors,
)
from charsheet.ui.record_forms import RecordForm
from charsheet.wording.numbers import number, text
from charsheet.wording.optional_rules import OPTIONAL_RULES
from rules.character.terms import USUAL_STARTING_MONEY
from rules.character.wounds import MAX_SLOTS, SEVERITIES, Track
from rules.core import limits
from rules.weapons.unarmed import UNARMED, unarmed_defaults

_RULES = (
    "starting_points",
    "disadvantage_limit",
    "quirk_limit",
    "attribute_cap",
    "skill_cap",
    *OPTIONAL_RULES,
)


def _cap_field(label: object, help_text: object = "") -> WholeNumberField:
    return WholeNumberField(
        label=label, required=False, low=0, high=limits.LEVEL, help_text=help_text
    )


def _slots_field(label: object) -> WholeNumberField:
    return WholeNumberField(label=label, low=0, high=MAX_SLOTS)


class PointLimitField(WholeNumberField):
    """A limit on points, typed with either sign: books write -30, and people say 30."""

    def __init__(self, **options: Any) -> None:
        super().__init__(required=False, low=-limits.LEVEL, high=limits.LEVEL, **options)

    def to_python(self, value: Any) -> int | None:
        typed = super().to_python(value)
        return None if typed is None else abs(int(typed))


class SupplementsField(forms.ModelMultipleChoiceField):  # type: ignore[type-arg]
    widget = forms.CheckboxSelectMultiple

    def label_from_instance(self, record: Any) -> str:
        return text(record.name)


class CampaignForm(RecordForm):
    name = NameField(label=_("Name"))
    description = ProseField(rows=2, label=_("Description"))
    starting_points = WholeNumberField(label=_("Starting points"), low=0)
    keeps_accounts = forms.BooleanField(label=_("Gear is paid for"), required=False)
    starting_money = NumberField(
        label=_("Starting money"), required=False, low=0, high=limits.PRICE
    )
    sale_percent = WholeNumberField(
        label=_("A sale brings, in percent"), required=False, low=0, high=100
    )
    disadvantage_limit = PointLimitField(
        label=_("Disadvantage limit"), help_text=_("In points. Empty for no limit.")
    )
    quirk_limit = PointLimitField(label=_("Quirk limit"))
    attribute_cap = _cap_field(_("Highest attribute"), _("For ST, DX, IQ and HT."))
    skill_cap = _cap_field(_("Highest skill level"))
    light = _slots_field(_("Light wound slots"))
    serious = _slots_field(_("Serious wound slots"))
    lethal = _slots_field(_("Lethal wound slots"))
    supplements = SupplementsField(None, label=_("Allowed supplements"), required=False)
    open_sheets = forms.BooleanField(label=_("Players see each other's sheets"), required=False)

    def __init__(
        self, data: QueryDict | None, campaign: Campaign, readable: QuerySet[Supplement]
    ) -> None:
        self.campaign = campaign
        initial = {
            "name": campaign.name,
            "description": campaign.description,
            "open_sheets": campaign.open_sheets,
            "supplements": campaign.supplements.all()
            if campaign.pk
            else readable.exclude(digest=""),
            **{name: getattr(campaign.rules, name) for name in _RULES},
            "keeps_accounts": not campaign.pk or campaign.rules.starting_money is not None,
            "starting_money": campaign.rules.starting_money,
            "sale_percent": campaign.rules.sale_percent,
            **asdict(campaign.rules.track),
        }
        super().__init__(data, initial=initial)
        for name, (label, effect) in OPTIONAL_RULES.items():
            self.fields[name] = forms.BooleanField(label=label, help_text=effect, required=False)
        self.fields["supplements"].queryset = readable.order_by("pk")  # type: ignore[attr-defined]
        suggested = ", ".join(
            f"{text(each.name)} {number(each.outline.starting_money)}"
            for each in readable.order_by("pk")
            if each.outline.starting_money
        )
        advice = _("Empty for the most that its supplements suggest: %(amounts)s.")
        self.fields["starting_money"].help_text = advice % {"amounts": suggested}

    def _money(self, data: dict[str, Any]) -> dict[str, Any]:
        """Pop the money fields from `data`, and return the campaign rules that they stand for."""
        amount, percent = data.pop("starting_money"), data.pop("sale_percent")
        # Typing a first amount turns accounts on, even if the box is not ticked.
        is_typed = amount is not None and self.campaign.rules.starting_money is None
        if not (data.pop("keeps_accounts") or is_typed):
            amount = None
        elif amount is None:
            amounts = (each.outline.starting_money or 0 for each in data["supplements"])
            amount = Decimal(max(amounts, default=0) or USUAL_STARTING_MONEY)
        kept = self.campaign.rules.sale_percent
        return {"starting_money": amount, "sale_percent": kept if percent is None else percent}

    def changes(self) -> dict[str, Any]:
        """Return the campaign's new field values, with its rules dumped into `settings`."""
        data = dict(self.cleaned_data)
        track = Track(*(data.pop(name) for name in SEVERITIES))
        chosen = {name: data.pop(name) for name in _RULES}
        rules = replace(self.campaign.rules, track=track, **chosen, **self._money(data))
        return {**data, "settings": values.dump(rules)}


class UnarmedForm(RecordForm):
    """The damage and the to-hit modifier of each of a campaign's unarmed attacks."""

    def __init__(self, data: QueryDict | None, campaign: Campaign) -> None:
        super().__init__(data)
        self.rules = campaign.rules
        for index, attack in enumerate(self.rules.unarmed_attacks):
            self.fields[f"damage_{index}"] = NameField(
                label=text(attack.usage), initial=attack.damage
            )
            self.fields[f"modifier_{index}"] = WholeNumberField(
                label=_("To hit"), initial=attack.defaults[0].modifier, low=-20, high=20
            )

    def clean(self) -> None:
        for name in [name for name in self.cleaned_data if name.startswith("damage")]:
            with refusals_as_errors(self, name):
                self.cleaned_data[name] = read_damage(self.cleaned_data[name]).notation

    def changes(self) -> dict[str, Any]:
        data = self.cleaned_data
        attacks = tuple(
            replace(
                attack,
                damage=data[f"damage_{at}"],
                defaults=unarmed_defaults(data[f"modifier_{at}"]),
            )
            for at, attack in enumerate(self.rules.unarmed_attacks)
        )
        unarmed = None if attacks == UNARMED else attacks
        return {"settings": values.dump(replace(self.rules, unarmed=unarmed))}


class NotesForm(forms.Form):
    notes = ProseField()
    seen = NameField(required=False)
