"""The tables of a file, read as entries for a supplement. Nothing is written here."""

from collections.abc import Callable, Iterator, Mapping, Sequence
from dataclasses import replace
from functools import partial
from itertools import count

from charsheet.formats.layouts import Layout
from charsheet.formats.preview import EMPTY_SUPPLEMENT, Choices, Preview, Remark, Track, merge_rows
from charsheet.formats.tables.cells.facts import Facts
from charsheet.formats.tables.cells.numbers import decimal_mark, expand_fractions, leading_fraction
from charsheet.formats.tables.entries.building import read_entry, taken_ids
from charsheet.formats.tables.entries.exported_rows import mark_untouched
from charsheet.formats.tables.entries.matching import join_namesakes, kinds_by_id, match_entries
from charsheet.formats.tables.entries.remarks import add_table_remarks
from charsheet.formats.tables.entries.translations import apply_translations
from charsheet.formats.tables.grids import Grid, check_row_count
from charsheet.formats.tables.layout.columns import map_columns
from charsheet.formats.tables.layout.lines import Line, MappedTable, Verdict
from charsheet.formats.tables.layout.roles import assign_roles
from charsheet.formats.tables.layout.row_kinds import kind_of_table
from charsheet.formats.tables.layout.structure import Table, find_tables
from charsheet.formats.tables.layout.units import FIELD_UNITS, unit_of_column
from charsheet.formats.tables.vocabulary.headers import language_of
from charsheet.formats.tables.vocabulary.kind_words import kind_in
from rules.catalogue.supplements import Supplement
from rules.core.refusals import Refusal
from rules.core.text import fold
from rules.weapons.properties import PropertyDefinition

_MEASURES = ("weight", "length", "max_range", "price")
_COUNTS = ("magazine", "integrity")
# Uses name effects, and arms name skills, materials and ammunition. The rest are in stage 1.
_STAGES = {"effect": 0, "weapon": 2, "shield": 2}


def read_tables(
    grids: list[Grid],
    supplement: Supplement,
    known: Supplement,
    choices: Choices,
    original: Supplement = EMPTY_SUPPLEMENT,
    track: Track = iter,
) -> Preview:
    """Preview what importing the tables in `grids` would do to `supplement`.

    Raises a Refusal if the file as a whole can't be read. `known` has skills, effects and
    materials that rows may name. `original` is the supplement that an exported workbook carries.
    """
    tables = _map_tables(find_tables(grids), choices, kinds_by_id(supplement, original))
    lines = [line for each in tables for line in each.lines]
    check_row_count(len(lines) if original is EMPTY_SUPPLEMENT else 0)
    assign_roles(tables, choices)
    join_namesakes([line for line in lines if line.kind != "translation"])
    chosen = [line for line in lines if line.role == "entry"]
    entries = [line for line in chosen if line.kind != "translation"]
    match_entries(entries, supplement, original)
    for line in (line for line in entries if line.id and line.base):
        mark_untouched(line, supplement, original, forced=choices.included.get(line.index, False))

    materials = (*original.materials, *known.materials)
    lender = replace(original, materials=materials, skills=known.skills, effects=known.effects)
    taken = taken_ids(supplement, entries)
    for stage in range(3):
        so_far = merge_rows(supplement, [line for line in entries if line.is_imported])
        new_facts = _facts_factory(so_far, lender, lines, choices)
        wanted = [line for line in entries if _STAGES.get(line.kind, 1) == stage]
        for line in track(wanted) if stage == 2 else wanted:
            read_entry(line, new_facts, taken, choices.skills.get(line.index))

    after = _add_definitions(Preview.of(supplement, entries).after, lender, entries)
    if translations := [line for line in chosen if line.kind == "translation"]:
        after = apply_translations(after, [line for line in translations if not line.failed])
    add_table_remarks(tables)
    preview = Preview(supplement, after, lines, tables=tables)
    if not preview.entries and not preview.has_errors:
        preview.file_remarks.append(Remark("error", Refusal("no_entries")))
    return preview


