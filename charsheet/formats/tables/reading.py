"""A whole file, read as weapons for a supplement. Nothing is written here."""

from collections import Counter, defaultdict
from collections.abc import Iterator, Mapping, Sequence
from dataclasses import dataclass, field
from typing import Any

from charsheet.formats.ids import id_for
from charsheet.formats.tables import words
from charsheet.formats.tables.cells.facts import Facts
from charsheet.formats.tables.cells.numbers import Mark, decimal_mark, leading_fraction, spelled_out
from charsheet.formats.tables.columns import Columns, map_columns
from charsheet.formats.tables.headers import unit_of
from charsheet.formats.tables.kinds.weapons import make_item
from charsheet.formats.tables.lines import Line, Remark, read_line
from charsheet.formats.tables.rows import Grid, check_row_count
from charsheet.formats.tables.structure import Table, find_tables
from rules.equipment import Item
from rules.refusals import Refusal
from rules.skills import Skill
from rules.supplements import Supplement
from rules.text import fold
from rules.weapons.properties import PropertyDefinition

_MEASURES = ("weight", "length", "max_range", "price")
_COUNTS = ("magazine", "integrity")
_HURTS = {"damage", "quality", "material"}
# Said once for a column, however many rows it is true of.
_SAID_ONCE = ("coins_converted",)


@dataclass(frozen=True)
class Choices:
    """What the user decided in the preview. Rows go by their `Line.index`."""

    columns: Mapping[int, Mapping[int, str]] = field(default_factory=dict)
    mark: Mark | None = None
    cells: Mapping[int, Mapping[int, str]] = field(default_factory=dict)
    skills: Mapping[int, str] = field(default_factory=dict)
    included: Mapping[int, bool] = field(default_factory=dict)
    encoding: str = ""


@dataclass
class Reading:
    tables: list[tuple[Table, Columns]]
    lines: list[Line]
    new_properties: list[PropertyDefinition]
    table_remarks: list[Remark]

    @classmethod
    def refused(cls, refusal: Refusal) -> "Reading":
        return cls([], [], [], [Remark("error", refusal)])

    @property
    def remarks(self) -> list[Remark]:
        return [*self.table_remarks, *(each for line in self.lines for each in line.remarks)]

    @property
    def has_errors(self) -> bool:
        return any(remark.severity == "error" for remark in self.remarks)

    @property
    def weapons(self) -> list[Any]:
        """The entries of the rows that have no error. From a library, they needn't be weapons."""
        return [line.item for line in self.lines if line.item and not line.failed]

    @property
    def outcomes(self) -> Counter[str]:
        return Counter(line.outcome for line in self.lines)


def read_weapons(
    grids: list[Grid],
    supplement: Supplement,
    skills: Sequence[Skill],
    choices: Choices | None = None,
) -> Reading:
    """Raises a Refusal if the file as a whole can't be read."""
    choices = choices or Choices()
    tables = _mapped(find_tables(grids), choices)
    lines = list(_lines(tables, supplement, choices))
    check_row_count(len(lines))
    mark = choices.mark or decimal_mark(_cells(lines, _MEASURES), _cells(lines, _COUNTS))

    weights = list(_cells(lines, ["weight"]))
    paired = any("/" in cell and not leading_fraction(spelled_out(cell)) for cell in weights)

    above = None
    for line in lines:
        line.facts.mark, line.facts.paired_weights = mark, paired
        read_line(line)
        line.facts.skill = choices.skills.get(line.index, line.facts.skill)
        _give_role(line, above, choices.included.get(line.index))
        if line.role == "attack" and above:
            above.attacks.append(line)
        else:
            above = line if line.role == "weapon" else None
    _note_missing_units(lines)
    _make_items([line for line in lines if line.role == "weapon"], supplement, skills)
    _say_once(lines)
    reading = Reading(tables, lines, _new_properties(lines, supplement), [*_about(tables)])
    if not reading.weapons and not reading.has_errors:
        reading.table_remarks.append(Remark("error", Refusal("no_weapons")))
    return reading


def _mapped(tables: list[Table], choices: Choices) -> list[tuple[Table, Columns]]:
    if not tables:
        raise Refusal("no_table")

    def mapped(any_will_do: bool) -> list[tuple[Table, Columns]]:
        return [
            (table, map_columns(table, choices.columns.get(index, {}), any_will_do))
            for index, table in enumerate(tables)
        ]

    strict = mapped(any_will_do=False)
    return strict if any("name" in c.fields for _, c in strict) else mapped(any_will_do=True)


def _lines(
    tables: list[tuple[Table, Columns]], supplement: Supplement, choices: Choices
) -> Iterator[Line]:
    rows = ((table, columns, row) for table, columns in tables for row in table.rows)
    for index, (table, columns, row) in enumerate(rows):
        cells = row.cells
        if fixes := choices.cells.get(index):
            fixed = {**dict(enumerate(cells)), **fixes}
            cells = tuple(fixed.get(column, "") for column in range(max(fixed) + 1))
        if "name" in columns.fields:
            yield Line(index, row.number, table, columns.fields, cells, Facts(supplement, None))


