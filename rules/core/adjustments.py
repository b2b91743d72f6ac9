"""How a modifier changes a cost or a weight: +5, -20%, x2/3 or +2 CF."""

import re
from decimal import Decimal
from fractions import Fraction
from functools import lru_cache
from math import trunc
from typing import Literal, NamedTuple

from rules.core.refusals import Refusal

_NUMBER = r"[+-]?(?:\d{1,9}(?:\.\d{1,9})?|\.\d{1,9})"
_NOTATION = re.compile(rf"(x)?({_NUMBER})(?:/([1-9]\d{{0,5}}))? ?(%|CF)?", re.ASCII)
_PLACES = 10**6
_LARGEST = Fraction(10**15)


class Adjustment(NamedTuple):
    """A parsed change: a flat amount, a percentage, a multiplier or a cost factor (CF)."""

    kind: Literal["add", "percent", "times", "factor"]
    amount: Fraction


@lru_cache(maxsize=4096)
def parse_adjustment(text: str) -> Adjustment:
    found = _NOTATION.fullmatch(text or "0")
    if not found:
        raise Refusal("bad_adjustment", text=text[:40])
    times, number, divisor, unit = found.groups()
    amount = Fraction(number) / int(divisor or 1) / (100 if unit == "%" else 1)
    if times:
        return Adjustment("times", amount)
    return Adjustment("percent" if unit == "%" else "factor" if unit else "add", amount)


def as_decimal(exact: Fraction) -> Decimal:
    """Convert a fraction to a Decimal for display, cut to six places.

    Multipliers can pile up without end, so the result is clamped.
    """
    return Decimal(trunc(max(-_LARGEST, min(exact, _LARGEST)) * _PLACES)) / _PLACES
