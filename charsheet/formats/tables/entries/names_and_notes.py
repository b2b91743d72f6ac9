"""An entry's name and description, from a row that may give them in one language or in both."""

from collections.abc import Mapping
from dataclasses import replace
from typing import Any

from charsheet.formats.tables.entries.exported_rows import is_unchanged
from charsheet.formats.tables.entries.line_cells import is_description
from charsheet.formats.tables.grids import FormulaCell
from charsheet.formats.tables.layout.lines import Line, unescape
from charsheet.formats.tables.layout.roles import clean_name
from charsheet.formats.tables.vocabulary import words
from charsheet.formats.tables.vocabulary.fields import NOTES
from rules.core import limits
from rules.core.text import Text, fold

LANGUAGES = ("en", "es")


def names_in(line: Line) -> dict[str, str]:
    """Return a row's names, by language. A table that doesn't say which counts as English."""
    cells = {
        line.mapped.columns.language or "en": line.cell("name"),
        **_cells_by_language(line, "name"),
    }
    return {
        code: (unescape(cell) if line.id else clean_name(cell, line.kind))[: limits.NAME_LENGTH]
        for code, cell in cells.items()
    }


def descriptions_in(line: Line, language: str) -> dict[str, str]:
    """Return a row's descriptions, by language. The plain notes column counts as `language`."""
    own = [cell for at, cell in line.cells_of(NOTES) if is_description(line, at)]
    said = (
        cell
        for cell in own
        if type(cell) is not FormulaCell and (line.id or not words.is_empty(cell))
    )
    plain = {language: "\n".join(map(unescape, said))} if own else {}
    return plain | {code: unescape(cell) for code, cell in _cells_by_language(line, NOTES).items()}


def _cells_by_language(line: Line, field: str) -> dict[str, str]:
    return {code: cell for code in LANGUAGES for _, cell in line.cells_of(f"{field}_{code}")}


def with_name(entry: Any, line: Line) -> Any:
    """Return the entry with the row's name, keeping a translation that the row doesn't give."""
    old, names = entry.name, names_in(line)
    if line.id and line.base:
        name = _apply_edits(old, names, line.mapped.columns.language or "en")
    elif old and (len(names) == 1 or all(fold(names[x]) in ("", fold(old.read(x))) for x in names)):
        name = old
    else:
        name = replace(old, **{code: each for code, each in names.items() if each})
    return entry if name == old else replace(entry, name=name)


def with_description(entry: Any, line: Line) -> Any:
    """Return the entry with the row's description and notes.

    A column that no field takes adds a line to it, and never replaces what someone wrote.
    """
    if not hasattr(entry, "description"):
        return entry
    is_spanish = fold(line.name) == fold(entry.name.es) != fold(entry.name.en)
    language = line.mapped.columns.language or ("es" if is_spanish else "en")
    description = entry.description
    notes: dict[str, str] = {}
    for each in (line, *line.parts):
        prefix = "" if each.attack is None else f"{each.name or each.attack + 1}, "
        notes |= {prefix + label: note for label, note in each.notes.items()}
    if line.id and line.base:
        description = _apply_edits(description, descriptions_in(line, language), language)
    else:
        said = [descriptions_in(each, language) for each in (line, *line.parts)]
        for code in LANGUAGES:
            written = "\n".join(filter(None, (each.get(code) for each in said)))
            if written and not description.read(code).startswith(written):
                description = replace(description, **{code: written[: limits.PROSE_LENGTH]})
    if notes:
        en, es = description.en, description.es
        description = Text(
            _add_notes(en, notes) if en or not es else "", es and _add_notes(es, notes)
        )
    return entry if description == entry.description else replace(entry, description=description)


def _apply_edits(old: Text, cells: Mapping[str, str], language: str) -> Text:
    """Return `old` with the cells that were edited since the export, given by language.

    In an export, the column in the reader's `language` falls back on the other.
    """
    exported = {"en": old.en, "es": old.es, language: old.read(language)}
    changed = {code: cell for code, cell in cells.items() if not is_unchanged(cell, exported[code])}
    if not changed:
        return old
    shown = {code: exported[code] for code in cells}
    return replace(old, **shown | {x: cell[: limits.PROSE_LENGTH] for x, cell in changed.items()})


def _add_notes(description: str, notes: Mapping[str, str]) -> str:
    """Add a "label: note" line for each note, replacing the one that its column left before."""
    lines = description.split("\n") if description else []
    for label, note in notes.items():
        at = next((n for n, each in enumerate(lines) if each.startswith(f"{label}: ")), len(lines))
        lines[at : at + 1] = [f"{label}: {note}"]
    return "\n".join(lines)[: limits.PROSE_LENGTH]
