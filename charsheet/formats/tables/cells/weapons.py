"""A reader for each field. Each adds to a row's facts, or raises a Refusal."""

import re
from collections.abc import Callable
from decimal import Decimal
from typing import Any, NamedTuple

from charsheet.formats.tables import words
from charsheet.formats.tables.cells.damage import read_damage, read_damage_type
from charsheet.formats.tables.cells.facts import Facts
from charsheet.formats.tables.cells.numbers import (
    NUMBER,
    bounded,
    leading_fraction,
    read_count,
    read_measure,
    read_number,
    spelled_out,
)
from charsheet.formats.tables.cells.properties import read_properties
from charsheet.formats.tables.cells.ranges import read_range
from charsheet.formats.tables.rows import Exact
from rules import limits
from rules.refusals import Refusal
from rules.text import NO_TEXT, Text, fold
from rules.units import KILOGRAMS_IN, METRES_IN
from rules.weapons.qualities import DIE_OF_QUALITY

_SHOTS = re.compile(
    rf"(?P<size>{NUMBER}|t)(?:\+\d)? ?(?:\((?:(?P<reload>\d+)i?|-)\))?(?: [a-z. ]+)?"
)
_PRICE = re.compile(rf"(?P<sign>[$€£]|\w{{1,3}}\$)? ?(?P<amount>{NUMBER}) ?(?P<coin>[^\d]*)")
_COINS = {"gp": 100, "po": 100, "mo": 100, "sp": 10, "pp": 10, "mp": 10, "cp": 1, "pc": 1, "mc": 1}
_MULTIPLES = {"k": 1000, "mil": 1000}
_ROMAN = {"i": 1, "ii": 2, "iii": 3, "iv": 4, "v": 5}


def _match(pattern: str | re.Pattern[str], cell: str) -> re.Match[str]:
    found = re.fullmatch(pattern, fold(cell).replace("−", "-").replace("–", "-"))
    if not found:
        raise Refusal("not_a_number", text=cell[:40])
    return found


def _small(digits: str) -> int:
    number = read_count(digits.lstrip("+-"))
    if number > limits.LEVEL:
        raise Refusal("number_too_large", limit=limits.LEVEL)
    return -number if digits.startswith("-") else number


def _damage(cell: str, facts: Facts) -> None:
    damage = read_damage(cell)
    facts.attack["damage"] = damage.notation
    if damage.type:
        facts.attack["damage_type"] = damage.type
    if not damage.complete:
        facts.warnings.append(Refusal("read_in_part", text=cell[:40], reading=damage.notation))


def _damage_type(cell: str, facts: Facts) -> None:
    facts.attack["damage_type"] = read_damage_type(cell)


def _quality(cell: str, facts: Facts) -> None:
    found = re.fullmatch(
        r"(?:[a-z.]+ ?)??([1-5]|iv|v|i{1,3})(?:[.,]0+)?(?: ?\(1?d\d+\))?", fold(cell)
    )
    dice = {f"{n}d{sides}": q for q, sides in DIE_OF_QUALITY.items() for n in ("", "1")}
    quality = dice.get(fold(cell)) or (found and int(_ROMAN.get(found[1], found[1])))
    if not quality:
        raise Refusal("bad_quality", text=cell[:40])
    facts.item["quality"] = quality


def _material(cell: str, facts: Facts) -> None:
    facts.item["material"] = Text(cell[: limits.NAME_LENGTH])


def _integrity(cell: str, facts: Facts) -> None:
    facts.item["integrity"] = read_count(cell if isinstance(cell, Exact) else cell.split("/")[-1])


def _length(cell: str, facts: Facts) -> None:
    spread = re.fullmatch(rf"{NUMBER} ?[-–] ?({NUMBER}\D*)", cell)
    longest = spread[1] if spread else cell
    facts.item["length"] = read_measure(longest, facts.mark, METRES_IN, facts.unit)
    if spread:
        facts.warnings.append(Refusal("read_in_part", text=cell[:40], reading=longest))


def _weight(cell: str, facts: Facts) -> None:
    # In 6.1kg/0.8kg the second figure is a reload's, and in 4/0.5 lb the unit is for both.
    first, paired, second = spelled_out(cell).partition("/")
    if paired and (facts.paired_weights or not leading_fraction(spelled_out(cell))):
        bare = re.fullmatch(NUMBER, first.strip())
        unit = re.sub(NUMBER, "", second).strip() if bare else ""
        cell = f"{first.strip()} {unit if len(unit) > 1 else ''}".strip()
    facts.item["weight"] = read_measure(cell, facts.mark, KILOGRAMS_IN, facts.unit)


def _max_range(cell: str, facts: Facts) -> None:
    if fold(cell) in words.MELEE or fold(cell) == "c":
        facts.modes.add("melee")
    else:
        read_range(cell, facts)


def _reach(cell: str, facts: Facts) -> None:
    facts.attack["reach"] = cell[: limits.NAME_LENGTH]


