"""A character's wounds and conditions, as the pages show them."""

from typing import NamedTuple

from rules.character.postures import POSTURES
from rules.character.wounds import CONDITIONS, SEVERITIES, Wound
from rules.core.text import Text
from rules.dice import Dice
from rules.edits import health
from rules.sheet import Sheet
from rules.weapons.effects import burn_dice


class Slots(NamedTuple):
    """The wound track's boxes for one severity."""

    name: Text
    # Whether each box is filled.
    boxes: list[bool]


class Health:
    def __init__(self, sheet: Sheet) -> None:
        self.sheet, self.play = sheet, sheet.character.play

    @property
    def wounds(self) -> list[tuple[Wound, Text]]:
        """Each wound, with the name of its hit location."""
        return [(each, health.place_name(self.sheet, each.place)) for each in self.play.wounds]

    @property
    def track(self) -> list[Slots]:
        track, rows = self.sheet.terms.rules.track, []
        for severity, name in SEVERITIES.items():
            size, free = getattr(track, severity), track.free_slots(severity, self.play.wounds)
            rows.append(Slots(name, [True] * (size - free) + [False] * free))
        return rows

    @property
    def burns(self) -> list[tuple[Text, Dice]]:
        """Each burning hit location's name, with its damage dice."""
        burning = burn_dice(self.play.burns).items()
        return [(health.place_name(self.sheet, place), dice) for place, dice in burning]

    @property
    def states(self) -> list[Text]:
        """The names of what anyone can see: conditions, and a posture other than standing."""
        low = [POSTURES[self.play.posture].name] if self.play.posture != "standing" else []
        return [*(CONDITIONS[each] for each in self.play.conditions), *low]

    @property
    def lethal(self) -> bool:
        """Whether the character has a lethal wound and is not yet dead."""
        wounded = any(wound.severity == "lethal" for wound in self.play.wounds)
        return wounded and "dead" not in self.play.conditions
