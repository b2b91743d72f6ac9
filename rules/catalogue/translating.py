"""Giving an entry's words their other language, from a glossary."""

from collections.abc import Callable
from dataclasses import replace
from typing import Any, TypeVar

from rules.attributes.defaults import Default
from rules.core.rewriting import deep_map
from rules.core.text import Text, fold
from rules.skills import Skill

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


class Glossary:
    """Names in both languages, which are looked up in either. Each is known by a number."""

    def __init__(self) -> None:
        # By the kind of entry that it is for, if only one, and the name in one language.
        self._known: dict[tuple[str, str, str], tuple[int, Text]] = {}

    def add(self, number: int, pair: Text, kind: str = "") -> None:
        for code in ("en", "es"):
            self._known.setdefault((kind, code, fold(pair.read(code))), (number, pair))

    def find(self, kind: str, text: Text) -> tuple[int, Text] | None:
        """Return the number of the pair that has a name, and the name in both languages."""
        words = text.read("en")
        # A name with no translation may be in either language, whichever it is stored as.
        codes = ("en",) if len(text.spellings) > 1 else ("en", "es")
        keys = ((each, code, fold(words)) for each in (kind, "") for code in codes)
        for number, pair in filter(None, map(self._known.get, keys)):
            return number, Text(words if fold(words) == fold(pair.en) else pair.en, pair.es)
        return None

    def translate(self, kind: str, entry: T) -> tuple[T, list[int]]:
        """Return an entry with its names translated, and the numbers of the pairs that did it.

        "Guns (Rifle)" translates that skill and the defaults to it, but no other Guns or Rifle.
        """
        used: list[int] = []

        def look_up(text: Text) -> Text | None:
            found = self.find(kind, text)
            used.extend(found[:1] if found else ())
            return found[1] if found else None

        def translate_whole(part: Any) -> Any:
            if not isinstance(part, Skill | Default) or not part.specialization:
                return part
            field = "name" if isinstance(part, Skill) else "skill"
            if not (pair := look_up(getattr(part, field).qualified(part.specialization))):
                return part
            (en, _, special_en), (es, _, special_es) = (
                words.removesuffix(")").partition("(") for words in (pair.en, pair.es)
            )
            name: dict[str, Any] = {field: Text(en.strip(), es.strip())}
            return replace(part, **name, specialization=Text(special_en, special_es))

        return translate_texts(deep_map(entry, translate_whole), look_up), used
