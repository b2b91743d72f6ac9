"""Units as a game table converts them: 1 kg = 2 lb. Figures are kept in kilograms."""

from decimal import Decimal

POUNDS_PER_KG = 2


def kilograms(pounds: Decimal) -> Decimal:
    return pounds / POUNDS_PER_KG


def pounds(kilograms: Decimal) -> Decimal:
    return kilograms * POUNDS_PER_KG
