"""Blanks such as @Subject@, which a catalogue entry leaves for the player to fill in."""

import re
from collections.abc import Iterator, Mapping
from dataclasses import fields, is_dataclass, replace
from typing import Any, TypeVar

from rules.entries import EntryModifier

T = TypeVar("T")

PLACEHOLDER = re.compile(r"@([^@\n]{1,150})@")


def asked(value: object) -> list[str]:
    """The blanks in it. Those of a modifier that is off can wait."""
    return list(dict.fromkeys(key for text in _texts(value) for key in PLACEHOLDER.findall(text)))


def filled(value: T, answers: Mapping[str, str]) -> T:
    """A blank with no answer stays as it is."""
    result: Any = value
    if answers and isinstance(value, str):
        result = PLACEHOLDER.sub(lambda found: answers.get(found[1]) or found[0], value)
    elif answers and isinstance(value, tuple):
        result = tuple(filled(each, answers) for each in value)
    elif answers and is_dataclass(value) and not isinstance(value, type):
        result = replace(value, **{n: filled(each, answers) for n, each in _parts(value)})
    return result  # type: ignore[no-any-return]


def _parts(value: Any) -> list[tuple[str, Any]]:
    return [(f.name, getattr(value, f.name)) for f in fields(value) if f.name != "kept"]


def _texts(value: object) -> Iterator[str]:
    if isinstance(value, str):
        yield value
    elif isinstance(value, tuple):
        for each in value:
            yield from _texts(each)
    elif is_dataclass(value) and not (isinstance(value, EntryModifier) and not value.enabled):
        for _, each in _parts(value):
            yield from _texts(each) if each else ()
