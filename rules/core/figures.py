"""Numbers that carry the parts they were summed from."""

from collections.abc import Iterable
from dataclasses import dataclass
from decimal import Decimal
from math import ceil, floor
from typing import Generic, NamedTuple, TypeVar

from rules.core.text import NO_TEXT, Text

Number = int | Decimal
N_co = TypeVar("N_co", bound=Number, covariant=True)


class Part(NamedTuple):
    """One term of a sum: a code for its reason, its amount, and a detail to show."""

    code: str
    amount: Number
    detail: Text = NO_TEXT


@dataclass(frozen=True)
class Figure(Generic[N_co]):
    """A value and the parts that it was summed from.

    The parts always add up to the value: a halving or a cap is the difference that it makes.
    """

    value: N_co
    parts: tuple[Part, ...]


class Tally:
    """A running total that collects the parts of a `Figure`. Adding 0 records no part."""

    def __init__(self, *parts: Part) -> None:
        self.parts = list(parts)
        self.total: Number = sum(part.amount for part in parts)

    def add(self, code: str, amount: Number, detail: Text = NO_TEXT) -> None:
        if amount:
            self.parts.append(Part(code, amount, detail))
            self.total += amount

    def extend(self, parts: Iterable[Part]) -> None:
        for part in parts:
            if part.amount:
                self.parts.append(part)
                self.total += part.amount

    def adjust_to(self, code: str, total: Number, detail: Text = NO_TEXT) -> None:
        """Add whatever part brings the total to `total`."""
        self.add(code, total - self.total, detail)

    def exact(self) -> Figure[Decimal]:
        """Return the figure without rounding."""
        return Figure(Decimal(self.total), tuple(self.parts))

    def rounded_down(self) -> Figure[int]:
        return self._round_to(floor(self.total))

    def rounded_up(self) -> Figure[int]:
        return self._round_to(ceil(self.total))

    def _round_to(self, value: int) -> Figure[int]:
        self.adjust_to("rounding", value)
        return Figure(value, tuple(self.parts))


def plain_number(number: Number) -> str:
    """Format a number with no exponent and no trailing zeros."""
    return str(number) if isinstance(number, int) else f"{number.normalize() + 0:f}"


def int_if_whole(number: Number) -> Number:
    return number if number % 1 else int(number)
