"""Damage Resistance (DR) at each place on the body."""

from collections.abc import Iterable, Mapping
from dataclasses import dataclass
from math import trunc

from rules.attributes.body import Place
from rules.core.figures import Figure, Part, Tally
from rules.core.text import Text, fold
from rules.entries.bonuses import Bonuses, DRBonus
from rules.sheet.items import ItemLine, item_bonuses

EVERYWHERE = "all"
# GURPS abbreviates a weapon's damage type, and spells out what a DR is good against.
DAMAGE_TYPES = {
    "burn": "burning",
    "cor": "corrosion",
    "cr": "crushing",
    "cut": "cutting",
    "fat": "fatigue",
    "imp": "impaling",
    "pi": "piercing",
    "tox": "toxic",
}


@dataclass(frozen=True)
class PlaceLine:
    place: Place
    dr: Figure[int]
    # On top of the DR, against one kind of damage.
    extras: dict[str, int]

    def against(self, damage_type: Text) -> int:
        """Return the DR against one type of damage."""
        written = fold(damage_type.read("en")).partition(" ")[0]
        names = {written, DAMAGE_TYPES.get(written.rstrip("+-"))}
        extra = sum(amount for kind, amount in self.extras.items() if fold(kind) in names)
        return max(self.dr.value + extra, 0)


def place_lines(body: Iterable[Place], bonuses: Bonuses) -> dict[str, PlaceLine]:
    """Return each place's DR: its own, that of the place around it, and bonuses."""
    lines: dict[str, PlaceLine] = {}
    for place in body:
        outer = lines.get(place.within)
        tally, extras = Tally(), dict(outer.extras) if outer else {}
        tally.add("natural", place.dr)
        if outer:
            tally.add("attribute", outer.dr.value, outer.place.name)
        for bonus, part in bonuses.of_kind(DRBonus):
            if place.id not in bonus.places and (outer or EVERYWHERE not in bonus.places):
                continue
            if bonus.against:
                extras[bonus.against] = extras.get(bonus.against, 0) + trunc(part.amount)
            else:
                tally.extend([Part("bonus", trunc(part.amount), part.detail)])
        lines[place.id] = PlaceLine(place, tally.rounded_down(), extras)
    return lines


def armor_at(
    places: Mapping[str, PlaceLine], items: Mapping[str, ItemLine], place: str
) -> list[ItemLine]:
    """Return the items that are worn over a place and still give it DR."""
    if place not in places:
        return []
    covering = {place, places[place].place.within, EVERYWHERE}
    return [
        line
        for key, line in items.items()
        if any(covering & {*b.places} for b, _ in item_bonuses({key: line}).of_kind(DRBonus))
    ]
