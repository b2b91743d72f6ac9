"""The form for one simple prerequisite of an entry."""

from collections.abc import Iterable
from decimal import Decimal
from typing import Any

from django import forms
from django.utils.translation import gettext
from django.utils.translation import gettext_lazy as _

from charsheet.supplements.forms.lists import ElementForm
from charsheet.ui.forms import NameField, NumberField
from rules.core import limits
from rules.core.criteria import ANY_NUMBER, Bound, Match
from rules.entries.prerequisites import Prerequisite

_KINDS = {
    "": "",
    "trait": _("A trait"),
    "skill": _("A skill"),
    "attribute": _("An attribute"),
    "spell": _("A spell"),
    "spell_college": _("Spells of a college"),
    "equipped": _("An item in use"),
}


class PrerequisiteForm(ElementForm):
    title = _("Prerequisites")
    add_label = _("Add a prerequisite")

    kind = forms.ChoiceField(label=_("Needs"), choices=_KINDS)
    name = NameField(label=_("Name"))
    least = NumberField(label=_("At least"), required=False, low=0, high=limits.LEVEL)
    forbidden = forms.BooleanField(label=_("Must not have it"), required=False)

    @classmethod
    def initial_from(cls, value: Prerequisite) -> dict[str, Any] | None:
        shown: dict[str, Any] = {
            "kind": value.kind,
            "name": "".join(value.attributes) or value.name.words,
            "least": value.bound.number if value.bound.compare == "at_least" else None,
            "forbidden": not value.has,
        }
        return shown if value.kind in _KINDS and _build_prerequisite(**shown) == value else None

    @classmethod
    def names_of(cls, value: Prerequisite) -> Iterable[str]:
        return [" ".join((value.kind, *value.attributes, value.name.words))]

    def clean(self) -> None:
        data = self.cleaned_data
        if data.get("kind") == "attribute" and data.get("name"):
            data["name"] = self.vocabulary.attribute_id(data["name"])
            if not data["name"]:
                self.add_error("name", gettext("There is no such attribute."))

    def to_value(self, old: Prerequisite | None) -> Prerequisite:
        return _build_prerequisite(**{name: self.cleaned_data[name] for name in self.base_fields})


def _build_prerequisite(
    kind: Any, name: str, least: Decimal | None, forbidden: bool
) -> Prerequisite:
    if least is None and kind.startswith("spell"):
        least = Decimal(1)
    about: dict[str, Any] = (
        {"attributes": (name,)} if kind == "attribute" else {"name": Match(name)}
    )
    bound = ANY_NUMBER if least is None else Bound(least)
    return Prerequisite(kind=kind, has=not forbidden, bound=bound, **about)
