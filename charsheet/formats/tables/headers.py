"""What a header says that its column holds, in Spanish or English."""

import re
from functools import lru_cache

from rules.text import fold

DICE = re.compile(r"(?<![a-z\d])(\d{1,9} ?d ?\d*|d\d+|sw|thr)(?![a-wyz\d])", re.IGNORECASE)

# Earlier names win when two columns claim one field.
_NAMES = {
    "name": "nombre, name, arma, weapon, nombre del arma, weapon name, armas, weapons, modelo, "
    "model, objeto, item, articulo",
    "damage": "dano, damage, danio, dmg, dam, dano base, base damage, dado de dano, dados de dano, "
    "damage dice, damage die, damage roll, dano m, damage m, dmg m, dado, dados, dice, die",
    "damage_type": "tipo de dano, damage type, damagetype, dano tipo, tipo dano, dmg type",
    "quality": "nivel, quality, calidad, nivel de calidad, quality level, level, niv, "
    "nv, lvl, tier",
    "material": "material, calibre, caliber, tecnologia, technology",
    "integrity": "integridad, integrity, durabilidad, durability, integ, int",
    "length": "longitud, longitud del arma, length, largo, long, len",
    "max_range": "alcance maximo, max range, maximum range, alcance max, alc max, range max, "
    "rango maximo, distancia maxima, alcance largo, long range, range long, "
    "alcance, range, rango, distancia, dist, distance, alc, rng",
    "reach": "reach, alcance cc",
    "weight": "peso, weight, wt, wgt, masa, mass",
    "magazine": "cargador, magazine, mag, shots, disparos, capacidad, capacity, clip, carg, tiros, "
    "magazine size, mag size, rounds, balas, ammo capacity",
    "ammunition": "municion, ammunition, ammo, mun, municiones, tipo de municion, ammo type, "
    "ammunition type",
    "reload": "recarga, reload",
    "accuracy": "precision, accuracy, acc, prec",
    "rate_of_fire": "cdf, rof, cadencia, cadencia de fuego, rate of fire, cdt, cadencia de tiro, "
    "rafaga, burst",
    "piercing": "pa, ap, penetracion, penetracion de armadura, perforacion, armor piercing, "
    "armour piercing, penetration, pen",
    "parry": "parada, parry",
    "minimum_st": "fuerza minima, fue min, fuemin, fue minima, fuerza min, min st, minimum st, "
    "min str, min strength, minimum strength, st min, st, fue, fuerza, str, strength",
    "skill": "habilidad, skill, hab",
    "hands": "manos, hands, empunadura, handedness",
    "price": "precio, price, coste, costo, cost, valor, value",
    "properties": "propiedades, properties, propiedad, property, caracteristicas, rasgos, traits, "
    "weapon traits, weapon properties, cualidades, qualities, "
    "props, propiedades especiales, special properties, especial, special",
    "mode": "modo, mode, uso, use",
    "notes": "notas, notes, nota, note, descripcion, description, observaciones, comentarios, "
    "comments",
}
FIELDS = tuple(_NAMES)
_KNOWN = {
    name: (field, rank)
    for field, names in _NAMES.items()
    for rank, name in enumerate(names.split(", "))
}

UNITS = {
    name: unit
    for unit, names in {
        "kg": "kg kgs kilo kilos kilogramo kilogramos kilogram kilograms k",
        "g": "g gr grs gramo gramos gram grams",
        "t": "t tn ton tons tonelada toneladas",
        "lb": "lb lbs libra libras pound pounds #",
        "oz": "oz onza onzas ounce ounces",
        "m": "m mt mts metro metros meter meters metre metres",
        "cm": "cm cms centimetro centimetros centimeters centimetres",
        "mm": "mm milimetros millimeters",
        "km": "km kms kilometro kilometros kilometers kilometres",
        "yd": "yd yds yarda yardas yard yards",
        "ft": "ft pie pies foot feet ' ’ ′",
        "in": 'in inch inches pulg pulgada pulgadas " ” ″',
        "mi": "mi milla millas mile miles",
    }.items()
    for name in names.split()
}


def field_of(header: str) -> str | None:
    return recognise(header)[0]


@lru_cache(maxsize=4096)
def unit_of(header: str) -> str | None:
    return next((UNITS[word] for word in reversed(_words(header)) if word in UNITS), None)


def unknown_unit(header: str) -> str:
    """What stands in brackets after a measure's name, if it is no unit that we know."""
    bracket = re.search(r"[(\[]([^\W\d]{3,})[)\]]", header)
    return bracket[1] if bracket and not unit_of(header) and fold(bracket[1])[:3] != "max" else ""


@lru_cache(maxsize=4096)
def recognise(header: str) -> tuple[str | None, int]:
    """The field, and how weak the claim to it is."""
    words = _words(header)
    if " ".join(words) in _KNOWN:
        return _KNOWN[" ".join(words)]
    bare = [w for w in _words(re.sub(r"[(\[].*", "", header)) if w not in UNITS and w != "en"]
    field, rank = _KNOWN.get(" ".join(bare), (None, 0))
    rank += 50
    if not field and "/" in header:
        field, rank = recognise(header[:80].partition("/")[0])
        # In "AP/HP" they are armor points.
        field = None if field == "piercing" else field
    # "Daño P" and "Peso total".
    if not field and len(words) == 2 and len(words[1]) < 6:
        first, _ = _KNOWN.get(words[0], (None, 0))
        return (first, 100) if first in ("damage", "weight", "price") else (None, 0)
    return field, rank


def _words(header: str) -> list[str]:
    if len(header) > 80:
        return []
    spaced = re.sub(r"(?<=[a-z]{3})(?=[A-Z])", " ", re.sub("[¹²³]", "", header))
    return re.findall(r"[a-z]+|\d+", fold(spaced))
