"""A reading of a weapon table, arranged for its preview."""

from collections.abc import Callable, Iterable
from typing import Any

from charsheet.formats.decoding import ENCODINGS
from charsheet.formats.tables.lines import Line
from charsheet.formats.tables.reading import Reading
from charsheet.supplements.display import entry_facts
from charsheet.supplements.forms.importing import COLUMN_FIELDS

FILTERS: dict[str, Callable[[list[Line]], list[Line]]] = {
    # Errors come first, so that a long table doesn't hide them on a later page.
    "": lambda lines: sorted(lines, key=lambda line: not line.failed),
    "remarks": lambda lines: [line for line in lines if line.remarks],
    "guessed": lambda lines: [line for line in lines if line.skill_guessed],
    "unskilled": lambda lines: [
        x for x in lines if x.fields and x.item and not x.item.attacks[0].defaults
    ],
}


def preview_context(reading: Reading, shown: Iterable[Line], units: str) -> dict[str, Any]:
    ambiguous = (each for each in reading.remarks if each.reason.code == "ambiguous_number")
    return {
        "reading": reading,
        "outcomes": dict(reading.outcomes),
        "counts": {name: len(chosen(reading.lines)) for name, chosen in FILTERS.items() if name},
        "ambiguous": next((each.reason.arguments["text"] for each in ambiguous), None),
        "encodings": ENCODINGS,
        "encoding_in_doubt": any(
            each.reason.code in ("encoding_assumed", "not_text") for each in reading.table_remarks
        ),
        "fields": COLUMN_FIELDS,
        "tables": [
            {
                "sheet": table.sheet,
                "columns": [
                    (table.label(column), field, table.example(column))
                    for column, field in enumerate(columns.fields)
                ],
            }
            for table, columns in reading.tables
        ],
        "rows": [_row(line, units, reading) for line in shown],
    }


def _row(line: Line, units: str, reading: Reading) -> dict[str, Any]:
    if not line.item or line.failed:
        return {"line": line}
    supplement = line.facts.supplement.defining(reading.new_properties)
    item = supplement.complete(line.item)
    old = supplement.complete(line.replaces) if line.replaces else item
    return {
        "line": line,
        "facts": entry_facts.facts(item, units),
        "changes": entry_facts.changes(old, item, units),
    }
