"""The form for a weapon, armor, a shield, ammunition or gear."""

from collections.abc import Iterator
from dataclasses import replace
from typing import Any, cast

from django import forms
from django.utils.translation import gettext
from django.utils.translation import gettext_lazy as _

from charsheet import wording
from charsheet.supplements.forms.attacks import AttackForm
from charsheet.supplements.forms.bonuses import BonusForm
from charsheet.supplements.forms.cells import LengthCell, PriceCell, WeightCell
from charsheet.supplements.forms.effects import ItemUseForm
from charsheet.supplements.forms.entries import EntryForm
from charsheet.supplements.forms.modifiers import ItemModifierForm
from charsheet.supplements.forms.prerequisites import PrerequisiteForm
from charsheet.ui.forms import NameField, NumberField, WholeNumberField
from charsheet.wording.labels import ITEM_KINDS, QUALITIES
from charsheet.wording.numbers import text
from rules.core import limits
from rules.core.refusals import Refusal
from rules.core.text import Text
from rules.entries.bonuses import Bonus, DRBonus
from rules.gear import Item
from rules.weapons.qualities import Material

_WEAPON_FIELDS = ("material", "quality", "length", "hands", "magazine", "ammunition")
_HIDDEN_FIELDS = {
    "weapon": ("container",),
    "shield": ("container", "magazine", "ammunition", "length"),
    "armor": (*_WEAPON_FIELDS, "container"),
    "ammunition": (*_WEAPON_FIELDS, "container", "integrity"),
    "gear": (*_WEAPON_FIELDS, "integrity"),
}


