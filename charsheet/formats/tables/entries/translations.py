"""Applying a table of names in both languages to the entries of a supplement."""

from dataclasses import replace
from functools import partial
from typing import Any

from charsheet.formats.preview import kind_of
from charsheet.formats.tables.cells.skills import split_specialization
from charsheet.formats.tables.entries.names_and_notes import descriptions_in, names_in
from charsheet.formats.tables.layout.lines import Line
from charsheet.formats.tables.vocabulary.kind_words import kind_in
from rules.catalogue.references import apply_renames
from rules.catalogue.supplements import LISTS, Supplement
from rules.catalogue.translating import translate_texts
from rules.core import limits
from rules.core.refusals import Refusal
from rules.core.text import Text, fold


def apply_translations(supplement: Supplement, lines: list[Line]) -> Supplement:
    """Return the supplement with the names that a table of translations gives.

    A row translates its name wherever that stands: on an entry, its skill or its modifiers.
    """
    glossary = _Glossary(lines)
    pairs = {
        name: [(old, glossary.translate(old)) for old in getattr(supplement, name)]
        for name in (*LISTS, "materials", "properties")
    }
    for line in (line for line in lines if line.entry is None and line.role == "entry"):
        line.role = "skipped"
        line.flag_name("warning", Refusal("nothing_to_translate"))
    lists: dict[str, Any] = {name: tuple(new for _, new in each) for name, each in pairs.items()}
    return apply_renames(replace(supplement, **lists), (x for each in pairs.values() for x in each))


class _Glossary:
    """The rows of a table of translations, looked up by a name in either language."""

    def __init__(self, lines: list[Line]) -> None:
        # By the kind that the row is for, if it says, and the name in one language.
        self._known: dict[tuple[str, str, str], tuple[Line, Text]] = {}
        pairs = [(line, Text(**names_in(line))) for line in lines]
        for line, pair in pairs:
            if pair.en and pair.es:
                self._add(line, pair)
            else:
                line.role = "skipped"
                line.flag_name("warning", Refusal("translation_missing"))
        for line, pair in pairs:
            # "Guns (Pistol)" is a name and a specialization.
            english, spanish = map(split_specialization, (pair.en, pair.es))
            for en, es in zip(english, spanish, strict=True) if english[1] and spanish[1] else ():
                self._add(line, Text(en.en, es.en))

    def _add(self, line: Line, pair: Text) -> None:
        kind = kind_in(line.kind_words).replace("translation", "")
        for code in ("en", "es"):
            self._known.setdefault((kind, code, fold(pair.read(code))), (line, pair))

    def _find(self, kind: str, text: Text) -> tuple[Line, Text] | None:
        if len(text.read("en")) > limits.NAME_LENGTH:
            return None
        # A name in one language may be in either, whichever it is stored as.
        codes = ("en",) if len(text.spellings) > 1 else ("en", "es")
        keys = ((each, code, fold(text.read("en"))) for each in (kind, "") for code in codes)
        return next((self._known[key] for key in keys if key in self._known), None)

    def _look_up(self, kind: str, used: list[Line], text: Text) -> Text | None:
        """Return a name in both languages, or None. Add the row that gave it to `used`."""
        if not (found := self._find(kind, text)):
            return None
        line, pair = found
        used.append(line)
        is_english = fold(text.read("en")) == fold(pair.en)
        return Text(text.read("en") if is_english else pair.en, pair.es)

    def translate(self, old: Any) -> Any:
        """Return an entry translated, and record the change on the rows that were used."""
        used: list[Line] = []
        new = translate_texts(old, partial(self._look_up, kind_of(old), used))
        own = self._find(kind_of(old), getattr(old, "title", old.name)) or self._find(
            kind_of(old), old.name
        )
        if own and hasattr(new, "description"):
            said = descriptions_in(own[0], own[0].mapped.columns.language)
            written = {code: each for code, each in said.items() if each}
            new = replace(new, description=replace(new.description, **written))
        if own:
            used.append(own[0])
        for line in used:
            # A row shows an entry that it changes, and if it can the one of its name.
            is_own = own is not None and line is own[0]
            if line.entry is None or (new != old and (is_own or line.entry == line.replaces)):
                line.replaces, line.entry = old, new
        return new
