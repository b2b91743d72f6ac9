"""The forms that add combatants to an encounter, and that change their order."""

from collections.abc import Collection
from decimal import Decimal
from typing import Any

from django import forms
from django.http import QueryDict
from django.utils.translation import gettext_lazy as _

from charsheet.campaigns.models import Campaign
from charsheet.characters.display.bestiary import creature_rows
from charsheet.characters.services.bestiary import Creature
from charsheet.play.forms.casting import DamageField
from charsheet.ui.forms import LengthField, NameField, NumberField, WholeNumberField
from rules.combat.npcs.quick_npcs import QuickNpc
from rules.combat.state.fight import MOST_COMBATANTS
from rules.core import limits

MOST_SPEED = 100
MOST_OFFERED = 6


def _figure_field(label: Any, usual: int | None, low: int = 0) -> WholeNumberField:
    return WholeNumberField(label=label, initial=usual, low=low, high=limits.LEVEL)


def _count_field(name: Any) -> WholeNumberField:
    return WholeNumberField(label=name, required=False, low=0, high=MOST_COMBATANTS)


class CombatantsForm(forms.Form):
    """A choice of party members, NPCs and creatures to add to an encounter."""

    def __init__(
        self,
        data: QueryDict | None,
        campaign: Campaign,
        creatures: list[Creature],
        present: Collection[int] | None = None,
    ) -> None:
        """`present` are the ids of the characters already in it, or None for a new encounter."""
        super().__init__(data)
        # Without JavaScript, Search sends the whole form, to have it drawn again.
        self.is_searching = "search" in self.data
        if present is None:
            self.fields["name"] = NameField(label=_("Name"), initial=_("Encounter"))
        self.party, self.npcs = [], []
        for record in campaign.characters.ordinary().filter(archived=False).by_name():
            name = f"count_{record.pk}"
            if record.npc:
                self.fields[name] = _count_field(record.name)
                self.npcs.append(self[name])
            elif record.pk not in (present or ()):
                self.fields[name] = forms.BooleanField(
                    label=record.name, required=False, initial=present is None
                )
                self.party.append(self[name])
        self._add_creatures(creatures)
        label = _("Anyone with empty hands starts with a weapon drawn")
        self.fields["armed"] = forms.BooleanField(label=label, required=False, initial=True)

    def _add_creatures(self, creatures: list[Creature]) -> None:
        """Add count fields for the creatures that have a count, and the first search results."""
        self.fields["q"] = NameField(label=_("Search"), required=False, widget=forms.SearchInput)
        typed = self.data.get("q", "")
        found = [each for each in creatures if each.matches(typed)]
        self.more_creatures = len(found[MOST_OFFERED:])
        counted = [each for each in creatures if self.data.get(f"creature_{each.id}")]
        offered = list({each.id: each for each in (*counted, *found[:MOST_OFFERED])}.values())
        self.creatures = []
        for row in creature_rows(offered):
            name = f"creature_{row.creature.id}"
            self.fields[name] = _count_field(row.creature.name)
            self.creatures.append((row, self[name]))

    def foes(self) -> dict[str, str]:
        """Return the NPCs and creatures that were given a count: their names, by field."""
        fields = (*(field for _, field in self.creatures), *self.npcs)
        return {each.name: str(each.label) for each in fields if self.cleaned_data[each.name]}

    def choices(self, only: str = "", without: str = "") -> dict[str, Any]:
        """Return the cleaned data as the service's keyword arguments.

        With a field's name, it has `only` one of that foe and nobody else, or is `without` them.
        """
        data = dict(self.cleaned_data)
        del data["q"]
        for name in (name for name in data if name.startswith(("count_", "creature_"))):
            if only or name == without:
                data[name] = int(name == only)
        creatures = [(row.creature, data.pop(field.name)) for row, field in self.creatures]
        data["creatures"] = [(creature, count) for creature, count in creatures if count]
        counts = {field.name: data.pop(field.name) for field in (*self.party, *self.npcs)}
        wanted = {int(name.removeprefix("count_")): int(n) for name, n in counts.items() if n}
        return {**data, "counts": wanted}


class QuickNpcForm(forms.Form):
    name = NameField(label=_("Name"))
    count = WholeNumberField(label=_("How many"), initial=1, low=1, high=MOST_COMBATANTS)
    hp = _figure_field(_("HP"), 10, low=1)
    speed = NumberField(label=_("Basic Speed"), initial=Decimal(5), low=0, high=MOST_SPEED)
    dodge = _figure_field(_("Dodge"), 8, low=1)
    dr = _figure_field(_("DR"), 0)
    weapon = NameField(label=_("Weapon"), required=False)
    skill = _figure_field(_("Level"), 11, low=1)
    damage = DamageField(label=_("Damage"), initial="1d6")
    length = LengthField(label=_("Length"))
    max_range = LengthField(label=_("Range, if it shoots"))

    def __init__(self, data: QueryDict | None, units: str) -> None:
        super().__init__(data)
        for field in self.fields.values():
            if isinstance(field, LengthField):
                field.set_units(units)

    def choices(self) -> dict[str, Any]:
        """Return the cleaned data as the service's keyword arguments."""
        data = dict(self.cleaned_data)
        return {"count": data.pop("count"), "npc": QuickNpc(**data)}


class SpeedForm(forms.Form):
    speed = NumberField(
        label=_("Basic Speed"),
        low=0,
        high=MOST_SPEED,
        help_text=_("Only for the order of this fight."),
    )
