"""The hit locations of the bundled creatures that aren't shaped like a person."""

from typing import Literal

from rules.attributes.body import Place
from rules.core.text import Text

Shape = Literal["four_legged", "wyrm", "many_legged", "drone", "orb"]

_SKULL = Place("skull", Text("Skull", "Cráneo"), -7, (3,), dr=2)
_EYES = Place("eye", Text("Eyes", "Ojos"), -9)
_VITALS = Place("vitals", Text("Vitals", "Órganos vitales"), -3)
_MUZZLE, _NECK = Text("Muzzle", "Hocico"), Text("Neck", "Cuello")
_BODY, _TAIL = Text("Body", "Cuerpo"), Text("Tail", "Cola")

# A place keeps the id of a person's nearest one, so that armor and attacks at the torso find it.
BODIES: dict[Shape, tuple[Place, ...]] = {
    "four_legged": (
        _SKULL,
        _EYES,
        Place("face", _MUZZLE, -4, (4, 5)),
        Place("neck", _NECK, -4, (6,)),
        Place("torso", _BODY, 0, (9, 10, 11, 12)),
        _VITALS,
        Place("foreleg", Text("Forelegs", "Patas delanteras"), -2, (7, 8)),
        Place("hindleg", Text("Hind legs", "Patas traseras"), -2, (13, 14, 15)),
        Place("foot", Text("Paws", "Zarpas"), -4, (16, 17)),
        Place("tail", _TAIL, -5, (18,)),
    ),
    "wyrm": (
        _SKULL,
        _EYES,
        Place("face", _MUZZLE, -4, (4,)),
        Place("neck", _NECK, -3, (5, 6)),
        Place("wing", Text("Wings", "Alas"), -2, (7, 8)),
        Place("torso", _BODY, 0, (9, 10, 11, 12)),
        _VITALS,
        Place("leg", Text("Legs", "Patas"), -3, (13, 14)),
        Place("tail", _TAIL, -2, (15, 16, 17, 18)),
    ),
    "many_legged": (
        Place("skull", Text("Head", "Cabeza"), -5, (3, 4, 5), dr=1),
        _EYES,
        Place("arm", Text("Forelimbs", "Extremidades delanteras"), -3, (6, 7)),
        Place("torso", Text("Thorax", "Tórax"), 0, (8, 9, 10)),
        _VITALS,
        Place("abdomen", Text("Abdomen", "Abdomen"), -1, (11, 12)),
        Place("leg", Text("Legs", "Patas"), -2, (13, 14, 15, 16, 17, 18)),
    ),
    "drone": (
        Place("eye", Text("Sensors", "Sensores"), -6, (3, 4, 5)),
        Place("arm", Text("Tool arm", "Brazo articulado"), -3, (6, 7)),
        Place("torso", Text("Hull", "Carcasa"), 0, (8, 9, 10, 11, 12, 13)),
        Place("vitals", Text("Power cell", "Batería"), -4),
        Place("rotor", Text("Rotors", "Rotores"), -2, (14, 15, 16, 17, 18)),
    ),
    "orb": (Place("torso", _BODY, 0, tuple(range(3, 19))),),
}
