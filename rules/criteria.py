"""How a bonus or a prerequisite says what it is about."""

import operator
from collections.abc import Callable, Iterable
from dataclasses import dataclass
from decimal import Decimal
from typing import Any, Literal

from rules.figures import Number
from rules.limits import Price, Prose
from rules.text import Text, fold

_COMPARISONS: dict[str, Callable[[Any, Any], bool]] = {
    "is": operator.eq,
    "contains": operator.contains,
    "starts_with": str.startswith,
    "ends_with": str.endswith,
    "is_not": operator.ne,
    "at_least": operator.ge,
    "at_most": operator.le,
}


@dataclass(frozen=True)
class Match:
    """A test on a name, in either language and without case or accents."""

    words: Prose = ""
    compare: Literal["is", "contains", "starts_with", "ends_with"] = "is"
    negated: bool = False

    def accepts(self, name: Text) -> bool:
        test, words = _COMPARISONS[self.compare], fold(self.words)
        return any(test(spelling, words) for spelling in name.spellings) != self.negated

    def accepts_among(self, tags: Iterable[str]) -> bool:
        """The words may be a list. One hit is enough, and is enough to fail a negated test."""
        test, wanted = _COMPARISONS[self.compare], [fold(w) for w in self.words.split(",")]
        hit = any(test(tag, words) for tag in [*map(fold, tags)] or [""] for words in wanted)
        return hit != self.negated


ANYTHING = Match(compare="contains")


@dataclass(frozen=True)
class Bound:
    number: Price = Decimal(0)
    compare: Literal["any", "is", "is_not", "at_least", "at_most"] = "at_least"

    def accepts(self, number: Number) -> bool:
        return self.compare == "any" or _COMPARISONS[self.compare](number, self.number)


ANY_NUMBER = Bound(compare="any")
