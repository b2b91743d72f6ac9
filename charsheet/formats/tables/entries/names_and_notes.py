"""An entry's name and description, from a row that may give them in one language or in both."""

from collections.abc import Mapping
from dataclasses import replace
from typing import Any

from charsheet.formats.tables.grids import FormulaCell
from charsheet.formats.tables.layout.lines import Line, unescape
from charsheet.formats.tables.layout.roles import clean_name
from charsheet.formats.tables.vocabulary import words
from charsheet.formats.tables.vocabulary.fields import NOTES
from rules.core import limits
from rules.core.text import OTHER_LANGUAGE, Text, fold


def texts_in(line: Line, field: str, old: Text | None = None) -> dict[str, str]:
    """Return a row's names or its descriptions, for each language that it has a column for.

    With `old`, a cell of an export that nobody has edited gives what `old` says.
    """
    language, found = line.mapped.language, dict[str, str]()
    for code, name in ((language, field), ("en", f"{field}_en"), ("es", f"{field}_es")):
        for column, cell in line.cells_of(name):
            if isinstance(cell, FormulaCell) or (name == NOTES and not line.is_description(column)):
                continue
            if old is not None and column in line.untouched:
                cell = old.read(code) if code == language else old.translation(code)
            elif field == "name":
                cell = unescape(cell) if line.id else clean_name(cell, line.kind)
                cell = cell[: limits.NAME_LENGTH]
            else:
                cell = unescape(cell) if line.id or not words.is_empty(cell) else ""
            found[code] = _join_lines(found.get(code), cell)
    return found


def _join_lines(*texts: str | None) -> str:
    return "\n".join(filter(None, texts))[: limits.PROSE_LENGTH]


def with_name(entry: Any, line: Line) -> Any:
    """Return the entry with the row's name. One that only serves to find the entry changes none."""
    old, names = entry.name, texts_in(line, "name", entry.name)
    is_same = len(names) == 1 or all(fold(x) in ("", fold(old.read(c))) for c, x in names.items())
    name = old if old and is_same and not line.id else _edit(old, names, line, "name")
    return entry if name == old else replace(entry, name=name)


def with_description(entry: Any, line: Line) -> Any:
    """Return the entry with the row's description, and a line for each cell that no field took."""
    if not hasattr(entry, "description"):
        return entry
    old, written, notes = entry.description, dict[str, str](), dict[str, str]()
    for each in (line, *line.parts):
        prefix = "" if each.attack is None else f"{each.name or each.attack + 1}, "
        spare = (at for at in each.positions.get(NOTES, ()) if not each.is_description(at))
        labels = () if line.id else map(each.mapped.table.label, spare)
        said = dict.fromkeys(labels, "") | each.notes
        notes |= {prefix + x: note for x, note in said.items() if note or prefix + x not in notes}
        for code, cell in texts_in(each, NOTES, old).items():
            written[code] = _join_lines(written.get(code), cell)
    language, other = line.mapped.language, OTHER_LANGUAGE[line.mapped.language]
    written[language] = _add_notes(written.get(language, old.read(language)), notes)
    if translation := written.get(other, old.translation(other) if written[language] else ""):
        written[other] = _add_notes(translation, notes)
    description = _edit(old, written, line, NOTES)
    return entry if description == old else replace(entry, description=description)


def _edit(old: Text, cells: Mapping[str, str], line: Line, field: str) -> Text:
    """Return `old` as a row's cells have it. Those are by language, and may give only one."""
    language, other = line.mapped.language, OTHER_LANGUAGE[line.mapped.language]
    if other not in cells:
        return old.edited(language, cells.get(language, old.read(language)))
    # A workbook that comes a second time says the text as it is, though in other columns.
    new = Text(**cells)
    readings = (new, Text(**texts_in(line, field))) if not cells.get(language) else (new,)
    return old if any(all(x.read(c) == old.read(c) for c in cells) for x in readings) else new


def _add_notes(description: str, notes: Mapping[str, str]) -> str:
    """Put a "label: note" line in place of the one that a column left before. No note, no line."""
    lines = description.split("\n") if description else []
    for label, note in notes.items():
        at = next((n for n, each in enumerate(lines) if each.startswith(f"{label}: ")), len(lines))
        lines[at : at + 1] = [f"{label}: {note}"] if note else []
    return "\n".join(lines)[: limits.PROSE_LENGTH]
