"""Tests on names and numbers, with which a bonus or a prerequisite picks what it applies to."""

import operator
from collections import defaultdict
from collections.abc import Callable, Iterable
from dataclasses import dataclass
from decimal import Decimal
from functools import cached_property
from typing import Any, Generic, Literal, TypeVar

from rules.core.figures import Number
from rules.core.limits import Price, Prose
from rules.core.text import Text, fold

T = TypeVar("T")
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

    @cached_property
    def exact_name(self) -> str:
        """The only spelling that it accepts, for use as a lookup key, or "" if there are more."""
        return fold(self.words) if self.compare == "is" and not self.negated else ""

    def accepts(self, name: Text) -> bool:
        test, words = _COMPARISONS[self.compare], fold(self.words)
        return any(test(spelling, words) for spelling in name.spellings) != self.negated

    def filter_spellings(self, spellings: Iterable[str]) -> list[str]:
        """Return the spellings that pass the comparison, ignoring `negated`."""
        test, words = _COMPARISONS[self.compare], fold(self.words)
        return [each for each in spellings if test(each, words)]

    def accepts_tags(self, tags: Iterable[str]) -> bool:
        """Return whether any tag matches any of the comma-separated words (if negated, none)."""
        test, wanted = _COMPARISONS[self.compare], [fold(w) for w in self.words.split(",")]
        hit = any(test(tag, words) for tag in [*map(fold, tags)] or [""] for words in wanted)
        return hit != self.negated


ANYTHING = Match(compare="contains")


@dataclass(frozen=True)
class Bound:
    """A test on a number, such as "at least 12"."""

    number: Price = Decimal(0)
    compare: Literal["any", "is", "is_not", "at_least", "at_most"] = "at_least"

    def accepts(self, number: Number) -> bool:
        return self.compare == "any" or _COMPARISONS[self.compare](number, self.number)


ANY_NUMBER = Bound(compare="any")


class NameIndex(Generic[T]):
    """An index of values by name, so that an exact `Match` needn't scan them all."""

    def __init__(self, named: Iterable[tuple[Text, T]]) -> None:
        self._all = list(named)
        self._by_spelling: dict[str, list[T]] = defaultdict(list)
        for name, line in self._all:
            for spelling in name.spellings:
                self._by_spelling[spelling].append(line)

    def matching(self, test: Match) -> list[T]:
        if test.exact_name:
            return self._by_spelling.get(test.exact_name, [])
        hit = test.filter_spellings(self._by_spelling)
        lines = {id(line): line for spelling in hit for line in self._by_spelling[spelling]}
        if test.negated:
            return [line for _, line in self._all if id(line) not in lines]
        return list(lines.values())
