"""What a new item of each kind starts with."""

from decimal import Decimal
from typing import Any

from rules.attributes.defaults import Default
from rules.core.text import NO_TEXT, Text
from rules.entries.bonuses import AttributeBonus, DRBonus
from rules.gear import Item, Kind
from rules.skills import usual_defaults
from rules.weapons.attacks import Attack

_BASH = Attack(
    damage="1d4",
    block=0,
    defaults=(Default(skill=Text("Shield", "Escudo")), *usual_defaults("dx", "E")),
)
_BLANKS: dict[Kind, dict[str, Any]] = {
    "weapon": {"hands": 1, "attacks": (Attack(parry=0),)},
    "armor": {"bonuses": (DRBonus(to="dr", amount=Decimal(1), places=("torso", "vitals")),)},
    "shield": {
        "hands": 1,
        "attacks": (_BASH,),
        "bonuses": (AttributeBonus(to="attribute", attribute="block", amount=Decimal(1)),),
    },
}


def blank_item(kind: Kind) -> Item:
    return Item(name=NO_TEXT, kind=kind, **_BLANKS.get(kind, {}))
