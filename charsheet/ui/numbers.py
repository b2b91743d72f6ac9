"""Numbers as the reader's language writes them."""

from decimal import ROUND_HALF_UP, Decimal
from fractions import Fraction

from django.utils.translation import get_language

from rules import units
from rules.figures import Number, plain
from rules.text import Text


def text(value: Text) -> str:
    return value.read(get_language())


def number(value: Number) -> str:
    return str(value) if isinstance(value, int) else _with_decimal_mark(plain(value))


def signed(value: Number) -> str:
    return f"+{number(value)}" if value >= 0 else number(value)


def rounded(value: Number | Fraction, places: int) -> Decimal:
    if not isinstance(value, Decimal):
        value = Decimal(value.numerator) / value.denominator
    return value.scaleb(places).to_integral_value(ROUND_HALF_UP).scaleb(-places)


def percent(chance: Fraction) -> str:
    return _with_decimal_mark(f"{rounded(chance * 100, 1):.1f}%")


def weight(kilograms: Decimal, system: str) -> str:
    if system == "imperial":
        return f"{number(rounded(units.pounds(kilograms), 3))}\N{NO-BREAK SPACE}lb"
    return f"{number(rounded(kilograms, 3))}\N{NO-BREAK SPACE}kg"


def length(metres: Decimal, system: str) -> str:
    return f"{number(rounded(metres, 2))}\N{NO-BREAK SPACE}{length_unit(system)}"


def length_unit(system: str) -> str:
    return "yd" if system == "imperial" else "m"


def _with_decimal_mark(digits: str) -> str:
    return digits.replace(".", ",") if get_language() == "es" else digits
