"""`Attack`: one way to attack with a weapon, a trait or a spell."""

from dataclasses import dataclass, replace
from decimal import Decimal
from typing import Annotated, Literal

from annotated_types import Ge

from rules.attributes.defaults import Default
from rules.core.limits import Amount, Measure, Modifier, Name, Prose, Short
from rules.core.text import NO_TEXT, Text
from rules.weapons.damage import Damage, parse_damage
from rules.weapons.properties import Property
from rules.weapons.qualities import die_of

Balance = Literal["balanced", "unbalanced", "fencing", "unbalanced_fencing"]
# The letters after a Parry.
PARRY_MARKS: dict[Balance, str] = {
    "balanced": "",
    "unbalanced": "U",
    "fencing": "F",
    "unbalanced_fencing": "FU",
}


def balance_of(marks: str) -> Balance:
    """Return the balance that the letters after a Parry stand for, in any order or case."""
    wanted = "".join(letter for letter in "FU" if letter in marks.upper())
    return next(balance for balance, mark in PARRY_MARKS.items() if mark == wanted)


@dataclass(frozen=True, kw_only=True)
class Attack:
    # The id that it had in an imported file.
    id: Name = ""
    # Tells one attack of a weapon from another: "thrust", "charged shot".
    usage: Text = NO_TEXT
    notes: Prose = ""
    # Left out of the attack table.
    hidden: bool = False
    ranged: bool = False
    # In the notation of `damage`. Empty, the weapon's quality gives the die.
    damage: Name = ""
    damage_type: Text = NO_TEXT
    # For an attack of a trait with levels.
    damage_per_level: Name = ""
    strength_per_level: bool = False
    damage_per_die: Amount = Decimal(0)
    # What ST is multiplied by before its thrust or swing is looked up.
    st_multiplier: Annotated[Amount, Ge(0)] = Decimal(1)
    fragments: Name = ""
    fragment_type: Name = ""
    # What it may be rolled against. The best counts.
    defaults: Annotated[tuple[Default, ...], Short] = ()
    minimum_st: Modifier | None = None
    # Modifiers, or None if it can't defend that way.
    parry: Modifier | None = None
    block: Modifier | None = None
    balance: Balance = "balanced"
    limb: Literal["arm", "leg"] = "arm"
    # Reach as a GURPS table gives it ("C,1"), for a weapon that has no Length.
    reach: Name = ""
    max_range: Measure | None = None
    # From here on, its damage is halved.
    half_range: Measure | None = None
    # Whether the range is so many metres for each point of ST.
    range_per_st: bool = False
    accuracy: Modifier | None = None
    properties: Annotated[tuple[Property, ...], Short] = ()

    def __post_init__(self) -> None:
        for notation in filter(None, (self.damage, self.damage_per_level, self.fragments)):
            parse_damage(notation)

    @property
    def skill(self) -> Text:
        """The name of its own skill: the skill among its defaults with the best modifier."""
        skills = (default for default in self.defaults if default.skill)
        return max(skills, key=lambda default: default.modifier, default=Default()).name

    @property
    def damage_kind(self) -> str:
        """The first word of its damage type, in English: "imp" for a spell's "imp/point"."""
        return self.damage_type.read("en").replace("/", " ").partition(" ")[0].lower()

    @property
    def parry_mark(self) -> str:
        """The letters after its Parry: F for fencing, and U for unbalanced."""
        return PARRY_MARKS[self.balance]

    @property
    def fencing(self) -> bool:
        return "F" in self.parry_mark

    @property
    def unbalanced(self) -> bool:
        return "U" in self.parry_mark

    def has(self, property_id: str) -> bool:
        return any(each.id == property_id for each in self.properties)

    def number(self, property_id: str) -> Decimal:
        """Return a property's N: 0 without the property, and 1 if that has no number."""
        numbers = (each.number for each in self.properties if each.id == property_id)
        number = next(numbers, Decimal(0))
        return Decimal(1) if number is None else number

    def with_number(self, property_id: str, number: Decimal) -> "Attack":
        """Return a copy with a property at that N, or without it if N is not above 0."""
        others = tuple(each for each in self.properties if each.id != property_id)
        own = (Property(property_id, number),) if number > 0 else ()
        return replace(self, properties=(*others, *own))

    def base_damage(self, quality: int | None) -> Damage | None:
        """Return the listed damage, or else the die of the weapon's quality, if it has one."""
        if self.damage:
            return parse_damage(self.damage)
        return Damage(die_of(quality)) if quality else None
