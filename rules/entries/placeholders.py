"""Placeholders: blanks such as @Subject@, which an entry leaves for the player to fill in."""

import re
from collections.abc import Mapping
from dataclasses import is_dataclass, replace
from itertools import count
from typing import Any, TypeVar

from rules.core import limits
from rules.core.refusals import Refusal
from rules.entries import EntryModifier

T = TypeVar("T")

PLACEHOLDER = re.compile(r"@([^@\n]{1,150})@")


def find_blanks(value: object) -> list[str]:
    """Return the names of the blanks in a value, once each, skipping disabled modifiers."""
    found: list[str] = []
    _collect_blanks(value, found)
    return list(dict.fromkeys(found))


def show_blanks(words: str) -> str:
    """Return words for a reader, with each open blank between angle quotes."""
    return PLACEHOLDER.sub("\u2039\\1\u203a", words) if "@" in words else words


def fill_blanks(value: T, answers: Mapping[str, str]) -> T:
    """Return a copy of a value with its blanks filled in. One with no answer stays as it is."""
    counter = count(1)

    def answer(blank: re.Match[str]) -> str:
        # A short blank may have a long answer, and so could make a small file fill the memory.
        if answers.get(blank[1]) and next(counter) > limits.BLANKS:
            raise Refusal("too_many_blanks", limit=limits.BLANKS)
        return answers.get(blank[1]) or blank[0]

    def fill(part: Any) -> Any:
        if isinstance(part, str):
            return PLACEHOLDER.sub(answer, part)
        if isinstance(part, tuple):
            return tuple(map(fill, part))
        if is_dataclass(part) and not isinstance(part, type):
            return replace(part, **{name: fill(each) for name, each in _fillable_fields(part)})
        return part

    return fill(value) if answers else value


def _fillable_fields(value: Any) -> list[tuple[str, Any]]:
    return [(name, getattr(value, name)) for name in value.__dataclass_fields__ if name != "kept"]


def _collect_blanks(value: Any, found: list[str]) -> None:
    if isinstance(value, str):
        found += PLACEHOLDER.findall(value) if "@" in value else ()
    elif isinstance(value, tuple):
        for each in value:
            _collect_blanks(each, found)
    elif not isinstance(value, EntryModifier) or value.enabled:
        for name in getattr(value, "__dataclass_fields__", ()):
            if (part := getattr(value, name)) and name != "kept":
                _collect_blanks(part, found)
