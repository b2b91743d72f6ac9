"""The forms for an effect, and for the use of an item or a spell."""

from collections.abc import Callable, Iterable
from dataclasses import replace
from typing import Any

from django import forms
from django.core.exceptions import ValidationError
from django.utils.translation import gettext, pgettext_lazy
from django.utils.translation import gettext_lazy as _

from charsheet import wording
from charsheet.formats import effect_notation as notation
from charsheet.formats.tables.cells.damage import read_dice
from charsheet.supplements.forms.bonuses import BonusForm
from charsheet.supplements.forms.entries import EntryForm
from charsheet.supplements.forms.lists import ElementForm
from charsheet.supplements.forms.vocabulary import Vocabulary
from charsheet.ui.forms import NameField, WholeNumberField, refusals_as_errors
from charsheet.wording.numbers import text
from rules.core import limits
from rules.core.durations import duration_text
from rules.core.refusals import Refusal
from rules.entries.effects import Effect, Repeat, parse_amount
from rules.entries.uses import Use

_CHANGES = {
    "": "–",
    "heals hp": _("Heals HP"),
    "heals fp": _("Gives back FP"),
    "injures hp": _("Takes HP"),
    "injures fp": _("Takes FP"),
}


class NotationField(NameField):
    """An optional field whose text is read by `parse`. Its `example` shows how to write it."""

    def __init__(self, label: Any, example: Any, parse: Callable[[str], Any]) -> None:
        widget = forms.TextInput({"placeholder": example})
        super().__init__(label=label, required=False, widget=widget)
        self.parse = parse

    def clean(self, value: Any) -> Any:
        typed = super().clean(value)
        try:
            return self.parse(typed) if typed else None
        except Refusal as refusal:
            raise ValidationError(wording.explain(refusal)) from refusal


class _AmountFields(forms.Form):
    """The fields for healing or injury, and for the roll against it."""

    change = forms.ChoiceField(label=_("Heals or injures"), choices=_CHANGES, required=False)
    amount = NotationField(_("Amount"), "1d6", lambda x: str(parse_amount(str(read_dice(x)))))
    roll = forms.ChoiceField(label=_("Resisted by"), required=False)
    modifier = WholeNumberField(label=_("Modifier"), required=False, low=-99, high=99)

    def offer_attributes(self, vocabulary: Vocabulary) -> None:
        rolled = (each for each in vocabulary.ruleset.definitions if each.kind == "whole")
        stored = self.initial.get("roll", "")
        names = {stored: stored, "": "–"} | {each.id: text(each.name) for each in rolled}
        self.fields["roll"].choices = names  # type: ignore[attr-defined]

    @staticmethod
    def initial_amount(of: Use | Repeat) -> dict[str, Any]:
        change = f"{'heals' if of.heals else 'injures'} {of.pool}" if of.amount else ""
        shown = {"amount": of.amount, "roll": of.roll, "modifier": of.modifier or None}
        return {"change": change, **shown}

    def require_together(self, *names: str) -> None:
        """Ask for the rest of these fields, if any of them is filled in."""
        if any(self.cleaned_data.get(name) for name in names):
            for name in names:
                if name not in self.errors and not self.cleaned_data[name]:
                    self.add_error(name, self.fields[name].error_messages["required"])

    def amount_values(self) -> dict[str, Any]:
        data = self.cleaned_data
        verb, _space, pool = data["change"].partition(" ")
        return {
            "amount": data["amount"] or "",
            "heals": verb == "heals",
            "pool": pool or "hp",
            "roll": data["roll"],
            "modifier": data["modifier"] or 0,
        }


