"""What each row is: an entry of some kind, a heading, or a part of another row's entry."""

import re
from collections.abc import Iterable

from charsheet.formats.preview import Choices
from charsheet.formats.tables.cells.armor import places_in_name
from charsheet.formats.tables.cells.weapon_skills import guess_skill
from charsheet.formats.tables.grids import FormulaCell
from charsheet.formats.tables.layout.lines import Line, MappedTable, unescape
from charsheet.formats.tables.layout.table_kinds import KIND_FIELDS, TableKind
from charsheet.formats.tables.vocabulary import words
from charsheet.formats.tables.vocabulary.fields import NOTES
from charsheet.formats.tables.vocabulary.headers import DICE
from charsheet.formats.tables.vocabulary.kind_words import kind_in
from rules.core import limits
from rules.core.refusals import Refusal
from rules.core.text import fold
from rules.gear import KINDS as ITEM_KINDS

_FURTHER_ATTACK = re.compile(r"(.+) #(\d{1,3})")
_LEARNED = ("skill", "technique", "spell", "trait")
_MASS_NOUNS = ("armor", "armour", "gear", "equipment", "equipo", "ammunition", "ammo", "municion")
_AMMUNITION = re.compile(
    r"arrow|bolt|quarrel|bullet|needle|dart|round|shell|cartridge|shot|stone|cell|ball|pellet|slug"
    r"|flecha|virote|saeta|bala|aguja|dardo|cartucho|piedra|perdig|carga|municion|ammo|\d"
)
_SHIELD = re.compile(r"\b(escudo|shield|broquel|rodela|buckler|paves)s?\b")


def assign_roles(tables: Iterable[MappedTable], choices: Choices) -> None:
    """Set each line's id, kind, name and role: an entry, a part of one, or skipped."""
    for mapped in tables:
        section, above = mapped.kind, None
        for line in mapped.lines:
            _join_overflow(line)
            line.id = unescape(line.cell("id"))
            kind = mapped.kind if mapped.kind.chosen else _row_kind(line, section)
            line.kind, line.kind_words = choices.row_kinds.get(line.index, kind.kind), kind.words
            line.kind_guessed = kind.guessed and line.index not in choices.row_kinds
            _read_name(line)
            _assign_role(line, above, choices.included.get(line.index))
            if line.role == "skipped" and line.index not in choices.included and line.name:
                section = _section_kind(line, mapped.kind)
            above = above if line.role == "part" else line if line.role == "entry" else None
        _attach_exported_attacks(mapped.lines)


def _join_overflow(line: Line) -> None:
    """Join cells past the last column into it, if it holds a list or notes. Else flag an error."""
    fields = line.mapped.columns.fields
    if not any(line.cells[len(fields) :]):
        return
    # A list in the last column is often left unquoted.
    extra = line.cells[len(fields) - 1 :]
    if fields[-1] in ("properties", "places", "defaults", NOTES) and not extra[0][:1].isdigit():
        line.cells = (*line.cells[: len(fields) - 1], ", ".join(filter(None, extra)))
    else:
        line.flag_cell(len(fields), "error", Refusal("extra_cells"))


def _section_kind(heading: Line, of_table: TableKind) -> TableKind:
    """Return the kind of the rows under a heading within a table.

    Among skills, "Weapons" heads more skills. Only a table of items has items of any kind.
    """
    kind = kind_in(heading.name)
    if of_table.kind in ITEM_KINDS:
        fits = kind in ITEM_KINDS
    else:
        fits = kind in _LEARNED and of_table.kind in _LEARNED
    return TableKind(kind, heading.name) if fits else of_table


def _row_kind(line: Line, around: TableKind) -> TableKind:
    """Return a row's kind: by its kind cell, its other cells, its name or the section `around`."""
    written = line.cell("kind")
    if around.kind == "translation":
        return around._replace(words=written or around.words)
    if (kind := kind_in(written)) and kind not in ("template", "translation"):
        return TableKind(kind, written)
    if line.id:
        return around
    name, of_table = line.cell("name"), line.mapped.kind
    # Where a section of ammunition ends is often shown only by an indent.
    if around.kind == "ammunition" and of_table.kind != "ammunition":
        is_still_in_it = _AMMUNITION.search(fold(name)) and not line.cell("damage")
        around = around if is_still_in_it else TableKind(of_table.kind, guessed=True)
    if around.kind not in ("weapon", "armor", "gear", "skill"):
        return around
    kind = _kind_by_cells(line, around.kind) or _kind_by_name(line, around)
    return TableKind(kind, guessed=True) if kind and kind != around.kind else around


def _kind_by_cells(line: Line, usual: str) -> str:
    kinds = (usual, "weapon", "shield", "armor", "skill")
    return next(
        (kind for kind in kinds if kind in KIND_FIELDS and line.cell(KIND_FIELDS[kind][0])), ""
    )


def _kind_by_name(line: Line, around: TableKind) -> str:
    """Guess a kind from the name, for a row that lacks what the others of its table have."""
    name, fields = line.cell("name"), line.mapped.columns.fields
    is_harmless = around.kind == "weapon" and "damage" in fields and not line.cell("material")
    if (is_harmless or around.kind == "armor") and _SHIELD.search(fold(name)):
        return "shield"
    if is_harmless and places_in_name(name) and not guess_skill(name):
        return "armor"
    is_mixed = "damage" in fields and "dr" in fields and not around.words
    return "gear" if is_mixed and not guess_skill(name) else ""


