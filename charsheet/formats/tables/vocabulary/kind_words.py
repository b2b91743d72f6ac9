"""The words by which a cell, a tab or a heading names a kind of entry."""

import re
from functools import lru_cache

from rules.core.text import fold

_LONGEST = 8
_DRAWBACKS = (
    "desventaja, disadvantage, desvantagem, desvantagens, defectos, hindrance, flaw, drawback"
)
_QUIRKS = "peculiaridad, peculiaridade, quirk, mania"
# The words for each kind, in the singular.
_WORDS = {
    "weapon": "arma, weapon, firearm, armamento",
    "armor": "armadura, armor, armour, casco, helmet",
    "shield": "escudo, shield",
    "ammunition": "municion, ammunition, ammo, municao, municoes",
    "gear": "equipo, equipment, gear, objeto, item, itens, articulo, herramienta, tool, "
    "equipamiento, equipamento, ferramenta, supplies, suministro, misc, miscellaneous, varios",
    "skill": "habilidad, habilidade, skill, pericia",
    "technique": "tecnica, technique",
    "spell": "hechizo, conjuro, spell, feitico, magia, grimorio, grimoire",
    "trait": f"rasgo, trait, ventaja, advantage, perk, edge, feat, dote, vantagem, vantagens, "
    f"{_DRAWBACKS}, {_QUIRKS}",
    "modifier": "modificador, modifier, enhancement, limitation",
    "template": "plantilla, template",
    "material": "material, materiais, calibre, caliber, tecnologia, technology, technologies",
    "property": "propiedad, propriedade, property, properties",
    "translation": "traduccion, translation, glosario, glossary",
}
_KINDS = {
    word + plural: kind
    for kind, words in _WORDS.items()
    for word in words.split(", ")
    for plural in ("", "s", "es")
}


@lru_cache(maxsize=1024)
def kind_in(text: str) -> str:
    """Return the kind of entry that a text names, or "" if it names none or several."""
    words = re.findall("[a-z]+", fold(text[:200]))
    kinds = {_KINDS[word] for word in words if word in _KINDS} if len(words) <= _LONGEST else set()
    if kinds == {"armor", "shield"}:
        return "armor"
    if len(kinds) == 1:
        return kinds.pop()
    return ""


def is_drawback(text: str) -> bool:
    """Return whether a heading names only disadvantages or quirks."""
    return _names_only(text, f"{_DRAWBACKS}, {_QUIRKS}")


def is_quirk(text: str) -> bool:
    return _names_only(text, _QUIRKS)


def _names_only(text: str, wanted: str) -> bool:
    """Return whether a text names kinds of entry, all of them by words among `wanted`."""
    named = [word for word in re.findall("[a-z]+", fold(text[:200])) if word in _KINDS]
    return bool(named) and all(word.startswith(tuple(wanted.split(", "))) for word in named)
