"""An attack as the sheet shows it."""

from collections.abc import Mapping
from dataclasses import dataclass
from decimal import Decimal
from fractions import Fraction

from rules.core.figures import Figure
from rules.core.text import Text
from rules.dice import success_chance
from rules.sheet.items import ItemLine
from rules.weapons.ammunition import Rounds, max_burst
from rules.weapons.attacks import Attack
from rules.weapons.damage import Damage


@dataclass(frozen=True)
class AttackLine:
    key: str
    name: Text
    # With the bonuses that change the attack itself, such as its Accuracy.
    attack: Attack
    item: ItemLine | None
    # False for an attack of a trait that is switched off.
    active: bool
    level: Figure[int] | None
    damage: Damage | None
    # What was added to the weapon's own dice.
    damage_bonus: Figure[int]
    fragments: Damage | None
    reach: Decimal | None
    range: Decimal | None
    parry: Figure[int] | None
    block: Figure[int] | None
    rounds: Rounds | None
    half_range: Decimal | None = None
    # For the attack of a spell: its row's key, and whether it is yet to be cast.
    spell: str = ""
    uncast: bool = False

    @property
    def chance(self) -> Fraction | None:
        return success_chance(self.level.value) if self.level else None

    @property
    def ready(self) -> bool:
        """Whether it can be used now: its item is in hand, its trait on or its spell cast."""
        return self.item.ready if self.item else self.active and not self.uncast

    @property
    def unarmed(self) -> bool:
        return self.key.startswith("unarmed-")

    @property
    def thrown(self) -> bool:
        return bool(self.item) and self.attack.has("thrown")

    @property
    def burst(self) -> int:
        """The most rounds that one attack may fire."""
        return max_burst(self.attack)


def best_defense(kind: str, attacks: Mapping[str, AttackLine]) -> AttackLine | None:
    """Return the ready attack with the highest `kind`: "parry" or "block"."""
    able = (line for line in attacks.values() if line.ready and getattr(line, kind))
    return max(able, key=lambda line: getattr(line, kind).value, default=None)