def _cells(lines: list[Line], fields: Sequence[str]) -> Iterator[str]:
    for line in lines:
        for name in fields:
            yield from (cell for _, cell in line.cells_of(name))


def _give_role(line: Line, above: Line | None, included: bool | None) -> None:
    """Tell a weapon from a heading, a footnote, or another attack of the weapon above."""
    column, written = next(line.cells_of("name"))
    filled = [cell for cell in line.cells if cell]
    alone = len(set(filled)) == 1 and (len(line.fields) > 1 or filled[0].startswith(("**", "#")))
    if (
        included is False
        or not filled
        or fold(line.name) in ("total", "totales", "totals")
        or (included is None and alone and (not line.name or words.is_heading(written)))
    ):
        line.role, line.remarks = "skipped", []
    elif included is None and alone:
        heading = words.looks_plural(line.name) or written.isupper() or len(filled) > 1
        line.role, line.remarks = "skipped" if heading else "weapon", []
        doubt = Refusal("taken_as_heading") if heading else Refusal("only_a_name")
        line.remark("warning", doubt, column)
    elif not included and above and _continues(line, above, written):
        line.role = "attack"
        line.remark("warning", Refusal("taken_as_attack", name=above.name), column)
    elif not line.name:
        line.remark("error", Refusal("name_missing"), column)


def _continues(line: Line, above: Line, written: str) -> bool:
    def has_body(each: Line) -> bool:
        return any(each.facts.item.get(name) is not None for name in ("weight", "price"))

    if above.table is not line.table or not line.facts.attack.get("damage") or has_body(line):
        return False
    if fold(line.name) in ("or", "o") or (written[:1] in "_*" and written[1:2] not in "_*"):
        return True
    return has_body(above) and (not line.name or (line.name.islower() and not above.name.islower()))


def _make_items(lines: list[Line], supplement: Supplement, skills: Sequence[Skill]) -> None:
    existing: dict[str, list[Item]] = defaultdict(list)
    for item in supplement.items:
        for spelling in item.name.spellings if item.attacks else ():
            existing[spelling].append(item)
    taken, updated = {item.id for item in supplement.items}, set()
    namesakes: dict[str, list[Line]] = defaultdict(list)
    for line in lines:
        earlier = namesakes[fold(line.name)]
        if earlier and line.name:
            column, _ = next(line.cells_of("name"))
            if line.cells == earlier[-1].cells:
                line.role = "skipped"
                line.remark("warning", Refusal("repeated_row", row=earlier[-1].number), column)
                continue
            line.remark("warning", Refusal("repeated_name", row=earlier[-1].number), column)
        earlier.append(line)
        line.replaces = next((i for i in existing[fold(line.name)] if i.id not in updated), None)
        numbered = f"{line.name} {len(earlier)}" if len(earlier) > 1 else line.name
        line.item = make_item(line, id_for(numbered, taken), skills)
        taken.add(line.item.id)
        updated.add(line.item.id)


def _new_properties(lines: list[Line], supplement: Supplement) -> list[PropertyDefinition]:
    known = {each.id for each in supplement.properties}
    new: dict[str, PropertyDefinition] = {}
    for line in (line for line in lines if line.role != "skipped" and not line.failed):
        for each in line.facts.properties.values():
            if each.own and each.id not in known and each.id not in new:
                new[each.id] = each.own
                column, _ = next(line.cells_of("properties"))
                line.remark("warning", Refusal("new_property", name=each.own.name), column)
    return list(new.values())


def _note_missing_units(lines: list[Line]) -> None:
    """A bare 4 is kilograms, which may surprise in a column where the others say "lb"."""
    in_pounds = {id(x.table) for x in lines if any("lb" in c for _, c in x.cells_of("weight"))}
    for line in (line for line in lines if id(line.table) in in_pounds):
        for column, cell in line.cells_of("weight"):
            if cell[-1:].isdigit() and cell != "0" and not unit_of(line.table.label(column)):
                line.remark("warning", Refusal("unit_assumed", text=cell[:40]), column)


def _say_once(lines: list[Line]) -> None:
    said = set()
    for line in lines:
        for remark in [each for each in line.remarks if each.reason.code in _SAID_ONCE]:
            if (remark.reason.code, remark.column) in said:
                line.remarks.remove(remark)
            said.add((remark.reason.code, remark.column))


def _about(tables: list[tuple[Table, Columns]]) -> Iterator[Remark]:
    any_read = any("name" in columns.fields for _, columns in tables)
    any_damage = any(_HURTS & {*columns.fields} for _, columns in tables)
    for table, columns in tables:
        first = table.rows[0].number
        if "name" not in columns.fields:
            severity = "warning" if any_read else "error"
            yield Remark(severity, Refusal("no_name_column"), first, None, table.sheet)  # type: ignore[arg-type]
            continue
        if any_damage and not _HURTS & {*columns.fields}:
            yield Remark("warning", Refusal("perhaps_not_weapons"), first, None, table.sheet)
        if not table.header:
            yield Remark("warning", Refusal("no_header"), first, None, table.sheet)
        for column, guess in columns.guesses:
            yield Remark("warning", guess, None, table.label(column), table.sheet)
