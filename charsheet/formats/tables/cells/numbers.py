"""Numbers and measures in cells, and what a comma or a point in them means."""

import re
import unicodedata
from collections.abc import Iterable, Iterator, Mapping
from decimal import Decimal
from fractions import Fraction
from functools import lru_cache
from typing import Literal

from charsheet.formats.tables.grids import NumericCell
from charsheet.formats.tables.vocabulary.headers import UNITS
from rules.core import limits
from rules.core.figures import plain_number
from rules.core.refusals import Refusal
from rules.core.text import fold

Mark = Literal[",", "."]

NUMBER = r"(?:\d{1,3}(?:[ '’]\d{3}(?!\d))+(?:[.,]\d+)?|\d+(?:[.,]\d+)*|[.,]\d+)"
_NUMBER = re.compile(NUMBER, re.ASCII)
_AMBIGUOUS = re.compile(r"[1-9]\d{0,2}[.,]\d{3}")
_FRACTION = re.compile(r"(?:(\d{1,6}) )?([1-9])/(2|3|4|5|8|10|16)(?![\d.,/])", re.ASCII)
_MEASURE = re.compile(rf"({NUMBER})\+? ?([^\d\s.]*)\.?", re.ASCII)
_FEET_AND_INCHES = re.compile(r"(\d{1,3}) ?(?:['’′]|ft) ?(\d{1,2}) ?(?:[\"”″]|''|′′|in)?", re.ASCII)
_PLACES = 10**6


def decimal_mark(cells: Iterable[str], counts: Iterable[str]) -> Mark | None:
    """Return the decimal mark that a file's figures show, or None unless they agree on one.

    `counts` are cells that can't hold decimals.
    """
    marks = {*map(_mark_shown_by, _numbers_in(cells)), *map(mark_if_thousands, _numbers_in(counts))}
    marks.discard(None)
    return marks.pop() if len(marks) == 1 else None


def mark_if_thousands(text: str) -> Mark | None:
    """Return the decimal mark that makes thousands of an ambiguous figure: "." for 2,400."""
    return _other_mark(text[-4]) if _AMBIGUOUS.fullmatch(text) else None


def _numbers_in(cells: Iterable[str]) -> Iterator[str]:
    typed = {cell for cell in cells if not cell.isdigit() and not isinstance(cell, NumericCell)}
    return (number for cell in typed for number in _NUMBER.findall(cell))


def _other_mark(mark: str) -> Mark:
    return "." if mark == "," else ","


def _mark_shown_by(number: str) -> Mark | None:
    """Return the decimal mark that a number proves, or None if it has none or is ambiguous."""
    marks = re.findall("[.,]", number)
    if not marks or _AMBIGUOUS.fullmatch(number):
        return None
    if len(marks) > 1 and len(set(marks)) == 1:
        return _other_mark(marks[0])
    return "," if marks[-1] == "," else "."


@lru_cache(maxsize=1024, typed=True)
def read_number(text: str, mark: Mark | None) -> Fraction:
    """Parse an unsigned number. The decimal `mark` settles one such as 2,400, or it is refused."""
    if len(text) > 30 or not _NUMBER.fullmatch(text):
        raise Refusal("not_a_number", text=text[:40])
    if text.isdigit():
        return Fraction(int(text))
    if isinstance(text, NumericCell):
        return Fraction(text)
    if _AMBIGUOUS.fullmatch(text) and mark is None:
        raise Refusal("ambiguous_number", text=text)
    point = _mark_shown_by(text) or mark or "."
    whole, _, decimals = text.partition(point)
    if not re.fullmatch(r"\d*|\d{1,3}(\D\d{3})+", whole) or not (decimals or "0").isdigit():
        raise Refusal("not_a_number", text=text)
    return Fraction(re.sub(r"\D", "", whole) + f".{decimals or 0}")


@lru_cache(maxsize=1024, typed=True)
def read_count(text: str, most: int = limits.MEASURE) -> int:
    """Parse a whole number, in which a separator can only stand for thousands."""
    number = read_number(text, mark_if_thousands(text))
    if number.denominator != 1:
        raise Refusal("not_whole", text=text)
    return int(checked_decimal(number, most))


def read_measure(
    text: str, mark: Mark | None, units: Mapping[str, Fraction], usual: str | None
) -> Decimal:
    """Parse a weight or a length into kilograms or metres, whichever `units` converts to.

    `usual` is the unit of a figure that gives none.
    """
    plain = text if isinstance(text, NumericCell) else expand_fractions(text)
    if "ft" in units and (both := _FEET_AND_INCHES.fullmatch(plain)):
        return checked_decimal(int(both[1]) * units["ft"] + int(both[2]) * units["in"])
    if fraction := leading_fraction(plain):
        amount = int(fraction[1] or 0) + Fraction(int(fraction[2]), int(fraction[3]))
        unit = plain[fraction.end() :].strip(" .")
    elif found := _MEASURE.fullmatch(plain):
        amount = read_number(text if isinstance(text, NumericCell) else found[1], mark)
        unit = found[2]
    else:
        raise Refusal("not_a_number", text=plain[:40])
    unit = unit or usual or next(iter(units))
    if UNITS.get(fold(unit)) not in units:
        raise Refusal("unknown_unit", text=unit[:20], known=", ".join(units))
    factor = units[UNITS[fold(unit)]]
    return checked_decimal(amount if factor == 1 else amount * factor)


@lru_cache(maxsize=1024, typed=True)
def read_modifier(text: str) -> int:
    """Parse a small whole number, with or without a sign."""
    signed = text.replace("−", "-").replace("–", "-").replace(" ", "")
    number = read_count(signed[1:] if signed[:1] in ("+", "-") else text, limits.LEVEL)
    return -number if signed.startswith("-") else number


def require_match(pattern: str | re.Pattern[str], cell: str) -> re.Match[str]:
    """Match a whole cell, folded and with plain minus signs, or refuse it as not a number."""
    found = re.fullmatch(pattern, fold(cell).replace("−", "-").replace("–", "-"))
    if not found:
        raise Refusal("not_a_number", text=cell[:40])
    return found


@lru_cache(maxsize=1024)
def expand_fractions(text: str) -> str:
    """Rewrite 1½ as 1 1/2, and make all spaces plain."""
    spaced = re.sub("(?<=[0-9])(?=[¼-¾⅐-⅞])", " ", text)
    return " ".join(unicodedata.normalize("NFKC", spaced).replace("⁄", "/").split())  # noqa: RUF001


def leading_fraction(text: str) -> re.Match[str] | None:
    """Match a proper fraction, such as 1/2 or 1 3/4, at the start of a text."""
    found = _FRACTION.match(text)
    return found if found and int(found[2]) < int(found[3]) else None


def checked_decimal(number: Fraction | Decimal, most: int = limits.MEASURE) -> Decimal:
    """Convert a number to a Decimal of at most six places, refusing one above `most`."""
    if number > most:
        raise Refusal("number_too_large", limit=most)
    if number == int(number):
        return Decimal(int(number))
    return Decimal(plain_number(Decimal(round(number * _PLACES)) / _PLACES))
