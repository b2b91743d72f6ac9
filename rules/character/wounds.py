"""Wounds, and the track that they are noted on."""

from collections.abc import Sequence
from dataclasses import dataclass, replace
from typing import Annotated, Literal

from annotated_types import Interval

from rules.core.limits import Count, Name
from rules.core.text import Text

Severity = Literal["light", "serious", "lethal"]

MAX_SLOTS = 20
Slots = Annotated[int, Interval(ge=0, le=MAX_SLOTS)]

SEVERITIES: dict[Severity, Text] = {
    "light": Text("Light", "Leve"),
    "serious": Text("Serious", "Grave"),
    "lethal": Text("Lethal", "Letal"),
}


@dataclass(frozen=True)
class Wound:
    place: Name
    damage: Count
    # As it was noted, which may be worse than its damage alone would make it.
    severity: Severity
    slotted: bool = True
    burn: bool = False

    @property
    def name(self) -> Text:
        return SEVERITIES[self.severity]


@dataclass(frozen=True)
class Track:
    """The wound track: how many slots there are for wounds of each severity."""

    light: Slots = 3
    serious: Slots = 2
    lethal: Slots = 1

    def free_slots(self, severity: Severity, wounds: Sequence[Wound]) -> int:
        """Return how many slots of that severity the wounds leave free."""
        taken = sum(wound.slotted and wound.severity == severity for wound in wounds)
        return max(int(getattr(self, severity)) - taken, 0)

    def assign_slot(self, wound: Wound, others: Sequence[Wound]) -> Wound:
        """Return the wound as it goes on the track, beside the others.

        With no slot free, a light wound takes a serious one if it can. Any other gets no slot.
        """
        if self.free_slots(wound.severity, others):
            return wound
        if wound.severity == "light" and self.free_slots("serious", others):
            return replace(wound, severity="serious")
        return replace(wound, slotted=False)


USUAL_TRACK = Track()


def severity_of(damage: int, most_hp: int) -> Severity:
    if damage >= most_hp:
        return "lethal"
    return "serious" if 2 * damage > most_hp else "light"


def heal_wounds(wounds: Sequence[Wound], amount: int) -> tuple[Wound, ...]:
    """Heal `amount` of damage, the oldest wound first, and return the wounds that remain.

    A wound keeps its slot until nothing is left of it.
    """
    left: list[Wound] = []
    for wound in wounds:
        mended = min(wound.damage, amount)
        amount -= mended
        # A Nonlethal wound may have taken no HP. It waits for its turn like any other.
        if mended < wound.damage or left:
            left.append(replace(wound, damage=wound.damage - mended))
    return tuple(left)
