"""A hit that was not defended: damage against DR, wear, and the exact odds of each result."""

from collections import Counter
from dataclasses import dataclass
from decimal import Decimal
from fractions import Fraction
from functools import cached_property
from math import floor

from rules.core.figures import Figure, Part, Tally, plain_number
from rules.core.text import Text
from rules.dice import ways_to_roll
from rules.weapons import effective_dr
from rules.weapons.attacks import Attack
from rules.weapons.damage import Damage

BROKEN_DAMAGE = 1
WOUNDING = {
    "cut": Decimal("1.5"),
    "pi+": Decimal("1.5"),
    "imp": Decimal(2),
    "pi++": Decimal(2),
    "pi-": Decimal("0.5"),
}


@dataclass(frozen=True)
class Hit:
    """The injury that a blow did, and the effective DR that it met."""

    injury: Figure[int]
    dr: int


@dataclass(frozen=True)
class Blow:
    """An attack as it is delivered, with all that affects its damage."""

    attack: Attack
    damage: Damage
    burst_bonus: int = 0
    # At Integrity 0.
    broken: bool = False
    # Whatever else is added to the roll.
    extras: tuple[Part, ...] = ()
    # Beyond the first of its two ranges, under the optional rule.
    halved: bool = False

    @property
    def bonuses(self) -> tuple[Part, ...]:
        return (Part("burst", self.burst_bonus), *self.extras)

    @cached_property
    def _total_bonus(self) -> int:
        return int(sum(part.amount for part in self.bonuses))

    def against(self, dr: int, roll: int) -> Hit:
        """Work out the injury against `dr`, when the damage dice came to `roll`."""
        tally = Tally(Part("roll", roll, Text(str(self.damage))))
        tally.adjust_to("half_range", self._after_range(roll))
        tally.extend(self.bonuses)
        tally.adjust_to("broken", self._before_dr(roll))
        dr = self._dr_faced(dr)
        tally.add("dr", -dr)
        through, wounding = int(tally.total), self._wounding()
        tally.adjust_to("minimum", max(through, 0))
        tally.adjust_to("wounding", _injury(through, wounding), Text(plain_number(wounding)))
        return Hit(tally.rounded_down(), dr)

    def distribution(self, dr: int) -> dict[int, Fraction]:
        """Return the exact chance of each amount of injury against `dr`."""
        ways = self._injury_counts(dr)
        throws = ways.total()
        return {injury: Fraction(count, throws) for injury, count in ways.items()}

    def expected(self, dr: int) -> Fraction:
        """Return the mean injury against `dr`."""
        ways = self._injury_counts(dr)
        return Fraction(sum(injury * count for injury, count in ways.items()), ways.total())

    def _injury_counts(self, dr: int) -> Counter[int]:
        """Count the throws that give each amount of injury."""
        dr, wounding = self._dr_faced(dr), self._wounding()
        ways: Counter[int] = Counter()
        for roll, count in ways_to_roll(self.damage.dice).items():
            ways[_injury(self._before_dr(roll) - dr, wounding)] += count
        return ways

    def _after_range(self, roll: int) -> int:
        return roll // 2 if self.halved else roll

    def _before_dr(self, roll: int) -> int:
        """Return the damage before DR, after range, bonuses and a broken weapon's cap."""
        total = self._after_range(roll) + self._total_bonus
        return min(total, BROKEN_DAMAGE) if self.broken else total

    def _dr_faced(self, dr: int) -> int:
        if self.broken:
            return dr
        crushing, piercing = (int(self.attack.number(id)) for id in ("crushing", "piercing"))
        return effective_dr(dr, crushing, piercing, self.damage.armor_divisor)

    def _wounding(self) -> Decimal:
        """Return the wounding multiplier of the damage type. Only GURPS damage has one."""
        if self.broken or not self.damage.gurps:
            return Decimal(1)
        return WOUNDING.get(self.attack.damage_kind, Decimal(1))


def _injury(through: int, multiplier: Decimal) -> int:
    """Multiply the damage that got past DR, rounding down but to no less than 1 if any did."""
    return max(floor(through * multiplier), 1) if through > 0 else 0


def multiply_injury(injury: int, multiplier: Decimal) -> int:
    """Multiply injury, rounding as for a wounding multiplier. Only 0 takes all of it away."""
    return _injury(injury, multiplier) if multiplier else 0


def after_wear(integrity: int | None) -> int | None:
    """Return Integrity after one point of wear. An item that lists none never wears."""
    return None if integrity is None else max(integrity - 1, 0)
