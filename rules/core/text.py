"""Bilingual text, and the comparison of names without case or accents."""

import re
import unicodedata
from collections.abc import Sequence
from dataclasses import dataclass, replace
from functools import cached_property, lru_cache
from hashlib import sha256
from typing import Self

from rules.core.limits import PROSE_LENGTH, Prose

OTHER_LANGUAGE = {"en": "es", "es": "en"}


@lru_cache(maxsize=8192)
def fold(words: str) -> str:
    """Return the words without case, accents or extra spaces."""
    letters = unicodedata.normalize("NFKD", words).casefold()
    return " ".join("".join(c for c in letters if not unicodedata.combining(c)).split())


def word_start_pattern(word: str) -> str:
    """Return a regular expression, for Python or a database, for words that start with `word`."""
    return rf"(^|\W){re.escape(word)}" if word[:1].isalnum() else re.escape(word)


def matches_search(typed: str, *names: str) -> bool:
    """Return whether each typed word starts a word of one of the names, whatever their case."""
    words = " ".join(map(fold, names))
    return all(re.search(word_start_pattern(each), words) for each in fold(typed).split())


def list_first(names: Sequence[str], most: int) -> str:
    """List the first few names, with "…" after them if there are more."""
    return ", ".join(names[:most]) + ("…" if len(names) > most else "")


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

    @property
    def is_translated(self) -> bool:
        """Whether each language has words of its own. If not, it is one text for both."""
        return self.read("en") != self.read("es")

    def translation(self, language: str) -> str:
        """Return the words in `language`, or "" if this is one text for both languages."""
        return self.read(language) if self.is_translated else ""

    def edited(self, language: str, words: str) -> Self:
        """Return the text as a reader of `language` rewrote it.

        A translation stays, unless no words are left. One text changes for both languages.
        """
        if words == self.read(language):
            return self
        if words and self.is_translated:
            return replace(self, **{language: words})
        return self.written_in(language, words)

    def qualified(self, detail: "Text") -> "Text":
        """Return "text (detail)", or the text alone if there is no detail."""
        return Text.format("{} ({})", self, detail) if detail else self

    def without_brackets(self) -> "Text":
        """Return "a (b) (c)" as "a, b, c", for a text that is to go in brackets itself."""
        return Text(*(each.replace(" (", ", ").replace(")", "") for each in (self.en, self.es)))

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
