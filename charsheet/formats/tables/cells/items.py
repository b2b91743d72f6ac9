"""A reader for each field that any item may have."""

import re
from decimal import Decimal

from charsheet.formats.effect_notation import read_use
from charsheet.formats.tables.cells import numbers
from charsheet.formats.tables.cells.facts import Facts, Reader
from charsheet.formats.tables.cells.numbers import NUMBER, require_match
from charsheet.formats.tables.grids import NumericCell
from charsheet.formats.tables.vocabulary.words import is_empty
from rules.core import limits
from rules.core.refusals import Refusal
from rules.core.text import fold
from rules.core.units import KILOGRAMS_IN
from rules.weapons.qualities import DIE_OF_QUALITY

_PRICE = re.compile(rf"(?P<sign>[$€£]|\w{{1,3}}\$)? ?(?P<amount>{NUMBER}) ?(?P<coin>[^\d]*)")
_COINS = {"gp": 100, "po": 100, "mo": 100, "sp": 10, "pp": 10, "mp": 10, "cp": 1, "pc": 1, "mc": 1}
_MULTIPLES = {"k": 1000, "mil": 1000}
_QUALITY = re.compile(r"(?:[a-z.]+ ?)??([1-5]|iv|v|i{1,3})(?:[.,]0+)?(?: ?\(1?d\d+\))?")
_ROMAN = {"i": 1, "ii": 2, "iii": 3, "iv": 4, "v": 5}


def _read_quality(cell: str, facts: Facts) -> None:
    found = _QUALITY.fullmatch(fold(cell))
    dice = {f"{n}d{sides}": q for q, sides in DIE_OF_QUALITY.items() for n in ("", "1")}
    quality = dice.get(fold(cell)) or (found and int(_ROMAN.get(found[1], found[1])))
    if not quality:
        raise Refusal("bad_quality", text=cell[:40])
    facts.entry["quality"] = quality


def _read_integrity(cell: str, facts: Facts) -> None:
    facts.entry["integrity"] = numbers.read_count(cell.split("/")[-1] if "/" in cell else cell)


def _read_weight(cell: str, facts: Facts) -> None:
    # In 6.1kg/0.8kg the second figure is a reload's, and in 4/0.5 lb the unit is for both.
    plain = numbers.expand_fractions(cell)
    first, paired, second = plain.partition("/")
    if paired and (facts.paired_weights or not numbers.leading_fraction(plain)):
        bare = re.fullmatch(NUMBER, first.strip())
        unit = re.sub(NUMBER, "", second).strip() if bare else ""
        cell = f"{first.strip()} {unit if len(unit) > 1 else ''}".strip()
    facts.entry["weight"] = facts.measure(cell[1:] if cell[:1] == "+" else cell, KILOGRAMS_IN)


def _read_price(cell: str, facts: Facts) -> None:
    # Of several prices, as in "- / 340 $", the first that is given counts.
    first, *others = [each.strip() for each in cell.split("/") if not is_empty(each)] or [cell]
    found = require_match(_PRICE, first.removeprefix("+"))
    figure, coin = found["amount"], found["coin"].strip(" .")
    if isinstance(cell, NumericCell):
        figure, coin = cell, fold(cell.unit).strip(" .")
    coin = coin or next((x for x in re.findall("[a-z]+", fold(facts.header)) if x in _COINS), "")
    # No price has three decimals, unless the other prices show that mark as theirs.
    mark = facts.price_mark or numbers.mark_if_thousands(figure) or facts.mark
    amount = numbers.read_number(figure, mark) * _MULTIPLES.get(coin, 1)
    price = numbers.checked_decimal(amount, limits.PRICE)
    facts.entry["price"] = price * Decimal(_COINS.get(coin, 100)) / 100
    if others or (coin not in (*_COINS, *_MULTIPLES) and coin not in "$€£"):
        facts.read_in_part(cell, facts.entry["price"])
    if _COINS.get(coin, 100) != 100:
        facts.warnings.append(Refusal("coins_converted"))


def _read_use(cell: str, facts: Facts) -> None:
    facts.entry["use"] = read_use(cell, facts.supplement.effects)


QUALITY = Reader(_read_quality, {"quality": None})
READERS = {
    "integrity": Reader(_read_integrity, {"integrity": None}),
    "weight": Reader(_read_weight, {"weight": None}),
    "price": Reader(_read_price, {"price": None}),
    "use": Reader(_read_use, {"use": None}, words=True),
}
