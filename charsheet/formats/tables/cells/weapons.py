"""A reader for each field of a weapon."""

import re

from charsheet.formats.tables.cells.damage import read_damage, read_damage_type
from charsheet.formats.tables.cells.facts import Facts, Reader
from charsheet.formats.tables.cells.items import QUALITY
from charsheet.formats.tables.cells.numbers import NUMBER, read_count, read_modifier, require_match
from charsheet.formats.tables.cells.properties import read_properties
from charsheet.formats.tables.cells.ranges import read_range
from charsheet.formats.tables.grids import NumericCell
from charsheet.formats.tables.vocabulary import words
from rules.core import limits
from rules.core.text import NO_TEXT, fold
from rules.core.units import METRES_IN
from rules.weapons.attacks import balance_of

_SHOTS = re.compile(
    rf"(?P<size>{NUMBER}|t)(?:\+\d)? ?(?:\((?:(?P<reload>\d+)i?|-)\))?(?: [a-z. ]+)?"
)


def _read_damage(cell: str, facts: Facts) -> None:
    damage = read_damage(cell, facts.language)
    facts.attack["damage"] = damage.notation
    if damage.type:
        facts.attack["damage_type"] = damage.type
    if not damage.complete:
        facts.read_in_part(cell, damage.notation)


def _read_damage_type(cell: str, facts: Facts) -> None:
    facts.attack["damage_type"] = read_damage_type(cell, facts.language)


def _read_material(cell: str, facts: Facts) -> None:
    known = facts.supplement.material(facts.text(cell))
    facts.entry["material"] = known.name if known else facts.text(cell)


def _read_length(cell: str, facts: Facts) -> None:
    spread = re.fullmatch(rf"{NUMBER} ?[-–] ?({NUMBER}\D*)", cell)
    longest = spread[1] if spread else cell
    facts.entry["length"] = facts.measure(longest, METRES_IN)
    if spread:
        facts.read_in_part(cell, longest)


def _read_max_range(cell: str, facts: Facts) -> None:
    if fold(cell) in words.MELEE or fold(cell) == "c":
        facts.modes.add("melee")
    else:
        read_range(cell, facts)


def _read_reach(cell: str, facts: Facts) -> None:
    facts.attack["reach"] = cell[: limits.NAME_LENGTH]


def _read_magazine(cell: str, facts: Facts) -> None:
    """Read shots such as "30+1(3)": the magazine's size, then the reload. "T" means thrown."""
    first, *others = re.split(r" ?/ ?| (?:o|or|ou) |, ", cell) if type(cell) is str else [cell]
    found = require_match(_SHOTS, first)
    if others:
        facts.read_in_part(cell, first)
    if found["size"] == "t":
        facts.add_property("thrown")
        return
    size = cell if isinstance(cell, NumericCell) else found["size"]
    facts.entry["magazine"] = read_count(size) or None
    if found["reload"]:
        facts.add_property("reload", read_modifier(found["reload"]))


def _read_ammunition(cell: str, facts: Facts) -> None:
    facts.entry["ammunition"] = facts.ammunition.get(fold(cell), facts.text(cell))


def _read_accuracy(cell: str, facts: Facts) -> None:
    found = require_match(r"([+-]?\d+)(\+\d+)?", cell)
    facts.attack["accuracy"] = read_modifier(found[1])
    if found[2]:
        facts.read_in_part(cell, found[1])


def _property_reader(id: str, pattern: str, above: int) -> Reader:
    """Return a reader of a number as the property `id`, if it is more than `above`."""

    def read(cell: str, facts: Facts) -> None:
        figures = (require_match(pattern, each.strip())[1] for each in cell.split("/"))
        number = max(map(read_modifier, figures))
        if "/" in cell:
            facts.read_in_part(cell, number)
        if number > above:
            facts.add_property(id, number)

    return Reader(read)


def _read_parry(cell: str, facts: Facts) -> None:
    found = require_match(r"([+-]?\d+) ?([ufde]{0,2})", cell)
    facts.attack["parry"] = read_modifier(found[1])
    # In Spanish: D for desequilibrada, and E for esgrima.
    facts.attack["balance"] = balance_of(found[2].replace("d", "u").replace("e", "f"))


def _read_minimum_st(cell: str, facts: Facts) -> None:
    facts.attack["minimum_st"] = read_modifier(require_match(r"(\d+) ?[bmr]?", cell)[1])


def _read_skill(cell: str, facts: Facts) -> None:
    facts.skill = cell[: limits.NAME_LENGTH]


def _read_hands(cell: str, facts: Facts) -> None:
    if re.fullmatch(r"1 ?(/|-|o|or) ?2|versatile?", fold(cell)):
        facts.entry["hands"] = 1
        facts.add_property("versatile")
    else:
        facts.entry["hands"] = words.HANDS.get(fold(cell)) or int(require_match("[012]", cell)[0])


def _read_mode(cell: str, facts: Facts) -> None:
    if words.is_mode(cell):
        facts.modes.add("melee" if fold(cell) in words.MELEE else "ranged")


# In the order of reading: a later field may lean on an earlier one.
READERS = {
    "damage": Reader(_read_damage, attack={"damage": ""}),
    "damage_type": Reader(_read_damage_type, attack={"damage_type": NO_TEXT}, words=True),
    "quality": QUALITY,
    "material": Reader(_read_material, {"material": NO_TEXT}, words=True),
    "length": Reader(_read_length, {"length": None}),
    "max_range": Reader(_read_max_range, attack={"max_range": None}),
    "reach": Reader(_read_reach, attack={"reach": ""}, words=True),
    "magazine": Reader(_read_magazine, {"magazine": None}),
    "ammunition": Reader(_read_ammunition, {"ammunition": NO_TEXT}, words=True),
    "reload": _property_reader("reload", r"(\d+)", 0),
    "accuracy": Reader(_read_accuracy, attack={"accuracy": None}),
    "rate_of_fire": _property_reader("burst", r"(\d+)(?: ?[x×] ?\d+)?[!#]?", 1),
    "piercing": _property_reader("piercing", r"[+-]?(\d+)", 0),
    "parry": Reader(_read_parry, attack={"parry": None}),
    "minimum_st": Reader(_read_minimum_st, attack={"minimum_st": None}),
    "skill": Reader(_read_skill, words=True),
    "hands": Reader(_read_hands),
    "mode": Reader(_read_mode, words=True),
    "properties": Reader(read_properties, words=True),
}
