"""What a header says that its column holds, in Spanish, English or Portuguese."""

import re
from functools import lru_cache

from charsheet.formats.tables.vocabulary.fields import FIELDS
from charsheet.formats.tables.vocabulary.words import QUALIFIERS
from rules.core.text import fold

DICE = re.compile(r"(?<![a-z\d])(\d{1,9} ?d ?\d*|d\d+|sw|thr)(?![a-wyz\d])", re.IGNORECASE)

# For each language, its headers with their field and rank. Of two fields, the earlier has a header.
_HEADERS = {
    language: {
        header: (name, rank)
        for name, field in reversed(FIELDS.items())
        for rank, header in enumerate(fold(getattr(field, language)).split(", "))
    }
    for language in ("en", "es")
}
_KNOWN = _HEADERS["en"] | _HEADERS["es"]

_UNIT_NAMES = {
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
}
UNITS = {name: unit for unit, names in _UNIT_NAMES.items() for name in names.split()}
# Units of other games, which have no size here.
_FOREIGN_UNITS = re.compile(
    r"(coin|cn|moneda|moeda|slot|hueco|espacio|ranura|stone|piedra|bulk|enc|square|casilla)s?"
)


def field_of(header: str) -> str | None:
    """Return the field that a header names, or None."""
    return match_header(header)[0]


@lru_cache(maxsize=4096)
def unit_of(header: str) -> str | None:
    """Return the unit that a header names, known or not: "lb" in "Weight (lbs)". Or None."""
    words = _header_words(header)
    if known := next((UNITS[word] for word in reversed(words) if word in UNITS), None):
        return known
    # After a weight, a word in brackets is its unit.
    is_weight = field_of(header) == "weight" and len(words) == 2 and header.endswith((")", "]"))
    foreign = words[1:] if is_weight else filter(_FOREIGN_UNITS.fullmatch, words)
    return next((word for word in foreign if word not in QUALIFIERS), None)


def language_of(*headers: str) -> str:
    """Return the language that most of the headers are in, or "" if they don't tell."""
    bare = [" ".join(_header_words(re.sub(r"[(\[/].*", "", header))) for header in headers]
    en, es = (sum(each in _HEADERS[language] for each in bare) for language in ("en", "es"))
    return "" if en == es else "en" if en > es else "es"


@lru_cache(maxsize=4096)
def match_header(header: str) -> tuple[str | None, int]:
    """Return the field that a header names, and the match's rank: the lower, the stronger."""
    words = _header_words(header)
    if " ".join(words) in _KNOWN:
        return _KNOWN[" ".join(words)]
    unbracketed = _header_words(re.sub(r"[(\[].*", "", header))
    bare = [word for word in unbracketed if word not in (*UNITS, "en", "em")]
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
