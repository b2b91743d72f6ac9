"""What each row is: an entry of some kind, a heading, or a part of another row's entry."""

import re
from collections.abc import Iterable

from charsheet.formats.preview import Choices
from charsheet.formats.tables import words
from charsheet.formats.tables.cells.weapon_skills import guess_skill
from charsheet.formats.tables.fields import NOTES
from charsheet.formats.tables.headers import DICE
from charsheet.formats.tables.kind_words import kind_named
from charsheet.formats.tables.lines import Line, MappedTable, unguarded
from charsheet.formats.tables.rows import Formula
from charsheet.formats.tables.table_kinds import TELLTALES, TableKind
from rules import limits
from rules.equipment import KINDS as ITEM_KINDS
from rules.refusals import Refusal
from rules.text import fold

_FURTHER_ATTACK = re.compile(r"(.+) #(\d{1,3})")
_LEARNED = ("skill", "technique", "spell", "trait")
_SHIELD = re.compile(r"\b(escudo|shield|broquel|rodela|buckler|paves)s?\b")


def give_roles(tables: Iterable[MappedTable], choices: Choices) -> None:
    for mapped in tables:
        section, above = mapped.kind, None
        for line in mapped.lines:
            _join_overflow(line)
            line.id = unguarded(line.cell("id"))
            kind = mapped.kind if mapped.kind.chosen else _kind(line, section)
            line.kind, line.kind_words = choices.row_kinds.get(line.index, kind.kind), kind.words
            line.kind_guessed = kind.guessed and line.index not in choices.row_kinds
            _name(line)
            _give_role(line, above, choices.included.get(line.index))
            if line.role == "skipped" and line.index not in choices.included and line.name:
                section = _section(line, mapped.kind)
            above = above if line.role == "part" else line if line.role == "entry" else None
        _attach_exported_attacks(mapped.lines)


def _join_overflow(line: Line) -> None:
    fields = line.mapped.columns.fields
    if not any(line.cells[len(fields) :]):
        return
    # A list in the last column is often left unquoted.
    extra = line.cells[len(fields) - 1 :]
    if fields[-1] in ("properties", "places", "defaults", NOTES) and not extra[0][:1].isdigit():
        line.cells = (*line.cells[: len(fields) - 1], ", ".join(filter(None, extra)))
    else:
        line.about(len(fields), "error", Refusal("extra_cells"))


def _section(heading: Line, of_table: TableKind) -> TableKind:
    """Among skills, "Weapons" heads more skills. Only a table of items has items of any kind."""
    kind = kind_named(heading.name)
    if of_table.kind in ITEM_KINDS:
        fits = kind in ITEM_KINDS
    else:
        fits = kind in _LEARNED and of_table.kind in _LEARNED
    return TableKind(kind, heading.name) if fits else of_table


def _kind(line: Line, around: TableKind) -> TableKind:
    written = line.cell("kind")
    if around.kind == "translation":
        return around._replace(words=written or around.words)
    if (kind := kind_named(written)) and kind not in ("template", "translation"):
        return TableKind(kind, written)
    # A section of ammunition may end under a heading that wasn't known for one.
    is_in_a_section = around.kind == "ammunition" != line.mapped.kind.kind
    if line.id or not (is_in_a_section or around.kind in ("weapon", "armor", "gear", "skill")):
        return around
    if any(map(line.cell, TELLTALES.get(around.kind, ()))):
        return around
    for other in ("weapon", "shield", "armor", "skill"):
        if line.cell(TELLTALES[other][0]):
            return TableKind(other, guessed=True)
    if around.kind == "armor" and _SHIELD.search(fold(line.cell("name"))):
        return TableKind("shield", guessed=True)
    is_mixed = {"damage", "dr"} <= {*line.mapped.columns.fields} and not around.words
    if is_mixed and not guess_skill(line.cell("name")):
        return TableKind("gear", guessed=True)
    return around