class ItemForm(EntryForm):
    list_forms = {
        "attacks": AttackForm,
        "bonuses": BonusForm,
        "use": ItemUseForm,
        "modifiers": ItemModifierForm,
        "prerequisites": PrerequisiteForm,
    }

    kind = forms.ChoiceField(label=_("Kind"), choices=ITEM_KINDS)
    dr = NumberField(label=_("DR"), required=False, low=0, high=limits.LEVEL)
    places = forms.MultipleChoiceField(
        label=_("Covers"), required=False, widget=forms.CheckboxSelectMultiple
    )
    weight = WeightCell(label=_("Weight"))
    price = PriceCell(label=_("Price"), required=False, low=0, high=limits.PRICE)
    material = NameField(
        label=_("Material"), required=False, widget=forms.TextInput({"list": "materials-known"})
    )
    quality = forms.TypedChoiceField(
        label=_("Quality"),
        required=False,
        coerce=int,
        empty_value=None,
        choices=QUALITIES,
    )
    integrity = WholeNumberField(label=_("Integrity"), required=False, low=0, high=limits.MEASURE)
    length = LengthCell(label=_("Length"))
    hands = forms.TypedChoiceField(label=_("Hands"), coerce=int, choices={0: "–", 1: "1", 2: "2"})
    magazine = WholeNumberField(label=_("Magazine"), required=False, low=0, high=limits.MEASURE)
    ammunition = NameField(
        label=_("Ammunition"), required=False, help_text=_("The name of the item that it fires.")
    )
    container = forms.BooleanField(label=_("Holds other things"), required=False)

    def __init__(self, *args: Any, **options: Any) -> None:
        super().__init__(*args, **options)
        for name in ("weight", "length"):
            self.fields[name].set_units(self.vocabulary.units)  # type: ignore[attr-defined]
        for name in _HIDDEN_FIELDS[self.entry.kind]:
            if not getattr(self.entry, name):
                del self.fields[name]
        # A file may have brought a figure below 0, which must not block other edits.
        for name in ("price", "dr"):
            self.fields[name].low = min(getattr(self.entry, name) or 0, 0)  # type: ignore[attr-defined]
        if self.entry.kind == "armor":
            known = {place.id: text(place.name) for place in self.vocabulary.ruleset.places}
            everywhere = {"all": _("Everything")}
            unknown = {id: id for id in self.entry.covers if id not in known | everywhere}
            self.fields["places"].choices = known | everywhere | unknown  # type: ignore[attr-defined]
        else:
            del self.fields["dr"], self.fields["places"]

    def initial_from(self, entry: Item) -> dict[str, Any]:
        return {**super().initial_from(entry), "dr": entry.dr, "places": list(entry.covers)}

    def listed(self, name: str) -> tuple[Any, ...]:
        in_fields = self.entry.main_dr if self.entry.kind == "armor" else ()
        return tuple(each for each in super().listed(name) if each not in in_fields)

    def clean(self) -> None:
        data = self.cleaned_data
        is_edited = "places" in self.changed_data or not self.entry.main_dr
        if is_edited and data.get("dr") is not None and data.get("places") == []:
            self.add_error("places", gettext("Tick at least one place."))
        if self.entry.kind == "weapon" and not self.entry.name:
            name, ammunition = (Text(data.get(each, "")) for each in ("name", "ammunition"))
            weapon = Item(name=name, ammunition=ammunition, magazine=data.get("magazine"))
            for first in self.lists[0].formset.initial_forms[:1]:
                cast(AttackForm, first).new_weapon = weapon

    def own_values(self) -> dict[str, Any]:
        apart = ("name", "description", "dr", "places")
        own = (name for name in self.changed_data if not name.startswith(apart))
        texts = ("material", "ammunition")
        values = {n: self.typed_text(n) if n in texts else self.cleaned_data[n] for n in own}
        for attack in self.lists[0].changed_forms():
            values = attack.facts.entry | values
        if self.entry.kind == "armor":
            values["bonuses"] = self._armor_bonuses()
        return values | self._material_and_quality()

    def questions(self) -> Iterator[str]:
        yield from super().questions()
        item = self.completed(self.to_entry())
        if "material" in self.changed_data and item.material and item.attacks and not item.damage:
            yield wording.explain(Refusal("material_gives_no_damage", name=item.material))

    def remarks(self) -> list[str]:
        item = self.completed(self.to_entry())
        if item.kind == "weapon" and not item.damage:
            return [gettext("It does no damage. Give it dice, a quality or a material.")]
        return []

    def borrowed_materials(self) -> list[Material]:
        item = self.to_entry()
        material = self.vocabulary.material(item.material)
        is_needed = "material" in self.changed_data or not item.quality
        is_lacking = not self.vocabulary.outline.material(item.material)
        return [material] if material and is_needed and is_lacking else []

    def _armor_bonuses(self) -> tuple[Bonus, ...]:
        """Return the bonuses that the DR and places fields stand for, and then the listed ones."""
        dr, places, old = self.cleaned_data["dr"], self.cleaned_data["places"], self.entry.main_dr
        if not {"dr", "places"} & {*self.changed_data} and not self.lists[1].formset.has_changed():
            return tuple(self.entry.bonuses)
        if "places" in self.changed_data or not old:
            old = [replace(old[0] if old else DRBonus(to="dr"), places=tuple(places))]
        main = [] if dr is None else [replace(each, amount=dr) for each in old]
        return (*main, *self.lists[1].values())

    def _material_and_quality(self) -> dict[str, Any]:
        """Give a weapon its material's quality, unless it has one of its own."""
        if not {"material", "quality"} & {*self.changed_data}:
            return {}
        material = self.vocabulary.material(Text(self.cleaned_data.get("material", "")))
        if material is None:
            return {}
        before = self.vocabulary.material(self.entry.material)
        followed = before and "quality" not in self.changed_data and before.quality
        quality = self.cleaned_data.get("quality")
        if quality in (None, material.quality, followed):
            # A supplement's weapon looks its quality up. A sheet's copy must hold it.
            quality = None if self.vocabulary.bilingual else material.quality
        return {"material": material.name, "quality": quality}
