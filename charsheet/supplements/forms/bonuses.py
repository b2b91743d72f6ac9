"""The form for one bonus of an entry, or its DR."""

from collections.abc import Callable, Iterable
from typing import Any

from django import forms
from django.utils.translation import gettext
from django.utils.translation import gettext_lazy as _

from charsheet.supplements.forms.lists import ElementForm
from charsheet.ui.forms import NameField, NumberField
from charsheet.wording.labels import BONUS_TARGETS
from charsheet.wording.numbers import text
from rules.core import limits
from rules.core.criteria import ANYTHING, Match
from rules.entries import bonuses as kinds
from rules.entries.bonuses import AttributeBonus, Bonus, DRBonus


def _match_name(words: str) -> Match:
    """Return a criterion that matches this name, or anything if it is empty."""
    return Match(words) if words else ANYTHING


def _weapon_bonus_factory(figure: Any) -> Callable[..., Bonus]:
    """Return a function that makes a bonus to a skill's weapons, or to the entry's own."""

    def make(skill: str, **shared: Any) -> Bonus:
        chosen_by: Any = "skill" if skill else "own"
        return kinds.WeaponBonus(
            to="weapon", figure=figure, chosen_by=chosen_by, name=_match_name(skill), **shared
        )

    return make


# The targets that aren't attributes: a label, and what makes the bonus from the "which" field.
_SPECIAL_TARGETS: dict[str, tuple[object, Callable[..., Bonus]]] = {
    ":skill": (_("A skill"), lambda w, **s: kinds.SkillBonus(to="skill", name=Match(w), **s)),
    ":spell": (
        _("Spells of a college, or all"),
        lambda w, **s: kinds.SpellBonus(to="spell", college=_match_name(w), **s),
    ),
    ":trait": (
        _("Levels of a trait"),
        lambda w, **s: kinds.TraitBonus(to="trait", name=Match(w), **s),
    ),
    ":damage": (_("Damage with a skill, or its own"), _weapon_bonus_factory("damage")),
    ":hit": (_("Attacks with a skill, or its own"), _weapon_bonus_factory("level")),
    ":attacks": (
        _("All attacks"),
        lambda w, **s: kinds.WeaponBonus(to="weapon", figure="level", chosen_by="name", **s),
    ),
    ":blows": (
        _("All damage"),
        lambda w, **s: kinds.WeaponBonus(to="weapon", figure="damage", chosen_by="name", **s),
    ),
    ":skills": (_("All skills"), lambda w, **s: kinds.SkillBonus(to="skill", **s)),
    ":reaction": (
        _("Reactions"),
        lambda w, **s: kinds.SituationBonus(to="reaction", situation=w, **s),
    ),
    ":situation": (
        _("A situation"),
        lambda w, **s: kinds.SituationBonus(to="situation", situation=w, **s),
    ),
    ":discount": (
        _("Percent off an attribute"),
        lambda w, **s: kinds.Discount(to="discount", attribute=w, **s),
    ),
    ":contents": (
        _("Percent off its contents"),
        lambda w, **s: kinds.Lightening(to="contents", percent=True, **s),
    ),
}
DR = ":dr"


class BonusForm(ElementForm):
    title = _("Bonuses and DR")
    add_label = _("Add a bonus")

    target = forms.ChoiceField(label=_("Bonus to"))
    which = NameField(label=_("Which"), required=False)
    amount = NumberField(label=_("Amount"), low=-limits.LEVEL, high=limits.LEVEL)
    places = forms.MultipleChoiceField(
        label=_("Covers"), required=False, widget=forms.CheckboxSelectMultiple
    )
    per_level = forms.BooleanField(label=_("For each level"), required=False)

    def __init__(self, **options: Any) -> None:
        super().__init__(**options)
        ruleset = self.vocabulary.ruleset
        attributes = {attribute.id: text(attribute.name) for attribute in ruleset.definitions}
        special = {target: label for target, (label, _make) in _SPECIAL_TARGETS.items()}
        self.set_choices("target", {"": "", **attributes, **BONUS_TARGETS, DR: _("DR"), **special})
        places = {place.id: text(place.name) for place in ruleset.places}
        self.set_choices("places", {**places, "all": _("Everything")})

    @classmethod
    def initial_from(cls, value: Bonus) -> dict[str, Any] | None:
        shared = {"amount": value.amount, "per_level": value.per_level}
        if isinstance(value, AttributeBonus):
            return {**shared, "target": value.attribute}
        if isinstance(value, DRBonus) and value.places and not value.against:
            return {**shared, "target": DR, "places": list(value.places)}
        held = (getattr(value, name, "") for name in ("name", "college", "situation", "attribute"))
        which = "".join(each.words if isinstance(each, Match) else each for each in held)
        for target, (_label, make) in _SPECIAL_TARGETS.items():
            if len(which) <= limits.NAME_LENGTH and make(which, **shared) == value:
                return {**shared, "target": target, "which": which}
        return None

    @classmethod
    def names_of(cls, value: Bonus) -> Iterable[str]:
        shown = cls.initial_from(value) or {}
        return [f"{shown['target']} {shown.get('which')}"]

    def clean(self) -> None:
        data, target = self.cleaned_data, self.cleaned_data.get("target")
        if target in (":skill", ":trait") and data.get("which") == "":
            self.add_error("which", gettext("Give a name in at least one language."))
        if target == ":discount":
            data["which"] = self.vocabulary.attribute_id(data.get("which", ""))
            if not data["which"]:
                self.add_error("which", gettext("There is no such attribute."))
        if target == DR and data.get("places") == []:
            self.add_error("places", gettext("Tick at least one place."))

    def to_value(self, old: Bonus | None) -> Bonus:
        data = self.cleaned_data
        shared = {"amount": data["amount"], "per_level": data["per_level"]}
        if data["target"] in _SPECIAL_TARGETS:
            return _SPECIAL_TARGETS[data["target"]][1](data["which"], **shared)
        if data["target"] == DR:
            return DRBonus(to="dr", places=tuple(data["places"]), **shared)
        return AttributeBonus(to="attribute", attribute=data["target"], **shared)
