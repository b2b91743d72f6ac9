"""Applying a table of names in both languages to the entries of a supplement."""

from dataclasses import replace
from typing import Any

from charsheet.formats.preview import kind_of
from charsheet.formats.tables.entries.names_and_notes import texts_in
from charsheet.formats.tables.layout.lines import Line
from charsheet.formats.tables.vocabulary.fields import NOTES
from charsheet.formats.tables.vocabulary.kind_words import kind_in
from rules.catalogue.references import apply_renames
from rules.catalogue.supplements import LISTS, Supplement
from rules.catalogue.translating import Glossary
from rules.core.refusals import Refusal
from rules.core.text import Text


def apply_translations(supplement: Supplement, lines: list[Line]) -> Supplement:
    """Return the supplement with each row's name translated, on entries and wherever it stands."""
    glossary, pairs = Glossary(), [Text(**texts_in(line, "name")) for line in lines]
    for at, pair in enumerate(pairs):
        if pair.en and pair.es:
            glossary.add(at, pair, kind_in(lines[at].kind_words).replace("translation", ""))
    lists: dict[str, Any] = {
        name: tuple(_translate(old, glossary, lines) for old in getattr(supplement, name))
        for name in (*LISTS, "materials", "properties")
    }
    for line, pair in zip(lines, pairs, strict=True):
        if line.entry is None:
            why = Refusal("nothing_to_translate" if pair.en and pair.es else "translation_missing")
            line.role = "skipped"
            line.flag_name("warning", why)
    after = replace(supplement, **lists)
    return apply_renames(after, zip(supplement.contents, after.contents, strict=True))


def _translate(old: Any, glossary: Glossary, lines: list[Line]) -> Any:
    """Return an entry translated, and record the change on the rows that were used."""
    kind = kind_of(old)
    new, used = glossary.translate(kind, old)
    own = glossary.find(kind, getattr(old, "title", old.name)) or glossary.find(kind, old.name)
    said = {code: x for code, x in texts_in(lines[own[0]], NOTES).items() if x} if own else {}
    if said and hasattr(new, "description"):
        kept = {code: new.description.read(code) for code in ("en", "es")}
        new = replace(new, description=Text(**kept | said))
    for at in used:
        # A row shows an entry that it changes, and if it can the one of its name.
        line, is_own = lines[at], own and at == own[0]
        if line.entry is None or (new != old and (is_own or line.entry == line.replaces)):
            line.replaces, line.entry = old, new
    return new
