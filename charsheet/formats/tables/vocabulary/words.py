"""The words that tables use, in Spanish, English and Portuguese, folded."""

import re
from collections.abc import Mapping
from typing import TypeVar

from rules.core.text import Text, fold
from rules.weapons.properties import UNIVERSAL

T = TypeVar("T")


def _word_set(names: str) -> frozenset[str]:
    return frozenset(names.split(", "))


def index_words(lists: Mapping[T, str], endings: tuple[str, ...] = ("", "s", "es")) -> dict[str, T]:
    """Turn lists of words by their meaning into meanings by word, in the singular and plural."""
    listed = ((word, meaning) for meaning, words in lists.items() for word in words.split(", "))
    return {word + ending: meaning for word, meaning in listed for ending in endings}


def first_words(lists: Mapping[T, Text]) -> dict[T, Text]:
    """Return the first word of each list, in each language. An export writes those."""
    return {key: Text(x.en.partition(",")[0], x.es.partition(",")[0]) for key, x in lists.items()}


def any_word(words: str) -> re.Pattern[str]:
    """Return a pattern that finds any of a list of words, in the singular or the plural."""
    return re.compile(rf"\b({words.replace(', ', '|')})(e?s)?\b")


_EMPTY = _word_set(
    "n/a, n/d, na, nd, n.a., none, nenhum, nenhuma, nao, "
    "null, nil, nan, ninguno, ninguna, nada, no, false"
)
UNKNOWN = re.compile(
    r"(spec|espec|esp\.|var(?:\.|ies|ia|iable|$)|x+\b|ver\b|see\b|neg|desp|\?|jet|chorro|seg[uú]n"
    r"|corto|medio|largo|short|medium|long|liger|light|indestr|ilimit|unlimit|infinit|∞|como\b|as\b|touch|toque|contacto|tbd)"
)
# What a weapon does in place of damage: a roll to resist, as in "HT-4 aff", or a condition.
EFFECT = re.compile(
    r"(ht|st|dx|iq|will|per|sal|fue|des|vol|vision|hearing)\b(?! ?\+ ?\d*d)"
    r"|.*\b(aff|afl|stun|aturd|entangl|enred|paral|sleep|blind|ceg|smoke|humo|gas\b)"
)
# After a figure or its header, these are no unit.
QUALIFIERS = _word_set(
    "aprox, approx, total, max, min, each, cada, c, unit, unidad, loaded, cargada, empty, vacia, "
    "con, sin, with, without, per, por"
)
MELEE = _word_set("melee, mele, cuerpo a cuerpo, corpo a corpo, cc, cac, c/c, close, close combat")
RANGED = _word_set("ranged, a distancia, distancia, ad, missile, proyectil, proyectiles, range")
FIRED = _word_set("municion, municao, ammunition, ammo")
_HANDS = {
    1: "una mano, a una mano, 1 mano, one-handed, one handed, one hand, 1h, 1m, una, one, uma",
    2: "dos manos, a dos manos, 2 manos, a 2 manos, two-handed, two handed, two hands, 2h, 2m, "
    "dos, two, 2 hands, ambas, both, duas maos, duas",
}
HANDS = index_words(_HANDS, endings=("",))
YES = _word_set("si, yes, y, s, sim, true, x, verdadero")

_TYPE_NAMES = (
    *(Text("slashing", "cortante"), Text("bludgeoning", "contundente"), Text("fire", "fuego")),
    *(Text("piercing", "perforante"), Text("energy", "energía"), Text("electric", "eléctrico")),
)
DAMAGE_TYPES = {spelling: name for name in _TYPE_NAMES for spelling in name.spellings}
_OTHER_TYPES = _word_set(
    "punzante, penetrante, blunt, cutting, crushing, impaling, corte, aplastante, perfurante, "
    "perfuracao, concussao, impacto, cut, cr, imp, pi, pi-, pi+, pi++, burn, cor, tox, fat, aff"
)

_SYNONYMS = {
    "burst": "rafagas, burst fire, rajada",
    "minimum_range": "minimum_range, min range, min. range, alcance min, alcance min., alc min",
    "piercing": "pa, ap, perforacion, armor piercing, armor-piercing",
    "shieldbreaker": "rompeescudos, rompe escudos, rompe-escudos, shield breaker, shield-breaker",
    "thrown": "arrojadizo, arrojable, lanzable, throwing, throwable, arremesso",
    "area": "blast, radio",
    "incendiary": "incendiario",
    "nonlethal": "non-lethal, non lethal, no-letal",
    "silent": "silencioso, silenced, silenciada, silenciado",
    "compact": "compacto",
}
PROPERTIES = {
    **{spelling: id for id, known in UNIVERSAL.items() for spelling in known.name.spellings},
    **index_words(_SYNONYMS, endings=("",)),
}

# Those of other games only help to recognise a column of properties.
_PROPERTY_WORDS = {*PROPERTIES, *FIRED} | _word_set(
    "light, ligera, leve, heavy, pesada, finesse, sutil, acuidade, loading, reach, alcance, agile"
)

TRAILING_NOTE = re.compile(r"(?<=\S) ?\(\d\)$")
_FOOTNOTE = re.compile(r"[*†‡§¹²³⁴⁵⁶⁷⁸⁹⁰]+|\[\^?\w{1,2}(?:, ?\w{1,2})*\]")
_HEADING = re.compile(
    r"^(armas|weapons|tabla|table|total|subtotal|notas?\b|notes?\b|fuente|source|pagina|page\b)"
    r"|(weapons|:)$|^[#*†‡=\[(-]|^\d+[.) ]"
)


def is_empty(cell: str) -> bool:
    """Return whether a cell is blank, or a placeholder such as a dash or "n/a"."""
    return not cell.strip("-–—−―_.*†‡/ ") or cell.lower() in _EMPTY


def is_mode(cell: str) -> bool:
    """Return whether a cell says "melee" or "ranged", in any of the usual ways."""
    return fold(cell) in MELEE or fold(cell) in RANGED


def has_property(cell: str) -> bool:
    """Return whether a cell lists a weapon property, of this game or another."""
    names = (re.split(r"[\d(:]", each)[0].strip() for each in re.split("[,;\n]", fold(cell)))
    return any(name in _PROPERTY_WORDS or "manos" in name or "handed" in name for name in names)


def is_damage_type(cell: str) -> bool:
    first = re.split(r"[ ,/]", fold(cell))[0]
    return first in DAMAGE_TYPES or first in _OTHER_TYPES


def strip_footnotes(cell: str) -> str:
    return _FOOTNOTE.sub("", cell).strip()


def is_heading(cell: str) -> bool:
    """Return whether a cell that stands alone in its row is plainly a heading, not an entry."""
    folded = fold(cell)
    return bool(_HEADING.search(folded)) or is_mode(cell) or len(folded.split()) > 7


def looks_plural(cell: str) -> bool:
    first, *_, last = [*fold(cell).split()] * 2
    return any(word.endswith("s") and not word.endswith("ss") for word in (first, last))
