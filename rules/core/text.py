"""Bilingual text, and the comparison of names without case or accents."""

import unicodedata
from collections.abc import Sequence
from dataclasses import dataclass
from functools import cached_property, lru_cache
from hashlib import sha256
from typing import Self

from rules.core.limits import PROSE_LENGTH, Prose


@lru_cache(maxsize=8192)
def fold(words: str) -> str:
    """Return the words without case, accents or extra spaces."""
    letters = unicodedata.normalize("NFKD", words).casefold()
    return " ".join("".join(c for c in letters if not unicodedata.combining(c)).split())


def fingerprint(words: str) -> str:
    """Return a short hash of a text, such as to tell whether it has changed."""
    return sha256(words.encode()).hexdigest()[:16]


@dataclass(frozen=True)
class Text:
    """A string in English and Spanish. If either is missing, the other stands in."""

    en: Prose = ""
    es: Prose = ""

    @classmethod
    def written_in(cls, language: str, words: str) -> Self:
        return cls(es=words) if language == "es" else cls(en=words)

    @classmethod
    def format(cls, pattern: str, *pieces: object) -> Self:
        """Fill in a `str.format` pattern once for each language."""

        def fill(language: str) -> str:
            words = (p.read(language) if isinstance(p, Text) else p for p in pieces)
            return pattern.format(*words)[:PROSE_LENGTH]

        return cls(fill("en"), fill("es"))

    @classmethod
    def joined(cls, separator: str, texts: Sequence["Text"]) -> Self:
        whole = (separator.join(each.read(code) for each in texts) for code in ("en", "es"))
        return cls(*(words[:PROSE_LENGTH] for words in whole))

    def read(self, language: str) -> str:
        """Return the words in `language`, or else in the other one."""
        return (self.es or self.en) if language == "es" else (self.en or self.es)

    def qualified(self, detail: "Text") -> "Text":
        """Return "text (detail)", or the text alone if there is no detail."""
        return Text.format("{} ({})", self, detail) if detail else self

    @cached_property
    def spellings(self) -> frozenset[str]:
        """The text in each language, without case or accents."""
        return frozenset({fold(self.read("en")), fold(self.read("es"))})

    def matches(self, other: "Text") -> bool:
        """Return whether the two share a spelling, in either language."""
        return not self.spellings.isdisjoint(other.spellings)

    def __bool__(self) -> bool:
        return bool(self.en or self.es)


NO_TEXT = Text()
