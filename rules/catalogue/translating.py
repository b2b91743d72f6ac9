"""Giving an entry's words their other language, from a glossary."""

from collections.abc import Callable
from typing import Any, TypeVar

from rules.core.rewriting import deep_map
from rules.core.text import Text

T = TypeVar("T")


def translate_texts(value: T, look_up: Callable[[Text], Text | None]) -> T:
    """Return a copy of a value with every `Text` that `look_up` knows replaced by its answer."""

    def change(part: Any) -> Any:
        return (look_up(part) or part) if isinstance(part, Text) and part else part

    return deep_map(value, change)


def carry_translations(new: T, old: T) -> T:
    """Return `new` with the Spanish that `old` had for the same English texts.

    This is for an edition that comes in English alone, of an entry that has been translated.
    """
    known: dict[Text, Text] = {}

    def note(text: Text) -> None:
        if text.es:
            known.setdefault(Text(text.en), text)

    translate_texts(old, note)
    return translate_texts(new, known.get) if known else new
