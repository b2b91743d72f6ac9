"""A skill's attribute, difficulty and defaults: DX/A, Percepción, IQ-5 or Knife-3."""

import re

from charsheet.formats.tables.cells.facts import Facts, Reader
from charsheet.formats.tables.cells.numbers import read_modifier
from charsheet.formats.tables.vocabulary.words import index_words
from rules.attributes import STANDARD_ATTRIBUTES
from rules.attributes.defaults import Default
from rules.core import limits
from rules.core.refusals import Refusal
from rules.core.text import NO_TEXT, Text, fold
from rules.skills import Difficulty

_OTHER_NAMES = {
    "st": "str, fu, for, forca",
    "dx": "dex, agility, agilidad, agi",
    "iq": "int, ci",
    "ht": "con, constitution, constitucion, vitalidade, saude",
    "will": "vontade, willpower",
    "per": "percepcao",
}
_ATTRIBUTES = {
    **index_words(_OTHER_NAMES, endings=("",)),
    **{
        spelling: each.id
        for each in STANDARD_ATTRIBUTES
        for spelling in (each.id, *each.name.spellings, *each.full_name.spellings)
        if spelling
    },
}
DIFFICULTY_WORDS: dict[Difficulty, Text] = {
    "E": Text("Easy, e", "Fácil, f"),
    "A": Text("Average, a, avg, medium", "Normal, n, m, media, medio, promedio"),
    "H": Text("Hard, h", "Difícil, d"),
    "VH": Text("Very Hard, vh", "Muy Difícil, md, muito dificil"),
    "W": Text("Wildcard, w", "Comodín"),
}
_LEVELS = {key: fold(f"{x.en}, {x.es}") for key, x in DIFFICULTY_WORDS.items()}
_DIFFICULTIES = index_words(_LEVELS, endings=("",))
REQUIRED = ("si", "yes", "sim", "true", "required", "obligatoria", "requerida")
_BETWEEN = re.compile(r"(?:[,;\n]| (?:or|o|ou) )(?![^()]*\))")
_DEFAULT = re.compile(r"(?P<name>.+?)(?: ?(?P<modifier>[+\-−–] ?\d{1,3}))?")


def attribute_in(cell: str) -> str:
    """Return the id of the attribute in a cell such as "DX/A", or ""."""
    return next((_ATTRIBUTES[each] for each in _split_basis(cell) if each in _ATTRIBUTES), "")


def difficulty_in(cell: str) -> Difficulty | None:
    return next((_DIFFICULTIES[each] for each in _split_basis(cell) if each in _DIFFICULTIES), None)


def split_specialization(written: str) -> tuple[Text, Text]:
    """Split "Guns (Pistol)" into a name and a specialization, which may be empty."""
    name, _, special = written.partition("(") if written.endswith(")") else (written, "", "")
    return (Text(name.strip()), Text(special[:-1].strip())) if name else (Text(written), NO_TEXT)


def _split_basis(cell: str) -> list[str]:
    """Split a cell such as "DX/A" into folded parts. Empty if it has more than four."""
    halves = [each.strip(" .") for each in re.split("[/(),]", fold(cell[:80]).replace("-", " "))]
    return halves if len(halves) <= 4 else []


def _basis_reader(field: str) -> Reader:
    """Return a reader for the attribute or difficulty column. Either may hold both, as in DX/A."""

    def read(cell: str, facts: Facts) -> None:
        found = {"attribute": attribute_in(cell), "difficulty": difficulty_in(cell)}
        facts.entry |= {name: value for name, value in found.items() if value}
        if not found[field]:
            raise Refusal("not_known", text=cell[:40])

    return Reader(read, words=True)


def _read_defaults(cell: str, facts: Facts) -> None:
    pieces = (re.sub(r"^(?:or|o|ou) ", "", each.strip(" .")) for each in _BETWEEN.split(cell))
    facts.entry["defaults"] = tuple(map(_parse_default, filter(None, pieces)))[: limits.LIST_LENGTH]


def _parse_default(written: str) -> Default:
    # A lone modifier is to the skill's own attribute.
    if re.fullmatch(r"[\-−–] ?\d{1,3}", written):
        return Default(modifier=read_modifier(written))
    found = _DEFAULT.fullmatch(written)
    if not found or len(written) > limits.NAME_LENGTH:
        raise Refusal("not_known", text=written[:40])
    modifier = read_modifier(found["modifier"] or "0")
    if attribute := _ATTRIBUTES.get(fold(found["name"])):
        return Default(attribute, modifier)
    # Words with no modifier, such as "see text", are seldom a skill's name.
    if not found["modifier"] and not found["name"][0].isupper():
        raise Refusal("not_known", text=written[:40])
    name, special = split_specialization(found["name"])
    return Default(skill=name, specialization=special or None, modifier=modifier)


def _read_specialization(cell: str, facts: Facts) -> None:
    if fold(cell) in REQUIRED:
        facts.entry["needs_specialization"] = True
    else:
        facts.entry["specialization"] = facts.text(cell)


READERS = {
    "attribute": _basis_reader("attribute"),
    "difficulty": _basis_reader("difficulty"),
    "defaults": Reader(_read_defaults, {"defaults": ()}, words=True),
    "specialization": Reader(_read_specialization, {"specialization": NO_TEXT}, words=True),
}