def _map_tables(
    tables: list[Table], choices: Choices, ids: Mapping[str, set[str]]
) -> list[MappedTable]:
    """Map each table's columns and kind, and make its lines, with the user's corrected cells."""
    if not tables:
        raise Refusal("no_table")
    for any_will_do in (False, True):
        found = [_map_table(x, at, choices, any_will_do, ids) for at, x in enumerate(tables)]
        if any(each.kind.kind for each in found):
            break
    indexes = count()
    for each in found:
        for row, index in zip(each.table.rows, indexes, strict=False):
            cells = row.cells
            if fixes := choices.cells.get(index):
                fixed = {**dict(enumerate(cells)), **fixes}
                cells = tuple(fixed.get(column, "") for column in range(max(fixed) + 1))
            if each.kind.kind:
                line = Line(index=index, number=row.number, mapped=each, cells=cells)
                line.sheet = each.table.sheet
                each.lines.append(line)
    return found


def _map_table(
    table: Table, number: int, choices: Choices, any_will_do: bool, ids: Mapping[str, set[str]]
) -> MappedTable:
    """Work out a table's columns, kind and units. With no name column, its kind is empty."""
    labels = tuple(fold(table.label(column)) for column in range(table.width))
    heading = kind_in(table.title or table.tab)
    blank = Layout(labels=labels, has_header=bool(table.header), heading=heading)
    earlier = blank.recall(choices.remembered, (cell for row in table.rows for cell in row.cells))
    layout = choices.over(earlier, number)
    columns = map_columns(table, layout.columns, any_will_do)
    kind = kind_of_table(table, columns.fields, ids) if "name" in columns.fields else Verdict("")
    units = {
        column: unit_of_column(table, column, field, layout.units.get(column), layout.usual_units)
        for column, field in enumerate(columns.fields)
        if field in FIELD_UNITS
    }
    language = columns.language or layout.language or language_of(*table.header) or "en"
    return MappedTable(table, columns, kind, layout, earlier.has_choices, language, units)


def _facts_factory(
    supplement: Supplement, lender: Supplement, lines: list[Line], choices: Choices
) -> Callable[..., Facts]:
    """Return a constructor of `Facts`, preset with what holds for the whole file."""

    def cells(*fields: str) -> Iterator[str]:
        return (line.cell(field) for line in lines for field in fields)

    materials = (*supplement.materials, *lender.materials)
    properties = (*supplement.properties, *lender.properties)
    effects = (*supplement.effects, *lender.effects)
    slashed = (cell for cell in cells("weight") if "/" in cell)
    rounds = (item.name for item in reversed(supplement.items) if item.kind == "ammunition")
    return partial(
        Facts,
        supplement=replace(supplement, materials=materials, properties=properties, effects=effects),
        mark=choices.mark or decimal_mark(cells(*_MEASURES), cells(*_COUNTS)),
        price_mark=decimal_mark(cells("price"), ()),
        skills=(*supplement.skills, *lender.skills),
        ammunition={spelling: name for name in rounds for spelling in name.spellings},
        paired_weights=any(not leading_fraction(expand_fractions(cell)) for cell in slashed),
    )


def _add_definitions(after: Supplement, lender: Supplement, lines: Sequence[Line]) -> Supplement:
    """Add to `after` the materials and properties that its changed entries name and it lacks.

    They come from `lender`. A property that a row made up is added too, with a warning.
    """
    changed = [line for line in lines if line.is_imported and line.entry != line.replaces]
    after = after.borrow_from(lender, [line.entry for line in changed])
    known = {each.id for each in after.properties}
    new: dict[str, PropertyDefinition] = {}
    for line in (each for whole in changed for each in (whole, *whole.parts)):
        for each in line.facts.properties.values():
            if each.own and each.id not in known and each.id not in new:
                new[each.id] = each.own
                column = next(iter(line.positions.get("properties", [0])))
                line.flag_cell(column, "warning", Refusal("new_property", name=each.own.name))
    return after.with_properties([*new.values()])
