"""Length, reach and range. Distances are in metres."""

from decimal import Decimal

from rules.weapons.attacks import Attack

ARM = Decimal("0.7")
LEG = Decimal("0.9")
TELLING_DIFFERENCE = Decimal("0.5")


def reach(length: Decimal | None, limb: Decimal = ARM) -> Decimal:
    return (length or 0) + limb


def max_range(attack: Attack, st: int) -> Decimal | None:
    if attack.max_range is None or not attack.range_per_st:
        return attack.max_range
    return attack.max_range * st


def range_misfortune(attack: Attack, distance: Decimal) -> int:
    return int(distance < attack.number("minimum_range"))


def reach_misfortune(attack: Attack, own: Decimal, foes: Decimal, first_turn: bool) -> int:
    """The optional reach rule: the shorter weapon must pass the point, and is then inside it."""
    if first_turn:
        return int(foes - own >= TELLING_DIFFERENCE)
    return int(own - foes >= TELLING_DIFFERENCE and attack.has("minimum_range"))
