"""Damage and its notation: dice such as 2d8+1d4+1, or GURPS damage such as sw+2 and 5d(2)."""

import re
from dataclasses import dataclass, replace
from decimal import Decimal
from functools import lru_cache

from rules.core.figures import plain_number
from rules.core.refusals import Refusal
from rules.dice import MAX_DICE, Dice

MAX_SIDES = 100

NOTATION = re.compile(
    r"(?=[^x(])(?P<strength>(?:lift_)?(?:thr|sw))?"
    r"(?:\+?(?P<count>\d{1,9})d(?P<sides>\d{1,9})?"
    r"(?P<more>(?:\+\d{1,9}d\d{1,9}){1,9})?)?"
    r"(?P<adds>(?:[+-]|^)\d{1,4})?"
    r"(?:x(?P<multiplier>[1-9]\d{0,3}))?"
    r"(?:\((?P<divisor>\d{1,4}(?:\.\d{1,4})?)\))?",
    re.ASCII,
)


@dataclass(frozen=True)
class Damage:
    dice: Dice
    # "thr" or "sw", when the wielder's basic damage is added to the dice.
    strength: str = ""
    armor_divisor: Decimal = Decimal(1)
    # Whether it was written as GURPS writes it, which brings in the wounding multipliers.
    gurps: bool = False

    def __str__(self) -> str:
        divisor = "" if self.armor_divisor == 1 else f"({plain_number(self.armor_divisor)})"
        return self._format(self.dice.short if self.gurps else str(self.dice)) + divisor

    @property
    def dice_alone(self) -> str:
        """The notation with the sides spelled out and no armor divisor: 2d6+1 for 2d+1(2)."""
        return self._format(str(self.dice))

    def with_basic_damage(self, basic: Dice) -> "Damage":
        """Return the damage with the wielder's thrust or swing dice added, if it is ST-based."""
        return replace(self, dice=self.dice.plus(basic), strength="") if self.strength else self

    def _format(self, dice: str) -> str:
        if not self.strength:
            return dice
        if dice == "0":
            return self.strength
        return f"{self.strength}{'' if dice.startswith('-') else '+'}{dice}"


@lru_cache(maxsize=4096)
def parse_damage(notation: str) -> Damage:
    found = NOTATION.fullmatch(notation)
    if not found:
        raise Refusal("bad_damage", text=notation[:40])
    count, sides = int(found["count"] or 0), int(found["sides"] or 6)
    more = tuple((int(n), int(s)) for n, s in re.findall(r"(\d+)d(\d+)", found["more"] or ""))
    counts, sizes = zip((count, sides), *more, strict=True)
    if sum(counts) > MAX_DICE or max(sizes) > MAX_SIDES:
        raise Refusal("too_many_dice", dice=MAX_DICE, sides=MAX_SIDES)
    divisor = Decimal(found["divisor"] or 1)
    no_dice = min(sizes) < 2 or (found["count"] and not all(counts))
    if no_dice or not divisor or (found["strength"] and sides != 6):
        raise Refusal("bad_damage", text=notation[:40])
    dice = Dice(count, sides, int(found["adds"] or 0), int(found["multiplier"] or 1), more)
    gurps = bool(found["strength"] or (count and not found["sides"]))
    return Damage(dice, found["strength"] or "", divisor, gurps)
