"""How a bonus says what it applies to."""

import operator
from collections.abc import Callable
from dataclasses import dataclass
from typing import Literal

from rules.limits import Name
from rules.text import Text, fold

Comparison = Literal["is", "contains", "starts_with", "ends_with"]

_COMPARISONS: dict[Comparison, Callable[[str, str], bool]] = {
    "is": operator.eq,
    "contains": operator.contains,
    "starts_with": str.startswith,
    "ends_with": str.endswith,
}


@dataclass(frozen=True)
class Match:
    """A test on a name, in either language and without case or accents."""

    words: Name = ""
    compare: Comparison = "is"
    negated: bool = False

    def accepts(self, name: Text) -> bool:
        test, words = _COMPARISONS[self.compare], fold(self.words)
        return any(test(spelling, words) for spelling in name.spellings) != self.negated


ANYTHING = Match(compare="contains")
