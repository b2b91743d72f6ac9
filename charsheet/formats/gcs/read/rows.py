"""Reading a row of a sheet: its entry, and what the player chose."""

from collections.abc import Callable
from typing import Any

from charsheet.formats import values
from charsheet.formats.gcs.read import entries
from charsheet.formats.gcs.read.criteria import read_default
from charsheet.formats.gcs.read.source import Source, refusing_bad_data
from charsheet.formats.gcs.spellings import Json
from rules.core import limits
from rules.core.refusals import Refusal
from rules.entries import placeholders
from rules.gear import ItemRow
from rules.skills import SkillRow
from rules.traits import TraitRow


def read_row(section: str, source: Source, **placed: Any) -> Any:
    kind, read = _READERS[section]
    with refusing_bad_data(source.name):
        data = {**read(source), **placed, "answers": read_answers(source)}
    try:
        row = values.load(kind, data)
    except Refusal as refusal:
        raise Refusal("field_refused", field=source.name, reason=refusal) from refusal
    return placeholders.fill_blanks(row, row.answers)


def read_answers(source: Source) -> dict[str, str]:
    """Read what the player filled in for a row's placeholders."""
    replacements, most = source.take("replacements", {}), limits.NAME_LENGTH
    return {blank[:most]: answer[:most] for blank, answer in replacements.items()}


def _trait(source: Source) -> Json:
    return {
        "entry": entries.read_trait(source),
        "enabled": not source.take("disabled", False),
        "notes": source.take("userdesc", ""),
        "levels": entries.levels(source),
        "control_number": entries.control_number(source),
    }


def _skill(source: Source) -> Json:
    entry, chosen = entries.read_skill(source), source.take("defaulted_from")
    return {
        "entry": entry,
        "specialization": entry["specialization"],
        "points": 0 if entry["kind"] == "group" else max(int(source.take("points", 0)), 0),
        # Its level and points are only stored results.
        "chosen_default": read_default(chosen, source) if chosen else None,
    }


def _item(source: Source) -> Json:
    return {"entry": entries.read_item(source), "quantity": max(source.take("quantity", 0), 0)}


_READERS: dict[str, tuple[Any, Callable[[Source], Json]]] = {
    "traits": (TraitRow, _trait),
    "skills": (SkillRow, _skill),
    "items": (ItemRow, _item),
}
