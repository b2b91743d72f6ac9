"""The weapon rules: attacks, damage, properties and hits, and the DR that a hit meets."""

from decimal import Decimal
from math import floor


def effective_dr(
    dr: int, crushing: int = 0, piercing: int = 0, armor_divisor: Decimal | int = 1
) -> int:
    """Return what is left of a DR after an armor divisor, then Crushing, then Piercing."""
    dr = floor(Decimal(dr) / armor_divisor)
    if crushing:
        dr = (dr + 1) // 2 if crushing == 1 else 0
    return max(dr - piercing, 0)
