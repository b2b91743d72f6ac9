"""Hit locations, and those of a humanoid body."""

from dataclasses import dataclass
from typing import Annotated

from rules.core.limits import Modifier, Name, Short
from rules.core.text import Text


@dataclass(frozen=True)
class Place:
    """A hit location."""

    id: Name
    name: Text
    # The modifier to hit it on purpose.
    penalty: Modifier = 0
    # The totals of 3d6 that land on it by chance.
    rolls: Annotated[tuple[Modifier, ...], Short] = ()
    dr: Modifier = 0
    # The id of the place that it lies within, whose DR covers it too.
    within: Name = ""


HUMANOID = (
    Place("skull", Text("Skull", "Cráneo"), -7, (3, 4), dr=2),
    Place("eye", Text("Eyes", "Ojos"), -9),
    Place("face", Text("Face", "Cara"), -5, (5,)),
    Place("neck", Text("Neck", "Cuello"), -5, (17, 18)),
    Place("torso", Text("Torso", "Torso"), 0, (9, 10)),
    Place("vitals", Text("Vitals", "Órganos vitales"), -3),
    Place("groin", Text("Groin", "Ingle"), -3, (11,)),
    Place("arm", Text("Arms", "Brazos"), -2, (8, 12)),
    Place("hand", Text("Hands", "Manos"), -4, (15,)),
    Place("leg", Text("Legs", "Piernas"), -2, (6, 7, 13, 14)),
    Place("foot", Text("Feet", "Pies"), -4, (16,)),
)
