"""What an imported bow or gun fires, where it names no ammunition.

A weapon and an item fit if they share a kind: a tag, an arrow or the like, or a calibre.
"""

import re

from rules.gear import Item

_FIRES, _IS = "usesammotype:", "ammotype:"
_FIRED_WITH_SKILL = {"bow": "arrow", "crossbow": "bolt", "sling": "sling", "blowpipe": "dart"}
_NOUNS = "arrow|bolt|dart|stone|pellet|bullet|ball|round|cartridge|shell|ammo|ammunition"
# As in "Flaming Arrow", "Arrow, Bodkin" or "Ammo (.45)", but not "Bolt cutter".
_ROUNDS = re.compile(rf"\b({_NOUNS})s? ?($|[,(])")
_CALIBRE = re.compile(r"(?<![\w.])(\.\d\d+|[\d.]+(?:x\d+)?mm|\d+g(?:a|auge)?\b)")


def kinds_fired(weapon: Item) -> set[str]:
    """Return the kinds of ammunition that an imported weapon takes."""
    attacks = [each for each in weapon.attacks if each.id and each.ranged]
    if not attacks:
        return set()
    if tagged := _tagged(weapon, _FIRES):
        return tagged
    if calibres := _calibres(weapon):
        # A 9x19mm pistol takes what is sold as 9mm.
        return calibres | {re.sub(r"x\d+", "", each) for each in calibres}
    skills = {each.skill.read("en").lower() for each in attacks}
    guns = {skill.removeprefix("guns (").removesuffix(")") for skill in skills if "(" in skill}
    return guns | {_FIRED_WITH_SKILL[skill] for skill in skills & _FIRED_WITH_SKILL.keys()}


def kinds_of(item: Item) -> set[str]:
    """Return the kinds of ammunition that an item is. For most items there are none."""
    if item.container or item.shoots:
        return set()
    if tagged := _tagged(item, _IS):
        return tagged
    name = item.name.read("en").lower()
    if item.kind != "ammunition" and not _ROUNDS.search(name):
        return set()
    return _calibres(item) or {word.removesuffix("s") for word in re.findall(r"\w+", name)}


def _tagged(item: Item, prefix: str) -> set[str]:
    tags = (tag.lower() for tag in item.tags)
    return {tag.removeprefix(prefix).strip() for tag in tags if tag.startswith(prefix)}


def _calibres(item: Item) -> set[str]:
    name = item.name.read("en").lower().replace("×", "x")
    return set(_CALIBRE.findall(re.sub(r"(?<=\d) (?=mm|ga)", "", name)))
