"""Weapons, armor and gear: the entry, the row that owns some, and its state in play."""

from dataclasses import dataclass
from decimal import Decimal
from typing import Annotated, Literal

from annotated_types import Ge, Interval

from rules.core.limits import Amount, Count, Measure, Modifier, Name, Price, Prose
from rules.core.text import NO_TEXT, Text
from rules.entries import Entry, Row
from rules.entries.bonuses import AttributeBonus, DRBonus
from rules.entries.uses import Use
from rules.weapons.damage import Damage
from rules.weapons.qualities import Quality

Kind = Literal["weapon", "armor", "shield", "ammunition", "gear"]
# "ready" is wielded or worn.
Whereabouts = Literal["ready", "carried", "left"]

# Of a row in a campaign. Gear that was handed over there needs none, whatever its supplement. Gear
# that an earlier release let in unreviewed awaits it, and can't be sold or passed on until then.
Approval = Literal["", "not_needed", "awaited"]

KINDS: tuple[Kind, ...] = ("weapon", "armor", "shield", "ammunition", "gear")
HANDS = 2


@dataclass(frozen=True, kw_only=True)
class Item(Entry):
    kind: Kind = "gear"
    weight: Measure | None = None
    price: Price | None = None
    material: Text = NO_TEXT
    quality: Quality | None = None
    integrity: Count | None = None
    length: Measure | None = None
    hands: Annotated[int, Interval(ge=0, le=HANDS)] = 0
    magazine: Count | None = None
    # The name of the ammunition that it fires.
    ammunition: Text = NO_TEXT
    container: bool = False
    # The ST that a bow is built for, which then counts in place of the archer's.
    rated_st: Modifier | None = None
    weightless_for_skills: bool = False
    # How many a new row starts with.
    first_quantity: Measure = Decimal(1)
    # What its bonuses, damage and modifiers "for each level" are multiplied by.
    level: Annotated[Amount, Ge(0)] = Decimal(0)
    # For a price or a weight that follows from its blanks, such as a gem's carats.
    price_formula: Prose = ""
    weight_formula: Prose = ""
    use: Use | None = None

    def has(self, property_id: str) -> bool:
        """Return whether any of its attacks has the property."""
        return any(attack.has(property_id) for attack in self.attacks)

    @property
    def shoots(self) -> bool:
        """Whether it has a magazine, or a ranged attack that isn't thrown."""
        fired = (attack.ranged and not attack.has("thrown") for attack in self.attacks)
        return bool(self.magazine) or any(fired)

    @property
    def damage(self) -> Damage | None:
        """The base damage of its first attack."""
        return self.attacks[0].base_damage(self.quality) if self.attacks else None

    @property
    def main_dr(self) -> list[DRBonus]:
        """The bonuses that make up the DR that a catalogue lists. It may have others."""
        general = [b for b in self.bonuses if isinstance(b, DRBonus) and not b.against]
        return [each for each in general if each.amount == general[0].amount]

    @property
    def dr(self) -> Decimal | None:
        return next((each.amount for each in self.main_dr), None)

    @property
    def covers(self) -> tuple[str, ...]:
        """The ids of the hit locations that its main DR protects."""
        return tuple(dict.fromkeys(id for each in self.main_dr for id in each.places))

    @property
    def block_bonuses(self) -> list[AttributeBonus]:
        return [b for b in self.bonuses if isinstance(b, AttributeBonus) and b.attribute == "block"]

    @property
    def shield_bonus(self) -> Decimal | None:
        return sum((each.amount for each in self.block_bonuses), Decimal(0)) or None

    @property
    def versatile(self) -> bool:
        return self.has("versatile")

    @property
    def throwable(self) -> bool:
        return self.has("thrown")

    @property
    def first_whereabouts(self) -> Whereabouts:
        """Where a new one starts: worn if it is armor, and otherwise carried."""
        return "ready" if self.kind == "armor" else "carried"


@dataclass(frozen=True, kw_only=True)
class ItemRow(Row):
    entry: Item
    # The owner's own name for it.
    label: Name = ""
    quantity: Measure = Decimal(1)
    approval: Approval = ""
    # How many of them it was given, and so gets no refund for.
    given: Measure = Decimal(0)

    @classmethod
    def first(cls, entry: Item) -> "ItemRow":
        """Return a new row, with the entry's starting quantity."""
        return cls(entry=entry, quantity=entry.first_quantity)

    @property
    def name(self) -> Text:
        return Text(self.label) if self.label else self.entry.name


@dataclass(frozen=True)
class ItemState:
    """An item row's state in play.

    None means as it came: whole, fully loaded, and worn if it is armor.
    """

    whereabouts: Whereabouts | None = None
    integrity: Count | None = None
    loaded: Count | None = None
    two_hands: bool = False
    # Rounds counted on the weapon itself, not as a row of ammunition.
    spare: Count = 0
    # How many of the row's quantity were fired, and how many thrown and not yet recovered.
    used: Count = 0
    thrown: Count = 0


def is_ammunition(item: Item, wanted: Text) -> bool:
    """Return whether the item is the ammunition that a weapon names as `wanted`.

    A table may name only the calibre: "9 mm" is found in "9 mm rounds".
    """
    if item.kind != "ammunition":
        return item.name.matches(wanted)
    return any(f" {w} " in f" {name} " for w in wanted.spellings for name in item.name.spellings)
