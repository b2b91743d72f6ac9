"""The form for one attack of a weapon, trait or spell."""

from collections.abc import Iterable
from dataclasses import replace
from typing import Any

from django import forms
from django.utils.translation import gettext_lazy as _

from charsheet import wording
from charsheet.formats.tables.cells.facts import Facts
from charsheet.formats.tables.cells.weapon_skills import attack_defaults
from charsheet.formats.tables.kinds.weapons import WEAPON
from charsheet.supplements.forms.cells import question_new_properties, read_cell
from charsheet.supplements.forms.entries import initial_from_fields
from charsheet.supplements.forms.lists import ElementForm
from charsheet.ui.forms import LengthField, NameField, WholeNumberField, edited_text
from charsheet.wording.numbers import length_unit, text
from rules.core import limits
from rules.core.text import NO_TEXT, Text, fold
from rules.gear import Item
from rules.weapons.attacks import Attack

# The fields that are read as a table's cells, in order, each with what it says when empty.
_CELLS = {"damage_type": NO_TEXT, "damage": "", "max_range": None, "properties": ()}
_PLAIN_FIELDS = ("ranged", "accuracy", "minimum_st", "parry", "block", "balance")


def _modifier_field(label: object, **options: Any) -> WholeNumberField:
    return WholeNumberField(
        label=label, required=False, low=-limits.LEVEL, high=limits.LEVEL, **options
    )


class AttackForm(ElementForm):
    title = _("Attacks")
    add_label = _("Add an attack")
    # Set on the first attack of a new weapon, whose skill and mode are guessed as an import would.
    new_weapon: Item | None = None

    damage = NameField(
        label=_("Damage"), required=False, help_text=_("1d8+1 or sw+2. Empty uses the quality.")
    )
    damage_type = NameField(label=_("Damage type"), required=False)
    skill = NameField(
        label=_("Skill"), required=False, widget=forms.TextInput({"list": "skills-known"})
    )
    usage = NameField(label=_("Name of this attack"), required=False)
    ranged = forms.BooleanField(label=_("Ranged"), required=False)
    max_range = NameField(
        label=_("Maximum range"), required=False, help_text=_("x10 is ten times ST.")
    )
    accuracy = _modifier_field(_("Accuracy"))
    minimum_st = _modifier_field(_("Minimum ST"))
    parry = _modifier_field(_("Parry modifier"), help_text=_("Empty if it can't parry."))
    block = _modifier_field(_("Block modifier"), help_text=_("Empty if it can't block."))
    balance = forms.ChoiceField(
        label=_("Balance"),
        initial="balanced",
        choices={
            "balanced": _("Balanced"),
            "unbalanced": _("Unbalanced"),
            "fencing": _("Fencing"),
            "unbalanced_fencing": _("Fencing, unbalanced"),
        },
    )
    properties = forms.CharField(
        label=_("Properties"),
        required=False,
        max_length=2000,
        help_text=_("Separated by commas: Burst 3, Reload 2, Silent."),
    )

    def __init__(self, **options: Any) -> None:
        super().__init__(**options)
        distance = self.fields["max_range"]
        distance.label = f"{distance.label} ({length_unit(self.vocabulary.units)})"

    @classmethod
    def initial_from(cls, value: Attack) -> dict[str, Any]:
        properties = ", ".join(text(each.name) for each in value.properties)
        distance = LengthField().prepare_value(value.max_range)
        return {
            **initial_from_fields(value),
            "skill": text(value.skill),
            "max_range": f"x{distance}" if distance and value.range_per_st else distance,
            "properties": properties,
        }

    @classmethod
    def names_of(cls, value: Attack) -> Iterable[str]:
        return value.usage.spellings

    def has_changed(self) -> bool:
        return bool(self.new_weapon) or super().has_changed()

    def clean(self) -> None:
        """Gather what the changed cells say into `facts`."""
        self.facts = Facts(self.vocabulary.outline, None, is_new=False)
        for name, empty in _CELLS.items():
            if name in self.changed_data and name in self.cleaned_data:
                self.facts.read.add(name)
                if name != "properties":
                    self.facts.attack.setdefault(name, empty)
                try:
                    self._add_cell(name)
                except forms.ValidationError as error:
                    self.add_error(name, error)

    def _add_cell(self, name: str) -> None:
        said, facts = read_cell(name, self.cleaned_data[name], self.vocabulary.outline), self.facts
        if name == "properties":
            self._check_not_given(said)
        facts.attack |= said.attack
        facts.entry |= said.entry
        facts.properties |= said.properties
        facts.modes |= said.modes
        facts.warnings += said.warnings

    def _check_not_given(self, said: Facts) -> None:
        """Refuse a damage type among the properties, if the attack has another."""
        kind = said.attack.get("damage_type")
        given = self.facts.attack.get("damage_type", Text(self.initial.get("damage_type", "")))
        if kind and given and not kind.matches(given):
            error = _(
                "“%(typed)s” is a damage type, and this attack's is %(given)s."
                " If you mean a property, give its number."
            )
            raise forms.ValidationError(error % {"typed": text(kind), "given": text(given)})

    def questions(self) -> Iterable[str]:
        properties = list(self.facts.properties.values())
        shown = fold(self.initial.get("properties", ""))
        new = [each for each in properties if fold(text(each.definition.name)) not in shown]
        yield from question_new_properties(new, self.vocabulary.outline)
        yield from map(wording.explain, self.facts.warnings)

    def to_value(self, old: Attack | None) -> Attack:
        data, old = self.cleaned_data, old or Attack()
        changes = {name: data[name] for name in _PLAIN_FIELDS}
        changes["usage"] = edited_text(old.usage, data["usage"])
        if "skill" in self.changed_data:
            changes["defaults"] = attack_defaults(data["skill"], self.vocabulary.skills)
        attack = self._with_cells(replace(old, **changes))
        if self.new_weapon and attack.ranged and "parry" not in self.changed_data:
            attack = replace(attack, parry=None)
        # A property that was there before keeps its description.
        known = {text(each.definition.name): each for each in old.properties}
        typed = (self.facts.properties.get(each.id, each) for each in attack.properties)
        properties = (
            replace(known.get(text(x.definition.name), x), number=x.number) for x in typed
        )
        return replace(attack, properties=tuple(properties))

    def _with_cells(self, attack: Attack) -> Attack:
        """Apply the changed cells to an attack, as an import applies a row."""
        is_mode_open = (
            not attack.ranged and attack.max_range is None and "ranged" not in self.changed_data
        )
        item = self.new_weapon or Item(name=NO_TEXT)
        facts = replace(
            self.facts,
            # Making an attack may add to these, and it is made more than once.
            properties=dict(self.facts.properties),
            warnings=[],
            name=text(item.name),
            read=self.facts.read | ({"magazine"} if self.new_weapon else set()),
            columns=() if is_mode_open else ("mode",),
            skills=self.vocabulary.skills if self.new_weapon else (),
        )
        made: Item = WEAPON.make(replace(item, attacks=(attack,)), facts)
        return made.attacks[0]