class RepeatForm(ElementForm, _AmountFields):
    title = _("Injury or healing that repeats")
    add_label = ""
    max_count = 1
    field_order = ["change", "amount", "every"]

    every = NotationField(_("Every"), "10 min", notation.read_duration)
    ends = forms.BooleanField(label=_("A successful roll ends the effect"), required=False)

    def __init__(self, **options: Any) -> None:
        super().__init__(**options)
        self.offer_attributes(self.vocabulary)

    @classmethod
    def initial_from(cls, value: Repeat) -> dict[str, Any]:
        every = text(duration_text(value.every))
        return {**cls.initial_amount(value), "every": every, "ends": value.success == "ends"}

    @classmethod
    def names_of(cls, value: Repeat) -> Iterable[str]:
        return ["repeat"]

    def clean(self) -> None:
        self.require_together("change", "amount", "every")

    def to_value(self, old: Repeat | None) -> Repeat | None:
        data = self.cleaned_data
        if not data["amount"]:
            return None
        success: Any = "ends" if data["ends"] else "resists"
        return Repeat(**self.amount_values(), every=data["every"], success=success)


class EffectForm(EntryForm):
    list_forms = {"bonuses": BonusForm, "repeat": RepeatForm}

    seconds = NotationField(_("Duration"), "10 min", notation.read_duration)
    condition = forms.ChoiceField(label=pgettext_lazy("of an effect", "Condition"), required=False)

    def __init__(self, *args: Any, **options: Any) -> None:
        super().__init__(*args, **options)
        names = {id: text(name) for id, name in notation.CONDITIONS.items()}
        self.fields["condition"].choices = {"": "–", **names}  # type: ignore[attr-defined]
        self.fields["seconds"].help_text = gettext("Empty if it lasts until someone ends it.")
        self.lists[0].open_when_empty = True

    def initial_from(self, entry: Effect) -> dict[str, Any]:
        duration = text(duration_text(entry.seconds)) if entry.seconds else ""
        return {**super().initial_from(entry), "seconds": duration}

    def own_values(self) -> dict[str, Any]:
        data = self.cleaned_data
        return {"seconds": data["seconds"], "condition": data["condition"] or None}


class UseForm(ElementForm, _AmountFields):
    """The base of the forms for the use of an item, and of a spell."""

    title = _("What it does when used")
    add_label = ""
    max_count = 1
    field_order = ["change", "amount", "per_fp", "effect"]

    effect = forms.CharField(
        label=_("Effect"),
        required=False,
        max_length=10 * limits.NAME_LENGTH,
        help_text=_("Such as “Poisoned”, “ends Poisoned” or “ST +2, DR +1, for 10 min”."),
    )

    def __init__(self, **options: Any) -> None:
        super().__init__(**options)
        self.offer_attributes(self.vocabulary)

    @classmethod
    def initial_from(cls, value: Use) -> dict[str, Any]:
        rest = Use(effect=value.effect, cures=value.cures)
        effect = text(notation.write_use(rest)) if rest.has_target or value == Use() else ""
        flags = {"per_fp": value.per_fp, "reusable": value.reusable}
        return {**cls.initial_amount(value), **flags, "effect": effect}

    @classmethod
    def names_of(cls, value: Use) -> Iterable[str]:
        return ["use"]

    def clean(self) -> None:
        self.require_together("change", "amount")
        self.typed = Use()
        if "effect" in self.changed_data and "effect" in self.cleaned_data:
            with refusals_as_errors(self):
                self.typed = notation.read_use(self.cleaned_data["effect"], self.vocabulary.effects)

    def to_value(self, old: Use | None) -> Use | None:
        data = self.cleaned_data
        if not (data["amount"] or data["effect"] or data["roll"]):
            return None
        flags = {name: data[name] for name in ("per_fp", "reusable") if name in data}
        values = self.amount_values() | flags
        if old and "effect" not in self.changed_data:
            return replace(old, **values)
        # The line of text may give an amount or a roll too, where their fields are empty.
        return replace(self.typed, **{k: x for k, x in values.items() if x != getattr(Use, k)})


class ItemUseForm(UseForm):
    reusable = forms.BooleanField(label=_("It isn't used up"), required=False)


class SpellUseForm(UseForm):
    per_fp = forms.BooleanField(label=_("For each FP of its cost"), required=False)
