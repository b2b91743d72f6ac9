"""DR, the places that it covers, and a shield's bonus."""

import re
from decimal import Decimal

from charsheet.formats.tables.cells.facts import Facts, Reader
from charsheet.formats.tables.cells.numbers import read_modifier, require_match
from charsheet.formats.tables.vocabulary.headers import field_of
from charsheet.formats.tables.vocabulary.words import any_word, index_words
from rules.attributes.body import HUMANOID
from rules.core.refusals import Refusal
from rules.core.text import fold

# Place ids, and the words for them in the singular.
_PLACES = {
    "all": "all, todo, toda, todas, full, full body, whole body, everything, cuerpo entero, "
    "todo el cuerpo, cuerpo completo, completo, completa, tudo, corpo inteiro",
    "skull": "skull, craneo, cranio",
    "skull face": "head, cabeza, cabeca",
    "eye": "eye, ojo, olho",
    "face": "face, cara, rostro, rosto",
    "neck": "neck, throat, cuello, pescoco",
    "torso": "torso, chest, trunk, pecho, tronco, torax, peito",
    "torso groin": "body, cuerpo, corpo",
    "vitals": "vital, organos vitales, orgaos vitais",
    "groin": "groin, abdomen, ingle, virilha",
    "arm": "arm, brazo, braco",
    "hand": "hand, mano, mao",
    "leg": "leg, pierna, perna",
    "foot": "foot, feet, pie, pe",
    "arm leg": "limb, extremidad, miembro, membro",
    "neck torso groin arm hand leg foot": "full suit, suit, traje, traje completo",
}
_PLACE_IDS = index_words(_PLACES)
_BETWEEN = re.compile(r"[,;/+&|]| y | e | and ")
# Words in a name that suggest the place covered. Earlier lines win.
_CLUES = {
    ("skull",): "yelmo, casco, capacete, cofia, bacinete, almofar, elmo, morrion, celada, capucha, "
    "helm, helmet, cap, coif, hood, hat, bascinet, sallet",
    ("hand",): "guante, guantelete, manopla, luva, glove, gauntlet",
    ("foot",): "bota, escarpe, zapato, sandalia, boot, shoe, sandal, sabaton, solleret",
    ("arm",): "brazal, manga, bracer, vambrace, sleeve",
    ("leg",): "greba, quijote, calza, pantalon, greave, legging, pants, trousers",
    ("neck",): "gorjal, gola, gorget",
}
_CLUE_PATTERNS = {places: any_word(clues) for places, clues in _CLUES.items()}
_EXCEPT = re.compile(r",? (?:excepto|salvo|menos|exceto|except|but not|but) ", re.IGNORECASE)
_FIGURE = re.compile(r"(?:rd|dr|db|bd|gdc)? ?(\+?\d+)(?:[.,]0+)? ?(?:db|bd|gdc|(/.*))?")
_BEST_SHIELD = 4
PLACE_NAMES = {place.id: place.name for place in HUMANOID}


def places_in_name(name: str) -> tuple[str, ...]:
    """Guess the places that armor covers from its name: "Jacket (torso, arms)" or "Helmet".

    Empty if the name doesn't tell.
    """
    if listed := places_in(name.partition("(")[2].rstrip(")")):
        return listed
    return next((places for places, clue in _CLUE_PATTERNS.items() if clue.search(fold(name))), ())


def places_in(cell: str) -> tuple[str, ...]:
    """Return the places of the body that a cell lists."""
    return _place_ids(_split_places(cell))


def _split_places(cell: str) -> list[str]:
    words = (each.strip(" .") for each in _BETWEEN.split(fold(cell.replace("\n", ","))))
    return [re.sub("^(el|la|los|las|the) ", "", word) for word in words if word]


def _place_ids(words: list[str]) -> tuple[str, ...]:
    return tuple(dict.fromkeys(id for word in words for id in _PLACE_IDS.get(word, "").split()))


def _read_places(cell: str, facts: Facts) -> None:
    """Read the places that armor covers, as in "torso, arms" or "all except face"."""
    covered, *bare = map(_split_places, _EXCEPT.split(cell, maxsplit=1))
    places, known = _place_ids(covered), [word for word in covered if word in _PLACE_IDS]
    if bare:
        left_out = {*_place_ids(bare[0])} | ({"eye"} if "face" in _place_ids(bare[0]) else set())
        listed = PLACE_NAMES if "all" in places else places
        places = tuple(id for id in listed if id not in left_out)
    if not places or (bare and not _place_ids(bare[0])):
        raise Refusal("unknown_place", text=cell[:40])
    facts.entry["places"] = places
    if len(known) < len(covered):
        facts.read_in_part(cell, ", ".join(known))


def _first_figure_reader(name: str) -> Reader:
    """Return a reader of a whole number, which takes the 4 of "4/2" with a warning."""

    def read(cell: str, facts: Facts) -> None:
        found = require_match(_FIGURE, cell)
        figure = read_modifier(found[1])
        # Among armor, a shield has its bonus in the column of DR. A high figure is its own DR.
        is_borrowed = name != "dr" and field_of(facts.header) == "dr" and cell.lstrip("+").isdigit()
        if is_borrowed and figure > _BEST_SHIELD:
            raise Refusal("not_known", text=cell[:40])
        facts.entry[name] = Decimal(figure)
        if found[2]:
            facts.read_in_part(cell, found[1])

    return Reader(read, {name: None})


READERS = {"dr": _first_figure_reader("dr"), "places": Reader(_read_places, words=True)}
SHIELD_BONUS = _first_figure_reader("shield_bonus")
