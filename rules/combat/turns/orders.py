"""What a combatant declares on their turn."""

from dataclasses import dataclass
from decimal import Decimal

from rules.skills.spells import Casting

TORSO = "torso"


@dataclass(frozen=True)
class Target:
    key: str
    rounds: int = 1
    # None where it doesn't matter.
    distance: Decimal | None = None


@dataclass(frozen=True)
class Order:
    maneuver: str
    # For Ready, one of `readying.tasks`.
    option: str = ""
    weapon: str = ""
    # Several for a sweep, suppression fire, or the two blows of a Double.
    targets: tuple[Target, ...] = ()
    second_weapon: str = ""
    # Empty to roll on the body table.
    place: str = TORSO
    cramped: bool = False
    note: str = ""
    # To spend what actions are left before the turn passes.
    hold_open: bool = False
    # For Concentrate.
    casting: Casting | None = None
