"""Weapons side by side, with nobody in particular holding them."""

from decimal import Decimal

from rules.attributes import strength
from rules.gear import Item
from rules.weapons import reach
from rules.weapons.attacks import Attack
from rules.weapons.hits import Blow

ORDINARY_ST = 10


def typical_blow(item: Item) -> Blow | None:
    """One round or one stroke of its first attack."""
    return blow_of(item, item.attacks[0]) if item.attacks else None


def blow_of(item: Item, attack: Attack) -> Blow | None:
    damage = attack.base_damage(item.quality)
    if damage is None:
        return None
    basic = strength.swing if damage.strength.endswith("sw") else strength.thrust
    return Blow(attack, damage.wielded(basic(ORDINARY_ST)))


def farthest(item: Item) -> Decimal | None:
    ranges = (reach.max_range(attack, ORDINARY_ST) for attack in item.attacks)
    return max(filter(None, ranges), default=item.length)


def telling_drs(blows: list[Blow], steps: int) -> range:
    """DRs from 0 to where armor stops the hardest of the blows, at most `steps` apart."""
    hardest = max(
        (blow.damage.dice.highest * blow.damage.armor_divisor for blow in blows), default=0
    )
    step = max(-(-int(hardest) // steps), 1)
    return range(0, step * steps + 1, step)
