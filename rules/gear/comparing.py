"""Figures for comparing weapons, as wielded at an ordinary ST."""

from decimal import Decimal

from rules.attributes import strength
from rules.gear import Item
from rules.weapons import reach
from rules.weapons.attacks import Attack
from rules.weapons.hits import Blow

ORDINARY_ST = 10


def typical_blow(item: Item) -> Blow | None:
    """Return one round or one stroke of the item's first attack."""
    return blow_of(item, item.attacks[0]) if item.attacks else None


def blow_of(item: Item, attack: Attack) -> Blow | None:
    """Return the attack's blow at an ordinary ST, or None if it lists no damage."""
    damage = attack.base_damage(item.quality)
    if damage is None:
        return None
    basic = strength.swing if damage.strength.endswith("sw") else strength.thrust
    return Blow(attack, damage.with_basic_damage(basic(ORDINARY_ST)))


def longest_range(item: Item) -> Decimal | None:
    """Return the item's longest range at an ordinary ST, or else its length if it is for melee."""
    ranges = (reach.max_range(attack, ORDINARY_ST) for attack in item.attacks)
    only_shoots = item.attacks and all(attack.ranged for attack in item.attacks)
    return max(filter(None, ranges), default=None if only_shoots else item.length)


def dr_axis(blows: list[Blow], steps: int) -> range:
    """Return `steps` + 1 evenly spaced DRs, from 0 to one that stops the hardest blow."""
    hardest = max(
        (blow.damage.dice.highest * blow.damage.armor_divisor for blow in blows), default=0
    )
    step = max(-(-int(hardest) // steps), 1)
    return range(0, step * steps + 1, step)