def _read_name(line: Line) -> None:
    """Set a line's name from its cells, and flag what is wrong with it."""
    written = line.cell("name") or line.cell("name_es") or line.cell("name_en")
    line.name = unescape(written) if line.id else clean_name(written, line.kind)
    if isinstance(written, FormulaCell):
        line.flag_name("error", Refusal("formula_not_stored"))
    if len(line.name) > limits.NAME_LENGTH:
        line.flag_name("error", Refusal("cell_too_long", limit=limits.NAME_LENGTH))
    if (mark := words.TRAILING_NOTE.search(written)) and not line.name.endswith(mark[0]):
        line.flag_name("warning", Refusal("taken_as_footnote", text=mark[0].strip()))


def clean_name(cell: str, kind: str) -> str:
    """Return a name without footnote marks, emphasis or extra spaces."""
    name = words.strip_footnotes(unescape(cell)).strip("_")
    # Of gear, "(6)" is how many come together.
    name = words.TRAILING_NOTE.sub("", name) if kind in ("weapon", "armor", "shield") else name
    return "" if not name.strip("-–—− ") else " ".join(name.split())


def _assign_role(line: Line, above: Line | None, included: bool | None) -> None:
    """Decide whether a line is an entry, a further attack of the one above, or skipped.

    `included` is the user's choice in the preview, if any.
    """
    written, filled = line.cell("name"), [cell for cell in line.cells if cell]
    has_columns = len(line.mapped.columns.fields) > 1
    alone = len(set(filled)) == 1 and (has_columns or filled[0].startswith(("**", "#")))
    # A name may be the same in both languages.
    alone = alone and not line.id and (line.kind != "translation" or len(filled) == 1)
    is_total = fold(line.name) in ("total", "totales", "totals") and not line.id
    is_heading = alone and (
        not line.name or words.is_heading(written) or _is_section_name(line.name)
    )
    if included is False or not filled or is_total or (included is None and is_heading):
        line.role, line.remarks = "skipped", []
    elif included is None and alone:
        heading = words.looks_plural(line.name) or written.isupper() or len(filled) > 1
        line.role, line.remarks = "skipped" if heading else "entry", []
        doubt = Refusal("taken_as_heading") if heading else Refusal("only_a_name")
        line.flag_name("warning", doubt)
    elif not included and above and _is_extra_attack(line, above, written):
        attach_part(line, above, is_attack=True)
        line.flag_name("warning", Refusal("taken_as_attack", name=above.name))
    elif not line.name:
        line.flag_name("error", Refusal("name_missing"))


def _is_section_name(name: str) -> bool:
    """Return whether a name heads a section: "Shields" and "Light armor" do, but not "Shield"."""
    parts = fold(name).split()
    is_many = any(each in _MASS_NOUNS or (kind_in(each) and each[-1] == "s") for each in parts)
    return len(parts) <= 3 and is_many


def _is_extra_attack(line: Line, above: Line, written: str) -> bool:
    """Return whether a row is another attack of the weapon above it."""

    def has_body(each: Line) -> bool:
        return bool(each.cell("weight") or each.cell("price"))

    hurts = DICE.search(line.cell("damage")) or line.cell("damage")[:1].isdigit()
    if line.id or {line.kind, above.kind} - {"weapon", "shield"} or not hurts or has_body(line):
        return False
    if fold(line.name) in ("or", "o") or (written[:1] in "_*" and written[1:2] not in "_*"):
        return True
    return has_body(above) and (not line.name or (line.name.islower() and not above.name.islower()))


def attach_part(part: Line, line: Line, is_attack: bool) -> None:
    """Make `part` a part of `line`'s entry: a further attack, or more of its cells."""
    part.role, part.kind, part.kind_guessed = "part", line.kind, False
    if is_attack:
        part.attack = 1 + sum(each.attack is not None for each in line.parts)
    line.parts.append(part)


def _attach_exported_attacks(lines: list[Line]) -> None:
    """Attach an export's rows of further attacks to their weapons.

    They go by id, so that sorting the sheet does no harm. Of copies, the one above counts.
    """
    weapons = {line.id: line for line in reversed(lines) if line.id and line.role == "entry"}
    for line in (line for line in lines if line.role == "entry" and line.kind == "weapon"):
        found = _FURTHER_ATTACK.fullmatch(line.id)
        if not found:
            weapons[line.id] = line
        elif found[1] in weapons and not _FURTHER_ATTACK.fullmatch(found[1]):
            weapon, place = weapons[found[1]], int(found[2]) - 1
            is_copy = any(each.id == line.id for each in weapon.parts)
            attach_part(line, weapon, is_attack=False)
            line.attack, line.name, line.id = (
                place,
                line.name.strip("_"),
                "" if is_copy else line.id,
            )
            line.remarks = [each for each in line.remarks if each.reason.code != "name_missing"]
            for added in line.parts:
                attach_part(added, weapon, is_attack=True)
            line.parts = []
        else:
            line.role = "skipped"
            line.flag_name("warning", Refusal("attack_without_weapon"))
