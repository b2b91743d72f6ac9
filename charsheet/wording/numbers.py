"""Numbers as the reader's language writes them."""

from decimal import ROUND_HALF_UP, Decimal
from fractions import Fraction

from django.utils.translation import get_language

from rules.core import units
from rules.core.durations import duration_text
from rules.core.figures import Number, plain_number
from rules.core.text import Text


def text(value: Text) -> str:
    """Return a `Text` in the reader's language."""
    return value.read(get_language()) if value.en and value.es else value.en or value.es


def figures(value: Text) -> str:
    """Return a `Text`, with the reader's decimal mark if it has no letters, as in 0.25 × 20."""
    written = text(value)
    return written if any(map(str.isalpha, written)) else _with_decimal_mark(written)


def number(value: Number) -> str:
    return str(value) if isinstance(value, int) else _with_decimal_mark(plain_number(value))


def cents(amount: Number) -> str:
    """Write an amount of money for a field: whole, or with two decimals or more."""
    whole, _, decimals = plain_number(amount).partition(".")
    return _with_decimal_mark(f"{whole}.{decimals:0<2}") if decimals else whole


def money(amount: Number) -> str:
    """Write an amount of money, such as $1,085, $16.20 or −$660."""
    written, whole = cents(abs(Decimal(amount))), abs(int(amount))
    # Spanish leaves four figures together.
    is_spanish = get_language() == "es"
    grouped = f"{whole:,}".replace(",", "." * (whole > 9_999)) if is_spanish else f"{whole:,}"
    return f"{'−' * (amount < 0)}${grouped}{written.removeprefix(str(whole))}"


def signed_money(amount: Number) -> str:
    return money(amount) if amount < 0 else f"+{money(amount)}"


def signed(value: Number) -> str:
    return f"+{number(value)}" if value >= 0 else number(value)


def rounded(value: Number | Fraction, places: int) -> Decimal:
    """Round to so many places, with halves away from zero."""
    if not isinstance(value, Decimal):
        value = Decimal(value.numerator) / value.denominator
    return value.scaleb(places).to_integral_value(ROUND_HALF_UP).scaleb(-places)


def tenths(value: Number | Fraction) -> str:
    return _with_decimal_mark(f"{rounded(value, 1):.1f}")


def mean(value: Fraction) -> str:
    """Format an average to one place, or to two below 1, so that small ones can be told apart."""
    return _with_decimal_mark(f"{rounded(value, 2):.2f}") if value < 1 else tenths(value)


def percent(chance: Fraction) -> str:
    tenths = (2000 * chance.numerator + chance.denominator) // (2 * chance.denominator)
    return _with_decimal_mark(f"{tenths // 10}.{tenths % 10}%")


def whole_percent(chance: Fraction) -> str:
    """Format a chance in whole percent, for a sampled one whose tenths would be noise."""
    return f"{rounded(100 * chance, 0)}%"


def duration(seconds: int) -> str:
    """Write a length of game time in its two largest units, such as "1 h 30 min"."""
    return text(duration_text(seconds, most_units=2))


def weight(kilograms: Decimal, system: str) -> str:
    if system == "imperial":
        return f"{number(rounded(units.pounds(kilograms), 3))}\N{NO-BREAK SPACE}lb"
    return f"{number(rounded(kilograms, 3))}\N{NO-BREAK SPACE}kg"


def length(metres: Decimal, system: str) -> str:
    return f"{number(rounded(metres, 2))}\N{NO-BREAK SPACE}{length_unit(system)}"


def length_unit(system: str) -> str:
    return "yd" if system == "imperial" else "m"


def _with_decimal_mark(digits: str) -> str:
    return digits.replace(".", ",") if "." in digits and get_language() == "es" else digits