def _name(line: Line) -> None:
    written = line.cell("name") or line.cell("name_es") or line.cell("name_en")
    line.name = unguarded(written) if line.id else clean_name(written, line.kind)
    if isinstance(written, Formula):
        line.about_name("error", Refusal("formula_not_stored"))
    if len(line.name) > limits.NAME_LENGTH:
        line.about_name("error", Refusal("cell_too_long", limit=limits.NAME_LENGTH))
    if (mark := words.TRAILING_NOTE.search(written)) and not line.name.endswith(mark[0]):
        line.about_name("warning", Refusal("taken_as_footnote", text=mark[0].strip()))


def clean_name(cell: str, kind: str) -> str:
    name = words.without_footnotes(unguarded(cell)).strip("_")
    # Of gear, "(6)" is how many come together.
    name = words.TRAILING_NOTE.sub("", name) if kind in ("weapon", "armor", "shield") else name
    return "" if not name.strip("-–—− ") else " ".join(name.split())


def _give_role(line: Line, above: Line | None, included: bool | None) -> None:
    written, filled = line.cell("name"), [cell for cell in line.cells if cell]
    has_columns = len(line.mapped.columns.fields) > 1
    alone = len(set(filled)) == 1 and (has_columns or filled[0].startswith(("**", "#")))
    # A name may be the same in both languages.
    alone = alone and not line.id and (line.kind != "translation" or len(filled) == 1)
    is_total = fold(line.name) in ("total", "totales", "totals") and not line.id
    is_heading = alone and (not line.name or words.is_heading(written) or _names_a_kind(line.name))
    if included is False or not filled or is_total or (included is None and is_heading):
        line.role, line.remarks = "skipped", []
    elif included is None and alone:
        heading = words.looks_plural(line.name) or written.isupper() or len(filled) > 1
        line.role, line.remarks = "skipped" if heading else "entry", []
        line.about_name("warning", Refusal("taken_as_heading" if heading else "only_a_name"))
    elif not included and above and _continues(line, above, written):
        attach(line, above, is_attack=True)
        line.about_name("warning", Refusal("taken_as_attack", name=above.name))
    elif not line.name:
        line.about_name("error", Refusal("name_missing"))


def _names_a_kind(name: str) -> bool:
    """Alone in a row, "Shield" may be one, but "Ammunition" heads a section."""
    is_mass_noun = fold(name) in ("armor", "armour") or kind_named(name) in ("gear", "ammunition")
    return " " not in name and bool(kind_named(name)) and (is_mass_noun or words.looks_plural(name))


def _continues(line: Line, above: Line, written: str) -> bool:
    def has_body(each: Line) -> bool:
        return bool(each.cell("weight") or each.cell("price"))

    hurts = DICE.search(line.cell("damage")) or line.cell("damage")[:1].isdigit()
    if line.id or {line.kind, above.kind} - {"weapon", "shield"} or not hurts or has_body(line):
        return False
    if fold(line.name) in ("or", "o") or (written[:1] in "_*" and written[1:2] not in "_*"):
        return True
    return has_body(above) and (not line.name or (line.name.islower() and not above.name.islower()))


def attach(part: Line, line: Line, is_attack: bool) -> None:
    part.role, part.kind, part.kind_guessed = "part", line.kind, False
    if is_attack:
        # Under an exported weapon, a row with no id is an attack that it didn't have.
        earlier = sum(each.attack is not None for each in line.parts)
        part.attack = limits.LIST_LENGTH if line.id else earlier + 1
    line.parts.append(part)


def _attach_exported_attacks(lines: list[Line]) -> None:
    """By their ids, so that sorting the sheet does no harm."""
    weapons = {line.id: line for line in reversed(lines) if line.id and line.role == "entry"}
    for line in (line for line in lines if line.role == "entry" and line.kind == "weapon"):
        if not (found := _FURTHER_ATTACK.fullmatch(line.id)):
            continue
        if found[1] in weapons and not _FURTHER_ATTACK.fullmatch(found[1]):
            attach(line, weapons[found[1]], is_attack=False)
            line.attack, line.name = int(found[2]) - 1, line.name.strip("_")
            line.remarks = [each for each in line.remarks if each.reason.code != "name_missing"]
        else:
            line.role = "skipped"
            line.about_name("warning", Refusal("attack_without_weapon"))