def _magazine(cell: str, facts: Facts) -> None:
    found = _match(_SHOTS, cell)
    if found["size"] == "t":
        facts.add_property("thrown")
        return
    facts.item["magazine"] = read_count(cell if isinstance(cell, Exact) else found["size"]) or None
    if found["reload"]:
        facts.add_property("reload", _small(found["reload"]))


def _ammunition(cell: str, facts: Facts) -> None:
    name = Text(cell[: limits.NAME_LENGTH])
    rounds = (item for item in facts.supplement.items if item.kind == "ammunition")
    facts.item["ammunition"] = next((each.name for each in rounds if each.name.means(name)), name)


def _accuracy(cell: str, facts: Facts) -> None:
    found = _match(r"([+-]?\d+)(\+\d+)?", cell)
    facts.attack["accuracy"] = _small(found[1])
    if found[2]:
        facts.warnings.append(Refusal("read_in_part", text=cell[:40], reading=found[1]))


def _numbered(id: str, pattern: str, above: int) -> Callable[[str, Facts], None]:
    def read(cell: str, facts: Facts) -> None:
        number = max(_small(_match(pattern, each.strip())[1]) for each in cell.split("/"))
        if "/" in cell:
            facts.warnings.append(Refusal("read_in_part", text=cell[:40], reading=number))
        if number > above:
            facts.add_property(id, number)

    return read


def _parry(cell: str, facts: Facts) -> None:
    found = _match(r"([+-]?\d+) ?([ufde])?", cell)
    balances = {"u": "unbalanced", "d": "unbalanced", "f": "fencing", "e": "fencing"}
    facts.attack |= {"parry": _small(found[1]), "balance": balances.get(found[2], "balanced")}


def _minimum_st(cell: str, facts: Facts) -> None:
    facts.attack["minimum_st"] = _small(_match(r"(\d+) ?[bmr]?", cell)[1])


def _skill(cell: str, facts: Facts) -> None:
    facts.skill = cell[: limits.NAME_LENGTH]


def _hands(cell: str, facts: Facts) -> None:
    if re.fullmatch(r"1 ?(/|-|o|or) ?2|versatile?", fold(cell)):
        facts.item["hands"] = 1
        facts.add_property("versatile")
    elif fold(cell) in words.TWO_HANDS or fold(cell) in words.ONE_HAND:
        facts.item["hands"] = 1 + (fold(cell) in words.TWO_HANDS)
    else:
        facts.item["hands"] = int(_match("[012]", cell)[0])


def _price(cell: str, facts: Facts) -> None:
    found = _match(_PRICE, cell.partition("/")[0])
    amount = read_number(cell if isinstance(cell, Exact) else found["amount"], facts.mark)
    coin = found["coin"].strip(" .")
    amount *= _MULTIPLES.get(coin, 1)
    if coin and coin not in _COINS and coin not in _MULTIPLES and coin not in "$€£":
        facts.warnings.append(Refusal("read_in_part", text=cell[:40], reading=found["amount"]))
    facts.item["price"] = bounded(amount, limits.PRICE) * Decimal(_COINS.get(coin, 100)) / 100
    if _COINS.get(coin, 100) != 100:
        facts.warnings.append(Refusal("coins_converted"))


def _mode(cell: str, facts: Facts) -> None:
    if words.is_mode(cell):
        facts.modes.add("melee" if fold(cell) in words.MELEE else "ranged")


class Reader(NamedTuple):
    read: Callable[[str, Facts], None]
    # What an empty cell sets.
    item: dict[str, Any] | None = None
    attack: dict[str, Any] | None = None
    # Whether the row is still good when the cell can't be read.
    minor: bool = False


# In the order of reading: a later field may lean on an earlier one.
READERS = {
    "damage": Reader(_damage, attack={"damage": ""}),
    "damage_type": Reader(_damage_type),
    "quality": Reader(_quality, {"quality": None}),
    "material": Reader(_material, {"material": NO_TEXT}),
    "integrity": Reader(_integrity, {"integrity": None}),
    "length": Reader(_length, {"length": None}),
    "max_range": Reader(_max_range, attack={"max_range": None}),
    "reach": Reader(_reach, attack={"reach": ""}),
    "weight": Reader(_weight, {"weight": None}),
    "magazine": Reader(_magazine, {"magazine": None}),
    "ammunition": Reader(_ammunition, {"ammunition": NO_TEXT}),
    "reload": Reader(_numbered("reload", r"(\d+)", 0), minor=True),
    "accuracy": Reader(_accuracy, attack={"accuracy": None}, minor=True),
    "rate_of_fire": Reader(_numbered("burst", r"(\d+)(?: ?[x×] ?\d+)?[!#]?", 1), minor=True),
    "piercing": Reader(_numbered("piercing", r"[+-]?(\d+)", 0), minor=True),
    "parry": Reader(_parry, attack={"parry": None}, minor=True),
    "minimum_st": Reader(_minimum_st, attack={"minimum_st": None}, minor=True),
    "skill": Reader(_skill),
    "hands": Reader(_hands, minor=True),
    "price": Reader(_price, {"price": None}, minor=True),
    "mode": Reader(_mode),
    "properties": Reader(read_properties),
}
