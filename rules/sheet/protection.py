"""DR by place."""

from collections.abc import Iterable
from dataclasses import dataclass
from math import trunc

from rules.body import Place
from rules.bonuses import Bonuses, DRBonus
from rules.figures import Figure, Part, Tally

EVERYWHERE = "all"


@dataclass(frozen=True)
class PlaceLine:
    place: Place
    dr: Figure[int]
    # On top of the DR, against one kind of damage.
    extras: dict[str, int]


def place_lines(body: Iterable[Place], bonuses: Bonuses) -> dict[str, PlaceLine]:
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
