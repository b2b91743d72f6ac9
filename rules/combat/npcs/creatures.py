"""Teeth, claws and hide, and the few figures that a GM picks a creature by."""

from dataclasses import dataclass
from decimal import Decimal
from fractions import Fraction
from math import ceil
from typing import NamedTuple

from rules.attributes.defaults import Default
from rules.core.text import NO_TEXT, Text
from rules.edits import health
from rules.entries.bonuses import DRBonus
from rules.sheet import Sheet
from rules.sheet.attack_lines import AttackLine
from rules.sheet.protection import EVERYWHERE
from rules.traits import Trait, TraitRow
from rules.weapons.attacks import Attack
from rules.weapons.damage import parse_damage
from rules.weapons.properties import Property

BRAWLING = Text("Brawling", "Pelea")
POINTS_PER_DR = 5


@dataclass(frozen=True)
class NaturalAttack:
    name: Text
    damage: str
    damage_type: Text = NO_TEXT
    properties: tuple[Property, ...] = ()


def natural_attack(natural: NaturalAttack) -> TraitRow:
    """Return a trait that gives a natural attack, rolled as an unarmed blow is.

    It costs a point for each of its average damage.
    """
    attack = Attack(
        damage=natural.damage,
        damage_type=natural.damage_type,
        defaults=(Default(skill=BRAWLING), Default("dx")),
        properties=natural.properties,
    )
    cost = ceil(parse_damage(natural.damage).dice.mean)
    return TraitRow(entry=Trait(name=natural.name, cost=cost, attacks=(attack,)))


def natural_armor(dr: int) -> TraitRow:
    bonus = DRBonus(to="dr", amount=Decimal(1), per_level=True, places=(EVERYWHERE,))
    name = Text("Natural Armor", "Armadura Natural")
    trait = Trait(name=name, cost_per_level=Decimal(POINTS_PER_DR), bonuses=(bonus,))
    return TraitRow(entry=trait, levels=Decimal(dr))


class Summary(NamedTuple):
    """The figures that a GM picks a creature by."""

    points: int
    hp: int
    # Of the torso, or of the first place of a body that has none.
    dr: int
    best_attack: AttackLine | None

    @property
    def threat(self) -> Fraction:
        """The best attack's average damage, times its chance to hit."""
        return _threat(self.best_attack) if self.best_attack else Fraction(0)


def summarize(sheet: Sheet) -> Summary:
    place = sheet.places.get("torso") or next(iter(sheet.places.values()), None)
    usable = (x for x in sheet.attacks.values() if (x.item.at_hand if x.item else x.active))
    # Everyone can kick, so that says nothing of a creature that can do more.
    harmful = (x for x in usable if x.chance and x.damage and x.damage.dice.highest > 0)
    best = max(harmful, key=lambda x: (not x.unarmed, _threat(x)), default=None)
    return Summary(sheet.points.spent, health.max_hp(sheet), place.dr.value if place else 0, best)


def _threat(line: AttackLine) -> Fraction:
    """Return an attack's average damage, times its chance to hit."""
    if not line.chance or not line.damage:
        return Fraction(0)
    return line.chance * max(line.damage.dice.mean, Fraction(0))
