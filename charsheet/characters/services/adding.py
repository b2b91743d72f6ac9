"""Adding catalogue entries, with the prerequisites that they lack."""

from collections.abc import Mapping
from typing import Any

from charsheet.characters.services.actions import Edit
from charsheet.characters.services.searching import Catalogue
from rules.campaign import money
from rules.character import ROW_TYPES, Character
from rules.edits import prerequisites, rows
from rules.sheet import Sheet

_SECTION_OF = {row_type: section for section, row_type in ROW_TYPES.items()}


def add_rows(new: Mapping[str, Any], catalogue: Catalogue | None = None) -> Edit:
    """Return an edit that adds rows by key and, with a catalogue, their prerequisites."""

    def edit(sheet: Sheet) -> Character:
        character = sheet.character
        for key, row in new.items():
            character = rows.with_row(character, _SECTION_OF[type(row)], key, row)
        if catalogue is None:
            return character
        return prerequisites.meet(sheet.after(character), list(new), catalogue.rows_for)

    return edit


def with_payment(edit: Edit, wanted: bool) -> Edit:
    """Make an edit pay for its gear if `wanted`: with no accounts kept, the player chooses."""
    return (lambda sheet: money.pay_by_choice(sheet, edit(sheet))) if wanted else edit


def meet_prerequisites(key: str, catalogue: Catalogue) -> Edit:
    """Return an edit that adds what the row `key` lacks of its prerequisites."""
    return lambda sheet: prerequisites.meet(sheet, [key], catalogue.rows_for)
