"""What a header says that its column holds, in Spanish, English or Portuguese."""

import re
from functools import lru_cache

from charsheet.formats.tables.vocabulary.fields import FIELDS
from rules.core.text import fold

DICE = re.compile(r"(?<![a-z\d])(\d{1,9} ?d ?\d*|d\d+|sw|thr)(?![a-wyz\d])", re.IGNORECASE)

_KNOWN = {
    **{
        " ".join(re.findall("[a-z]+", spelling)): (name, 0)
        for name, field in FIELDS.items()
        for spelling in field.header.spellings
    },
    **{
        synonym: (name, rank)
        for name, field in FIELDS.items()
        for rank, synonym in enumerate(field.synonyms.split(", "))
        if synonym
    },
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
    """Return the field that a header names, or None."""
    return match_header(header)[0]


@lru_cache(maxsize=4096)
def unit_of(header: str) -> str | None:
    """Return the unit that a header names, as "lb" in "Weight (lbs)", or None."""
    return next((UNITS[word] for word in reversed(_header_words(header)) if word in UNITS), None)


@lru_cache(maxsize=4096)
def match_header(header: str) -> tuple[str | None, int]:
    """Return the field that a header names, and the match's rank: the lower, the stronger."""
    words = _header_words(header)
    if " ".join(words) in _KNOWN:
        return _KNOWN[" ".join(words)]
    bare = [
        w for w in _header_words(re.sub(r"[(\[].*", "", header)) if w not in (*UNITS, "en", "em")
    ]
    field, rank = _KNOWN.get(" ".join(bare), (None, 0))
    rank += 50
    if not field and "/" in header:
        field, rank = match_header(header[:80].partition("/")[0])
        # In "AP/HP" they are armor points.
        field = None if field == "piercing" else field
    # "Daño P" and "Peso total".
    if not field and len(words) == 2 and len(words[1]) < 6:
        first, _ = _KNOWN.get(words[0], (None, 0))
        return (first, 100) if first in ("damage", "weight", "price") else (None, 0)
    return field, rank


def _header_words(header: str) -> list[str]:
    if len(header) > 80:
        return []
    spaced = re.sub(r"(?<=[a-z]{3})(?=[A-Z])", " ", re.sub("[¹²³]", "", header))
    return re.findall(r"[a-z]+|\d+", fold(spaced))
