"""The effects of weapon properties on defenses, bystanders and wounds."""

from collections import Counter
from collections.abc import Iterable, Mapping
from dataclasses import dataclass, replace
from decimal import Decimal

from rules.core.limits import Count, Name
from rules.dice import Dice
from rules.weapons.attacks import Attack

BURN_SIDES = 4


def shield_bonus_against(attack: Attack, shield_bonus: int) -> int:
    """Return what is left of a shield's bonus after the attack's Shieldbreaker."""
    return max(shield_bonus - int(attack.number("shieldbreaker")), 0)


def targets_in_area(attack: Attack, distances: Mapping[str, Decimal]) -> list[str]:
    """Return the targets within the attack's Area, given their distances from where it lands."""
    return [target for target, metres in distances.items() if metres <= attack.number("area")]


def area_defenses(can_be_deflected: bool) -> tuple[str, ...]:
    return ("dodge", "parry", "block") if can_be_deflected else ("dodge",)


@dataclass(frozen=True)
class Burn:
    """A fire on one hit location, and the turns that it has left."""

    place: Name
    turns: Count


def ignite(attack: Attack, damage: int, place: str) -> tuple[Burn, ...]:
    """Return the burn, if any, that an Incendiary hit starts."""
    turns = int(attack.number("incendiary"))
    return (Burn(place, turns),) if turns and damage > 0 else ()


def burn_dice(burns: Iterable[Burn]) -> dict[str, Dice]:
    """Return the burn damage that each hit location takes at the start of a turn.

    It counts as one wound, which no DR reduces.
    """
    places = Counter(burn.place for burn in burns)
    return {place: Dice(count, BURN_SIDES) for place, count in places.items()}


def tick_burns(burns: Iterable[Burn]) -> tuple[Burn, ...]:
    """Take a turn off each burn, and drop those that go out."""
    return tuple(replace(burn, turns=burn.turns - 1) for burn in burns if burn.turns > 1)


def nonlethal_damage(damage: int, hp_left: int) -> int:
    """Cap damage so that it doesn't take HP below 0."""
    return min(damage, max(hp_left, 0))


def cramped_misfortune(attack: Attack, cramped: bool) -> int:
    """Return the Misfortune dice for a tight space: one, unless the weapon is Compact."""
    return int(cramped and not attack.has("compact"))
