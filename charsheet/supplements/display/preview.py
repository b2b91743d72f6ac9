"""The template context of an import's preview: its tables, columns and rows."""

from collections.abc import Callable, Iterable, Sequence
from typing import Any, NamedTuple

from django.conf import settings
from django.utils.translation import gettext_lazy as _

from charsheet.formats.decoding import ENCODINGS
from charsheet.formats.preview import Preview, PreviewRow
from charsheet.formats.tables.kinds import KINDS
from charsheet.formats.tables.layout.lines import Line, MappedTable
from charsheet.formats.tables.layout.structure import Table
from charsheet.formats.tables.layout.units import FIELD_UNITS
from charsheet.formats.tables.vocabulary.fields import COMMON, HEADERS, IGNORED, NOTES
from charsheet.formats.tables.vocabulary.headers import unit_of
from charsheet.supplements.display import entry_facts
from charsheet.wording.labels import ITEM_KINDS
from charsheet.wording.numbers import text
from rules.core.units import KILOGRAMS_IN, METRES_IN
from rules.entries import Entry

COLUMN_FIELDS = (*HEADERS, IGNORED)
UNIT_NAMES = (*KILOGRAMS_IN, *METRES_IN)
KIND_NAMES = {
    **ITEM_KINDS,
    "skill": _("Skill"),
    "technique": _("Technique"),
    "spell": _("Spell"),
    "trait": _("Trait"),
    "modifier": _("Modifier"),
    "effect": _("Effect"),
    "material": _("Material"),
    "property": _("Property"),
    "template": _("Template"),
    "translation": _("Translation"),
}
_OUTCOME_ORDER = {"failed": 0, "changed": 1}
NAMES_SHOWN = 8


def _is_weapon_without_skill(row: PreviewRow) -> bool:
    is_weapon = isinstance(row, Line) and row.kind == "weapon" and row.is_imported
    return is_weapon and not any(attack.defaults for attack in row.entry.attacks)


FILTERS: dict[str, Callable[[Sequence[PreviewRow]], list[PreviewRow]]] = {
    # Errors and changes come first, so that a long table doesn't hide them on a later page.
    "": lambda rows: sorted(
        rows, key=lambda row: _OUTCOME_ORDER.get(row.outcome, len(_OUTCOME_ORDER))
    ),
    "remarks": lambda rows: [row for row in rows if row.remarks],
    "doubted": lambda rows: [row for row in rows if row.rival_kind and row.role == "entry"],
    "guessed": lambda rows: [x for x in rows if isinstance(x, Line) and x.facts.skill_guessed],
    "unskilled": lambda rows: list(filter(_is_weapon_without_skill, rows)),
}


class Column(NamedTuple):
    """A column of an imported table, with the field and the unit that it is read as."""

    label: str
    field: str
    example: str
    unit: str
    unit_assumed: bool
    units: Iterable[str]


def preview_context(preview: Preview, shown: Iterable[PreviewRow], units: str) -> dict[str, Any]:
    ambiguous = (each for each in preview.remarks if each.reason.code == "ambiguous_number")
    followers = preview.indirect_changes
    return {
        "preview": preview,
        "outcomes": dict(preview.outcomes),
        "counts": {name: len(chosen(preview.rows)) for name, chosen in FILTERS.items() if name},
        "ambiguous": next((each.reason.arguments["text"] for each in ambiguous), None),
        "languages": dict(settings.LANGUAGES),
        "encodings": ENCODINGS,
        "encoding_in_doubt": any(
            each.reason.code in ("encoding_assumed", "not_text") for each in preview.file_remarks
        ),
        "kinds": {name: KIND_NAMES[name] for name in KINDS if name != "template"},
        "tables": [_table_context(each, len(preview.tables)) for each in preview.tables],
        "has_weapons": any(row.kind == "weapon" for row in preview.rows),
        "followers": len(followers),
        "follower_names": ", ".join(text(each.title) for each in followers[:NAMES_SHOWN]),
        "rows": [_row_context(row, units, preview) for row in shown],
    }


def _table_context(mapped: MappedTable, among: int) -> dict[str, Any]:
    """Return what the preview shows of one table. `among` is how many tables the file has."""
    table = mapped.table
    kinds = [*dict.fromkeys(x.kind for x in mapped.lines if x.role != "skipped")]
    # A column stands for what it means to the first kind that has a use for it.
    meant = {
        column: field
        for kind in reversed(kinds)
        for field, columns in mapped.columns.of_kind(kind).items()
        for column in columns
        if field != NOTES
    }
    usable = {*COMMON, *(field for kind in kinds or KINDS for field in KINDS[kind].readers)}
    offered = {name: text(header) for name, header in HEADERS.items() if name in usable}
    columns = [_describe_column(mapped, at, meant.get(at, NOTES)) for at in range(table.width)]
    return {
        "title": table.sheet or table.title,
        "count": sum(line.role == "entry" for line in mapped.lines),
        "kind": mapped.layout.kind,
        "found": ", ".join(str(KIND_NAMES[each]) for each in kinds),
        "guessed": any(line.kind_guessed for line in mapped.lines),
        "is_recalled": mapped.is_recalled,
        "language": mapped.language,
        "is_bilingual": bool(mapped.columns.language),
        "first": min((line.number for line in mapped.lines), default=0),
        "last": max((line.number for line in mapped.lines), default=0),
        "fields": {**dict(sorted(offered.items(), key=lambda x: x[1])), IGNORED: _("Leave out")},
        "columns": columns,
        "remarks": mapped.remarks,
        "starts_open": among == 1 or bool(mapped.remarks),
    }


def _describe_column(mapped: MappedTable, column: int, field: str) -> Column:
    is_open = column in mapped.unitless and unit_of(mapped.table.label(column)) not in UNIT_NAMES
    unit = mapped.units.get(column) if is_open else None
    return Column(
        label=mapped.table.label(column),
        field=field,
        example=_example(mapped.table, column),
        unit=unit.name if unit else "",
        unit_assumed=bool(unit and unit.assumed),
        units=FIELD_UNITS.get(field, ()),
    )


def _example(table: Table, column: int) -> str:
    """Return a cell to show as an example of a column, skipping section headings."""
    rows = (row.cells for row in table.rows[:20] if any(row.cells[1:]))
    return next((cells[column] for cells in rows if any(cells[column : column + 1])), "")


def _row_context(row: PreviewRow, units: str, preview: Preview) -> dict[str, Any]:
    shown: dict[str, Any] = {"line": row, "kind": KIND_NAMES.get(row.kind, "")}
    if row.rival_kind and row.role == "entry":
        shown["answers"] = {kind: KIND_NAMES[kind] for kind in (row.kind, row.rival_kind)}
    if not row.is_imported:
        return shown
    # Its own change alone: a material's new quality shows on the material's row.
    new, old = (
        preview.after.complete(each) if isinstance(each, Entry) else each
        for each in (row.entry, row.replaces or row.entry)
    )
    changes = entry_facts.describe_changes(old, new, units) if row.outcome == "changed" else []
    return {**shown, "facts": entry_facts.facts(new, units), "changes": changes}
