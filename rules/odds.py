"""The exact odds of a whole attack: the roll to hit, the defense, the damage and the armor."""

import re
from collections.abc import Iterable, Mapping
from decimal import Decimal
from fractions import Fraction
from math import prod

from rules.core.refusals import Refusal
from rules.core.text import Text
from rules.dice import highest_critical, success_chance
from rules.weapons.attacks import Attack
from rules.weapons.damage import parse_damage
from rules.weapons.hits import Blow

Distribution = dict[int, Fraction]

_DAMAGE_TYPE = re.compile(r"(?<=\s)[a-z]{2,}[+-]*$")


def injury(
    level: int,
    damage: str,
    *,
    defense: int | None = None,
    dr: int = 0,
    misfortune: int = 0,
    crushing: int = 0,
    piercing: int = 0,
) -> Distribution:
    """Return the chance of each amount of injury from one attack, 0 included. They add up to 1.

    `damage` is text such as "2d10+1" or "2d(2) cut". `defense` is the level of the target's
    defense, which a critical hit doesn't allow. Bad arguments raise a ValueError.
    """
    if min(dr, crushing, piercing) < 0:
        raise ValueError("dr, crushing and piercing can't be negative")
    written = damage.strip().lower().replace("−", "-").replace("×", "x")
    kind = found[0] if (found := _DAMAGE_TYPE.search(written)) else ""
    dice = parse_damage("".join(written.removesuffix(kind).split()))
    if dice.strength:
        raise Refusal("bad_damage", text=damage[:40])
    attack = Attack(damage_type=Text(kind)).with_number("crushing", Decimal(crushing))
    blow = Blow(attack.with_number("piercing", Decimal(piercing)), dice)
    lands = landing_chance(level, [] if defense is None else [defense], misfortune)
    return attack_distribution(lands, blow.distribution(dr))


def landing_chance(level: int, defenses: Iterable[int] = (), misfortune: int = 0) -> Fraction:
    """Return the chance to hit and then get past a defense at each of those levels.

    A critical hit allows no defense.
    """
    critical = success_chance(highest_critical(level), misfortune)
    ordinary = success_chance(level, misfortune) - critical
    return critical + ordinary * prod(1 - success_chance(each) for each in defenses)


def attack_distribution(lands: Fraction, if_it_lands: Mapping[int, Fraction]) -> Distribution:
    """Return an attack's injury odds, counting one that doesn't land as 0 injury."""
    odds = {amount: lands * chance for amount, chance in sorted(if_it_lands.items())}
    return {0: 1 - lands + odds.pop(0, 0), **odds}


def expected_value(odds: Mapping[int, Fraction]) -> Fraction:
    return sum((amount * chance for amount, chance in odds.items()), Fraction())
