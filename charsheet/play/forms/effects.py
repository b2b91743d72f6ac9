"""The form that puts an effect on some characters: one from a list, or one written there."""

from dataclasses import replace
from typing import Any

from django import forms
from django.http import QueryDict
from django.utils.translation import gettext, pgettext_lazy
from django.utils.translation import gettext_lazy as _

from charsheet.formats import effect_notation
from charsheet.play.services.company import Company
from charsheet.supplements.forms.effects import NotationField, RepeatForm
from charsheet.supplements.forms.vocabulary import Vocabulary
from charsheet.ui.forms import NameField
from charsheet.wording.numbers import text
from rules.core.text import Text
from rules.entries.effects import Effect

PARTY, NPCS = "party", "npcs"


class PutOnForm(forms.Form):
    """`effect` is the key of the offered effect whose button was pressed, or empty to write one."""

    who = forms.MultipleChoiceField(
        label=_("On whom"),
        widget=forms.CheckboxSelectMultiple,
        error_messages={
            "required": _("Tick at least one character."),
            "invalid_choice": _("One of those has left the party. Check who is ticked."),
        },
    )
    effect = forms.CharField(required=False, widget=forms.HiddenInput)
    name = NameField(label=_("Name"), required=False)
    seconds = NotationField(_("Duration"), _("Such as 10 min"), effect_notation.read_duration)
    bonuses = NotationField(_("Bonuses"), "", effect_notation.read_effect)
    condition = forms.ChoiceField(label=pgettext_lazy("of an effect", "Condition"), required=False)

    def __init__(
        self, data: QueryDict | None, company: Company, offered: dict[str, Effect], ticked: str
    ) -> None:
        only = [*company.members] if len(company.members) == 1 else [ticked]
        super().__init__(data, initial={"who": only})
        self.company, self.offered = company, offered
        names = {id: text(name) for id, name in effect_notation.CONDITIONS.items()}
        self.fields["condition"].choices = {"": "–", **names}  # type: ignore[attr-defined]
        self.fields["who"].choices = self._who_choices()  # type: ignore[attr-defined]
        self.fields["bonuses"].help_text = _("Such as “ST +2, Stealth −1, DR +2, Dodge +1”.")
        self.is_written = data is not None and not data.get("effect")
        vocabulary = Vocabulary(company.user.units, ())
        written = data if self.is_written else None
        self.repeat = RepeatForm(data=written, prefix="repeat", vocabulary=vocabulary)

    def clean(self) -> dict[str, Any]:
        data = self.cleaned_data
        if self.is_written:
            if not data.get("name") and "name" not in self.errors:
                self.add_error("name", gettext("Name the effect, or pick one from the list."))
            if not self.repeat.is_valid():
                self.add_error(None, gettext("Check what repeats."))
        elif data.get("effect") not in self.offered:
            self.add_error(None, gettext("That effect is no longer on offer."))
        return data

    @property
    def keys(self) -> list[str]:
        """The members who are ticked, alone or with their side."""
        ticked = self.cleaned_data["who"]
        members = self.company.members.items()
        return [key for key, x in members if key in ticked or (NPCS if x.npc else PARTY) in ticked]

    def to_effect(self) -> Effect:
        data = self.cleaned_data
        effect = self._written() if self.is_written else self.offered[data["effect"]]
        return replace(effect, seconds=data["seconds"] or effect.seconds)

    def _written(self) -> Effect:
        data = self.cleaned_data
        effect: Effect = data["bonuses"] or effect_notation.NO_EFFECT
        return replace(
            effect,
            name=Text(data["name"]),
            condition=data["condition"] or effect.condition,
            repeat=self.repeat.to_value(None) or effect.repeat,
        )

    def _who_choices(self) -> dict[str, Any]:
        sides = [each.npc for each in self.company.members.values()]
        wholes = {PARTY: (False, _("The party")), NPCS: (True, _("NPCs"))}
        choices = {key: name for key, (npc, name) in wholes.items() if sides.count(npc) > 1}
        return choices | {key: each.name for key, each in self.company.members.items()}
