"""DR and wounds by hit location, for the drawing of a body."""

from typing import NamedTuple

from rules.attributes.body import HUMANOID
from rules.core.text import Text
from rules.sheet import Sheet

# The least DR of each shade after the first.
_SHADE_THRESHOLDS = (1, 3, 6)


class Spot(NamedTuple):
    """One hit location, with its DR and injury."""

    id: str
    name: Text
    dr: int
    # Whether it also has DR against one kind of damage.
    has_more: bool
    # The HP that its wounds have cost.
    injury: int

    @property
    def css_classes(self) -> str:
        """The CSS classes that shade it in the drawing."""
        shade = f"shade-{sum(self.dr >= each for each in _SHADE_THRESHOLDS)}"
        return f"{shade} wounded" if self.injury else shade


class Body(NamedTuple):
    spots: dict[str, Spot]

    @classmethod
    def of(cls, sheet: Sheet) -> "Body":
        injury = dict.fromkeys(sheet.places, 0)
        for wound in (each for each in sheet.character.play.wounds if each.place in injury):
            injury[wound.place] += wound.damage
        spots = {
            id: Spot(id, line.place.name, line.dr.value, bool(line.extras), injury[id])
            for id, line in sheet.places.items()
        }
        return cls(spots)

    @property
    def is_drawn(self) -> bool:
        """Whether the body is humanoid. The drawing is of a human, so any other is only listed."""
        return self.spots.keys() == {place.id for place in HUMANOID}

    @property
    def notable(self) -> list[Spot]:
        """The hit locations that have any DR or injury."""
        return [each for each in self.spots.values() if each.dr or each.has_more or each.injury]
