"""Length, reach and range. Distances are in metres."""

import re
from decimal import Decimal
from typing import NamedTuple, Self

from rules.weapons.attacks import Attack

ARM = Decimal("0.7")
LEG = Decimal("0.9")
REACH_ADVANTAGE = Decimal("0.5")


def reach(length: Decimal | None, limb: Decimal = ARM) -> Decimal:
    return (length or 0) + limb


class HexReach(NamedTuple):
    """Reach as a GURPS table writes it: "C,1" or "2-3*"."""

    close: bool
    shortest: int
    longest: int
    # Whether changing from one to another takes a Ready.
    awkward: bool

    @classmethod
    def read(cls, written: str) -> Self:
        """Parse the notation."""
        numbers = [int(each) for each in re.findall(r"\d{1,6}", written)] or [0]
        return cls("c" in written.lower(), min(numbers), max(numbers), "*" in written)

    def __str__(self) -> str:
        shortest = max(self.shortest, int(self.longest > 0))
        longest = max(self.longest, shortest)
        span = f"{shortest}-{longest}" if longest > shortest else str(shortest or "")
        return ",".join(filter(None, ("C" * self.close, span))) + "*" * self.awkward


def max_range(attack: Attack, st: int) -> Decimal | None:
    """Return the attack's range for a wielder of that ST."""
    if attack.max_range is None or not attack.range_per_st:
        return attack.max_range
    return attack.max_range * st


def range_misfortune(attack: Attack, distance: Decimal) -> int:
    """Return the Misfortune dice for attacking inside the Minimum range: one or none."""
    return int(distance < attack.number("minimum_range"))


def reach_misfortune(attack: Attack, own: Decimal, foes: Decimal, first_turn: bool) -> int:
    """Return the Misfortune dice under the optional reach rule: one or none.

    On the first turn, the shorter weapon must get past the longer one's point. After that it is
    inside, which hampers the longer one if that has a Minimum range.
    """
    if first_turn:
        return int(foes - own >= REACH_ADVANTAGE)
    return int(own - foes >= REACH_ADVANTAGE and attack.has("minimum_range"))
