"""What each row is: an entry of some kind, a heading, or a part of another row's entry."""

import re
from collections.abc import Iterable

from charsheet.formats.preview import Choices
from charsheet.formats.tables.cells.damage import split_damages
from charsheet.formats.tables.grids import FormulaCell
from charsheet.formats.tables.layout.lines import Line, MappedTable, unescape
from charsheet.formats.tables.layout.row_kinds import kind_of_row, kind_of_section
from charsheet.formats.tables.vocabulary import words
from charsheet.formats.tables.vocabulary.fields import IGNORED, NOTES
from charsheet.formats.tables.vocabulary.headers import DICE
from charsheet.formats.tables.vocabulary.kind_words import is_section
from rules.core import limits
from rules.core.refusals import Refusal
from rules.core.text import fold

_FURTHER_ATTACK = re.compile(r"(.+) #(\d{1,3})")
# How a row's name starts if it goes on with the weapon above: "(Unfolded)", "or", "– thrown".
_GOES_ON = re.compile(r"""[(\[\-–—+>↳→└…〃]|"$|(or|o|ou)\b|(thrown|lanzad[oa]|arrojad[oa])$""")


def assign_roles(tables: Iterable[MappedTable], choices: Choices) -> None:
    """Set each line's id, kind, name and role: an entry, a part of one, or skipped."""
    for mapped in tables:
        section, above = mapped.kind, None
        for line in mapped.lines:
            _join_overflow(line)
            line.id = unescape(line.cell("id"))
            remembered = mapped.layout.row_kinds.get(fold(line.cell("name")))
            verdict = kind_of_row(line, section, choices.row_kinds.get(line.index, remembered))
            is_left_out = verdict.kind == IGNORED
            verdict = section if is_left_out else verdict
            line.kind, line.kind_words, line.kind_guessed, line.rival_kind = verdict
            _read_name(line)
            included = choices.included.get(line.index, False if is_left_out else None)
            _assign_role(line, above, included)
            if line.role == "skipped" and line.index not in choices.included and line.name:
                section = kind_of_section(line)
            elif line.rival_kind == section.kind == "ammunition":
                section = mapped.kind
            above = above if line.role == "part" else line if line.role == "entry" else None
            if above and line.kind == "weapon" and not line.id:
                _split_attacks(line, above)
        _attach_exported_attacks(mapped.lines)


def _split_attacks(line: Line, weapon: Line) -> None:
    """Make a further attack of `weapon` from each damage after the first in a line's cell."""
    for column, cell in line.cells_of("damage"):
        first, *others = split_damages(cell)
        for damage in others:
            line.cells = (*line.cells[:column], first, *line.cells[column + 1 :])
            cells = (*[""] * column, damage)
            part = Line(index=line.index, number=line.number, mapped=line.mapped, cells=cells)
            attach_part(part, weapon, is_attack=True)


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


def _read_name(line: Line) -> None:
    """Set a line's name from its cells, and flag what is wrong with it."""
    written = line.cell("name") or line.cell("name_es") or line.cell("name_en")
    line.name = unescape(written) if line.id else clean_name(written, line.kind)
    if isinstance(written, FormulaCell):
        line.flag_name("error", Refusal("formula_not_stored"))
    if len(line.name) > limits.NAME_LENGTH and not line.id:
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
    alone = alone and bool(line.name or not DICE.match(line.cell("damage")))
    is_total = fold(line.name) in ("total", "totales", "totals") and not line.id
    is_heading = alone and (not line.name or words.is_heading(written) or is_section(line.name))
    if included is False or not filled or is_total or (included is None and is_heading):
        line.role, line.remarks = "skipped", []
    elif included is None and alone:
        after = line.index - line.mapped.lines[0].index + 1
        is_repeated = any(x.cell("name") == written for x in line.mapped.lines[after : after + 1])
        heading = is_repeated or words.looks_plural(line.name) or written.isupper() or filled[1:]
        line.role, line.remarks = "skipped" if heading else "entry", []
        doubt = Refusal("taken_as_heading") if heading else Refusal("only_a_name")
        line.flag_name("warning", doubt)
    elif not included and above and _is_extra_attack(line, above, written):
        attach_part(line, above, is_attack=True)
        line.name = line.name.strip('()[]-–—+>↳→└…〃" ')
        line.flag_name("warning", Refusal("taken_as_attack", name=above.name))
    elif not line.name:
        line.flag_name("error", Refusal("name_missing"))


def _is_extra_attack(line: Line, above: Line, written: str) -> bool:
    """Return whether a row is another attack of the weapon above it."""
    has_body, is_under_body = (bool(x.cell("weight") or x.cell("price")) for x in (line, above))
    hurts = DICE.search(line.cell("damage")) or line.cell("damage")[:1].isdigit()
    if line.id or {line.kind, above.kind} - {"weapon", "shield"} or not hurts or has_body:
        return False
    name = fold(line.name)
    if _GOES_ON.match(name) or (written[:1] in "_*" and written[1:2] not in "_*"):
        return True
    is_grip = name in words.HANDS or name in ("", fold(above.name))
    return is_under_body and (is_grip or (line.name.islower() and not above.name.islower()))


def attach_part(part: Line, line: Line, is_attack: bool) -> None:
    """Make `part` a part of `line`'s entry: a further attack, or more of its cells."""
    part.role, part.kind, part.kind_guessed, part.rival_kind = "part", line.kind, False, ""
    if is_attack:
        part.attack = 1 + sum(each.attack is not None for each in line.parts)
    line.parts.append(part)
    # Its own further attacks come with it.
    for attack in part.parts:
        attach_part(attack, line, is_attack=True)
    part.parts = []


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
            line.attack, line.name = place, line.name.strip("_")
            line.id = "" if is_copy else line.id
            line.remarks = [each for each in line.remarks if each.reason.code != "name_missing"]
        else:
            line.role = "skipped"
            line.flag_name("warning", Refusal("attack_without_weapon"))
