"""Units as a game table converts them: 1 kg = 2 lb, and 1 m = 1 yd = 3 ft.

Figures are kept in kilograms and metres.
"""

from decimal import Decimal
from fractions import Fraction

POUNDS_PER_KG = 2

KILOGRAMS_IN = {
    "kg": Fraction(1),
    "g": Fraction(1, 1000),
    "t": Fraction(1000),
    "lb": Fraction(1, POUNDS_PER_KG),
    "oz": Fraction(1, POUNDS_PER_KG * 16),
}
METRES_IN = {
    "m": Fraction(1),
    "cm": Fraction(1, 100),
    "mm": Fraction(1, 1000),
    "km": Fraction(1000),
    "yd": Fraction(1),
    "ft": Fraction(1, 3),
    "in": Fraction(1, 36),
    "mi": Fraction(1760),
}


def kilograms(pounds: Decimal) -> Decimal:
    return pounds / POUNDS_PER_KG


def pounds(kilograms: Decimal) -> Decimal:
    return kilograms * POUNDS_PER_KG
