"""A character's wounds and effects, as the pages show them."""

from typing import NamedTuple

from rules.character.effects import ActiveEffect, visible
from rules.character.postures import POSTURES
from rules.character.wounds import SEVERITIES, Wound
from rules.core.text import NO_TEXT, Text
from rules.edits import health
from rules.sheet import Sheet


class Slots(NamedTuple):
    """The wound track's boxes for one severity."""

    name: Text
    # Whether each box is filled.
    boxes: list[bool]


class Chip(NamedTuple):
    """An effect or a posture, as anyone at the table can see it."""

    name: Text
    seconds_left: int | None = None
    is_helpful: bool = False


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
    def effects(self) -> list[tuple[str, ActiveEffect, Chip]]:
        """Each effect that shows, with its key and its chip."""
        return [(key, each, self._chip(key, each)) for key, each in visible(self.play.effects)]

    @property
    def states(self) -> list[Chip]:
        """A chip for each effect, and for a posture other than standing."""
        is_low = self.play.posture != "standing" and "dead" not in self.play.conditions
        low = [Chip(POSTURES[self.play.posture].name)] if is_low else []
        return [*(chip for _, _, chip in self.effects), *low]

    @property
    def lethal(self) -> bool:
        """Whether the character has a lethal wound and is not yet dead."""
        wounded = any(wound.severity == "lethal" for wound in self.play.wounds)
        return wounded and "dead" not in self.play.conditions

    def _chip(self, key: str, active: ActiveEffect) -> Chip:
        place = health.place_name(self.sheet, active.place) if active.place else NO_TEXT
        left = active.seconds_left if health.time_runs_for(self.sheet, key) else None
        return Chip(active.name.qualified(place), left, active.effect.is_helpful)
