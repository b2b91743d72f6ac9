"""The effects of weapon properties on defenses, bystanders and wounds."""

from collections.abc import Mapping
from decimal import Decimal

from rules.weapons.attacks import Attack


def shield_bonus_against(attack: Attack, shield_bonus: int) -> int:
    """Return what is left of a shield's bonus after the attack's Shieldbreaker."""
    return max(shield_bonus - int(attack.number("shieldbreaker")), 0)


def targets_in_area(attack: Attack, distances: Mapping[str, Decimal]) -> list[str]:
    """Return the targets within the attack's Area, given their distances from where it lands."""
    return [target for target, metres in distances.items() if metres <= attack.number("area")]


def area_defenses(can_be_deflected: bool) -> tuple[str, ...]:
    return ("dodge", "parry", "block") if can_be_deflected else ("dodge",)


def burning_turns(attack: Attack, damage: int) -> int:
    """Return for how many turns a hit burns: none, unless it is Incendiary and hurts."""
    return int(attack.number("incendiary")) if damage > 0 else 0


def nonlethal_damage(damage: int, hp_left: int) -> int:
    """Cap damage so that it doesn't take HP below 0."""
    return min(damage, max(hp_left, 0))


def cramped_misfortune(attack: Attack, cramped: bool) -> int:
    """Return the Misfortune dice for a tight space: one, unless the weapon is Compact."""
    return int(cramped and not attack.has("compact"))
