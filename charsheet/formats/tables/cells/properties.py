"""A cell of properties: Ráfaga 3, arrojadiza (alcance 20/60), dos manos."""

import re
from decimal import Decimal
from functools import lru_cache

from charsheet.formats.ids import id_for
from charsheet.formats.tables.cells.damage import read_damage_type
from charsheet.formats.tables.cells.facts import Facts
from charsheet.formats.tables.cells.numbers import NUMBER, checked_decimal, read_measure
from charsheet.formats.tables.cells.ranges import read_range
from charsheet.formats.tables.vocabulary import words
from rules.core import limits
from rules.core.refusals import Refusal
from rules.core.text import fold
from rules.core.units import METRES_IN
from rules.weapons.properties import UNIVERSAL, Property, PropertyDefinition

_PIECE = re.compile(r"(?:\([^()]*\)|(?<=\d),(?=\d)|[^,;\n•·|])+")
_NAME_AND_REST = re.compile(r"(\d?[^\d(:=]*)[:=]?\s*(.*)", re.DOTALL)
_JOINED = re.compile(r" (?:y|e|and|/|\+|-) |(?<=[^\W\d])/(?=[^\W\d])|\. (?=[^\W\d])")
_AFTER_NUMBER = re.compile(r"(?<=\d) (?=[^\W\d]{4})")
_FILLER = re.compile(r" (?:[x×+]|hasta|up to)$", re.IGNORECASE)
_DISTANCES = ("minimum_range", "area")


def read_properties(cell: str, facts: Facts) -> None:
    """Read a list of weapon properties into `facts`. Read all that can be before refusing."""
    refusals = []
    for piece in _split_list(cell):
        try:
            _read_piece(piece, facts)
        except Refusal as refusal:
            refusals.append(refusal)
    if refusals:
        raise refusals[0]


def _read_piece(piece: str, facts: Facts) -> None:
    """Read one item of the list: hands, a mode, a reach, a damage type or a property."""
    name, rest = _split_name(piece)
    folded, id = fold(name), words.PROPERTIES.get(fold(name))
    if fold(piece) in words.HANDS:
        facts.entry["hands"] = words.HANDS[fold(piece)]
    elif folded in words.MELEE:
        facts.modes.add("melee")
    elif folded in ("alcance", "reach") and rest and "/" not in rest:
        facts.attack["reach"] = rest[: limits.NAME_LENGTH]
    elif folded in words.RANGED or folded in words.FIRED or (folded == "alcance" and rest):
        facts.modes.add("fired" if folded in words.FIRED else "ranged")
        _read_range_if_unset(rest, facts)
    elif not rest and folded != "aplastante" and " " not in name and words.is_damage_type(name):
        if not facts.attack.get("damage_type"):
            facts.attack["damage_type"] = read_damage_type(name, facts.language)
    elif id:
        _read_universal(id, rest, facts)
    else:
        _read_custom(piece, name, rest, facts)


@lru_cache(maxsize=1024)
def _split_list(cell: str) -> tuple[str, ...]:
    pieces: list[str] = []
    for piece in _PIECE.findall(re.sub(r"(?i)<br ?/?>", "\n", cell))[: limits.LIST_LENGTH]:
        piece = piece.strip(" ._")
        # "Ráfaga 3 y Silenciosa" is two, but "Corta y rasga" is one.
        joined = _JOINED.split(_AFTER_NUMBER.sub(" + ", piece))
        known = any(fold(_split_name(each)[0]) in words.PROPERTIES for each in joined[1:])
        pieces += joined if known else [piece]
    return tuple(each for each in pieces if not words.is_empty(each))


@lru_cache(maxsize=1024)
def _split_name(piece: str) -> tuple[str, str]:
    """Split "Burst 3" or "thrown (20/60)" into the name and what follows it."""
    found = _NAME_AND_REST.fullmatch(piece)
    return (_FILLER.sub("", found[1].strip(" -")), found[2].strip("() ")) if found else (piece, "")


def _read_range_if_unset(rest: str, facts: Facts) -> None:
    if re.search(r"\d", rest) and facts.attack.get("max_range") is None:
        read_range(rest.partition(";")[0], facts)


def _read_universal(id: str, rest: str, facts: Facts) -> None:
    """Add a property that the rules define, with the number or range in `rest`."""
    definition = UNIVERSAL[id]
    if not definition.takes_number:
        facts.add_property(id)
        if id == "thrown":
            _read_range_if_unset(rest, facts)
        return
    rest, *qualifier = re.split(r" ?\(| (?=de |of |[^\W\d]{7})", rest, maxsplit=1)
    if qualifier:
        facts.read_in_part(f"{rest} {qualifier[0]}", rest)
    if not rest:
        facts.warnings.append(Refusal("number_assumed", name=definition.name))
    number = _parse_number(rest or "1", facts, id in _DISTANCES)
    if id not in _DISTANCES and number % 1:
        raise Refusal("not_whole", text=rest[:40])
    facts.add_property(id, number)


def _read_custom(piece: str, name: str, rest: str, facts: Facts) -> None:
    """Add one of the supplement's own properties, defining it if it is new."""
    if not re.search(r"[^\W\d]", name):
        raise Refusal("not_a_property", text=piece[:40])
    numbered = bool(re.fullmatch(NUMBER, rest))
    wording = (name if numbered else piece)[: limits.NAME_LENGTH]
    own = facts.supplement.properties
    known = next((each for each in own if fold(wording) in each.name.spellings), None)
    if known is None:
        id = id_for(wording, UNIVERSAL.keys() | {each.id for each in own})
        capitalised = facts.text(wording[0].upper() + wording[1:])
        known = PropertyDefinition(id, capitalised, takes_number=numbered)
    number = _parse_number(rest, facts, False) if numbered else None
    facts.properties[known.id] = Property(known.id, number, known)


def _parse_number(text: str, facts: Facts, is_distance: bool) -> Decimal:
    bare = text if is_distance else re.sub(r"(?<=\d) \w{1,6}$", "", text)
    return checked_decimal(read_measure(bare, facts.mark, METRES_IN, None), limits.LEVEL)
