"""Synonyms for searching: what people type, where a catalogue says it another way.

All are without accents. The meanings are in English, so that they find GCS's entries too.
"""

import re
from collections.abc import Iterator, Mapping

import snowballstemmer

# The fewest letters for a stem, or for a partly typed word to be looked up.
SHORTEST = 4

_CATEGORIES = {
    "advantage advantages ventaja ventajas": "advantages",
    "disadvantage disadvantages desventaja desventajas flaws defecto defectos": "disadvantages",
    "quirks peculiaridad peculiaridades manias": "quirks",
    "skills habilidad habilidades": "skills",
    "techniques tecnicas": "techniques",
    "spells magic magia hechizos conjuros": "spells",
    "weapons arma armas": "weapon",
    "armor armour armadura armaduras blindaje proteccion": "armor",
    "shields escudos": "shield",
    "ammo ammunition municion municiones": "ammunition",
    "gear equipment equipo": "gear",
}

_MEANINGS = {
    "trepar escalar escalada": "climbing",
    "nadar bucear": "swimming",
    "curar curacion sanar medicina medico heal healing cure medicine doctor": (
        "healing, first aid, physician, surgery, medical, healer"
    ),
    "magia mago hechiceria brujeria magic wizard sorcery": "thaumatology, magery, magical, occult",
    "esconderse ocultarse acechar sneak hide": "stealth, camouflage, shadowing",
    "robar hurtar ladron steal thief": "pickpocket, filch, lockpick, sleight",
    "mentir enganar lying bluff": "fast-talk, acting, disguise",
    "convencer persuadir negociar hablar persuade negotiate talk": (
        "diplomacy, fast-talk, merchant, leadership, public speaking"
    ),
    "asustar amenazar scare threaten": "intimidation",
    "pelear luchar pegar punetazo fight punch unarmed": "brawling, wrestling, boxing, karate",
    "disparar tirar shoot": "guns, bow, crossbow, beam weapons, sling",
    "arqueria arquero archery archer": "bow",
    "esgrima espadachin fencing sword": "broadsword, shortsword, two-handed sword, rapier",
    # English joins these words, and a search looks only at the start of one.
    "sword swords": "longsword, greatsword, smallsword, backsword, monosword",
    "bow bows": "crossbow, longbow, shortbow",
    "axe axes": "battleaxe, greataxe, handaxe, pickaxe, poleaxe",
    "hammer hammers": "warhammer, sledgehammer",
    "staff": "quarterstaff",
    "montar cabalgar caballo jinete horse": "riding",
    "correr": "running",
    "saltar": "jumping, acrobatics",
    "caminar andar walk": "hiking",
    "cazar caza huellas hunt": "tracking, survival, traps",
    "mirar vigilar percepcion notice spot perception": "observation, search, acute",
    "orientarse mapas maps": "navigation, absolute direction, geography",
    "reparar arreglar repair": "mechanic, armory, armoury, engineer, electronics",
    "hackear piratear informatica ordenador computadora": "computer, hacking",
    "pilotar volar nave avion": "piloting",
    "coche manejar drive": "driving",
    "barco barca remar sail": "boating, seamanship",
    "cocinar": "cooking",
    "cantar tocar musica": "singing, musical",
    "comprar vender regatear comerciar haggle trade": "merchant",
    "beber alcohol drink": "carousing, alcohol",
    "miedo fear afraid": "phobia, cowardice, fearlessness",
    "dinero rico pobre money rich poor": "wealth, status, greed, debt",
    "guapo guapa belleza handsome beautiful": "attractive, appearance",
    "comida food": "ration",
    "luz light": "torch, lantern, flashlight",
    "bolsa bag": "backpack, rucksack, pouch, cargo pack",
    "casco helmet": "helm, iron cap",
    "pistola gun guns": "pistol, revolver, shotgun, handgun",
    "fusil": "rifle, carbine",
    "bullet bullets bala": "rounds, shells, slugs",
}


def categories(word: str) -> list[str]:
    """Return the entry categories that a search word names, such as "spells" for "magia"."""
    return list(_look_up(_CATEGORIES, word))


def prefixes(word: str) -> list[str]:
    """Return other prefixes to search for: a word's synonyms and stems, and "9 mm" for "9mm"."""
    meant = (each for listed in _look_up(_MEANINGS, word) for each in listed.split(", "))
    stems = (snowballstemmer.stemmer(each).stemWord(word) for each in ("english", "spanish"))
    spaced = re.sub(r"(?<=\d)(?=[a-z])", " ", word)
    found = {*meant, *(stem for stem in stems if len(stem) >= SHORTEST), spaced}
    return sorted(found - {word})


def _look_up(table: Mapping[str, str], word: str) -> Iterator[str]:
    """Return the meanings of a whole word, or failing that, of the words that start with it.

    So "arma" is not taken for the start of "armadura".
    """
    whole = [meaning for words, meaning in table.items() if word in words.split()]
    if whole or len(word) < SHORTEST:
        return iter(whole)
    return (meaning for words, meaning in table.items() if f" {word}" in f" {words}")
