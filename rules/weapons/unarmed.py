"""The four attacks that everyone has. They have no Integrity to lose."""

from rules.attributes.defaults import Default
from rules.core.text import Text
from rules.weapons.attacks import Attack

BRAWLING = Text("Brawling", "Pelea")


def unarmed_defaults(modifier: int) -> tuple[Default, ...]:
    """Return the defaults of an unarmed attack: Brawling or DX, at `modifier`."""
    return Default(skill=BRAWLING, modifier=modifier), Default("dx", modifier)


UNARMED = (
    Attack(usage=Text("Fist", "Puño"), damage="1d4", defaults=unarmed_defaults(0), parry=0),
    Attack(usage=Text("Elbow", "Codo"), damage="1d4", defaults=unarmed_defaults(0)),
    Attack(usage=Text("Knee", "Rodilla"), damage="1d4", defaults=unarmed_defaults(0), limb="leg"),
    Attack(usage=Text("Foot", "Pie"), damage="1d6", defaults=unarmed_defaults(-2), limb="leg"),
)
