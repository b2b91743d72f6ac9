"""The words by which a cell, a tab or a heading names a kind of entry."""

import re
from functools import lru_cache

from charsheet.formats.tables.vocabulary.words import any_word, index_words
from rules.core.text import fold

_LONGEST = 8
QUIRKS = "peculiaridad, peculiaridade, quirk, mania"
DRAWBACKS = (
    "desventaja, disadvantage, desvantagem, desvantagens, defectos, hindrance, flaw, drawback, "
    + QUIRKS
)
# The words for each kind, in the singular.
_WORDS = {
    "weapon": "arma, weapon, firearm, armamento",
    "armor": "armadura, armor, armour, casco, helmet, proteccion, protecao",
    "shield": "escudo, shield",
    "ammunition": "municion, ammunition, ammo, municao, municoes",
    "gear": "equipo, equipment, gear, objeto, item, itens, articulo, herramienta, tool, "
    "equipamiento, equipamento, ferramenta, supplies, suministro, misc, miscellaneous, varios",
    "skill": "habilidad, habilidade, skill, pericia",
    "technique": "tecnica, technique",
    "spell": "hechizo, conjuro, spell, feitico, magia, grimorio, grimoire",
    "trait": f"rasgo, trait, ventaja, advantage, perk, edge, feat, dote, vantagem, vantagens, "
    f"{DRAWBACKS}",
    "modifier": "modificador, modifier, enhancement, limitation",
    "effect": "efecto, efeito, effect, condition, condicion",
    "template": "plantilla, template",
    "material": "material, materiais, calibre, caliber, tecnologia, technology, technologies",
    "property": "propiedad, propriedade, property, properties",
    "translation": "traduccion, translation, glosario, glossary",
}
_KINDS = index_words(_WORDS)
# "Weapon accessories" are gear, whatever they go with.
_ACCESSORIES = any_word(
    "accesorio, acessorio, accessory, accessories, attachment, complemento, mejora, upgrade, mod"
)
SHIELD = any_word("escudo, shield, broquel, rodela, buckler, paves, pavise, adarga, targe")
AMMUNITION = any_word(
    "arrow, bolt, quarrel, bullet, needle, dart, round, shell, cartridge, shot, cell, pellet, "
    "slug, ammo, ammunition, flecha, virote, saeta, bala, aguja, dardo, cartucho, perdigon, carga, "
    r"municion, gauge, calibre, \d+ ?mm, \d[.,]\d\d, acp, magnum, stones, piedras, balls"
)
_MASS_NOUNS = ("armor", "armour", "gear", "equipment", "equipo", "ammunition", "ammo", "municion")


@lru_cache(maxsize=1024)
def kind_in(text: str) -> str:
    """Return the kind of entry that a text names, or "" if it names none or several."""
    # In "Ammunition for weapons", the first words count.
    head = re.split(" (?:para|for) ", fold(text[:200]))[0]
    words = re.findall("[a-z]+", head)
    kinds = {"gear"} if _ACCESSORIES.search(head) else {_KINDS[x] for x in words if x in _KINDS}
    kinds -= {"shield"} if "armor" in kinds else set()
    return kinds.pop() if len(kinds) == 1 and len(words) <= _LONGEST else ""


def is_section(name: str) -> bool:
    """Return whether a name heads a section: "Shields" and "Light armor" do, but not "Shield"."""
    words = fold(name).split()
    return len(words) < 4 and any(x in _MASS_NOUNS or (kind_in(x) and x[-1] == "s") for x in words)


def names_only(text: str, wanted: str) -> bool:
    """Return whether a text names kinds of entry, all of them by words among `wanted`."""
    named = [word for word in re.findall("[a-z]+", fold(text[:200])) if word in _KINDS]
    return bool(named) and all(word.startswith(tuple(wanted.split(", "))) for word in named)
