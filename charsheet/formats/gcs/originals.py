"""An imported object as it stood in its GCS file, and writing it back with our changes alone."""

import json
from decimal import Decimal
from typing import Any

from charsheet.formats.decoding import read_json
from charsheet.formats.gcs.spellings import Json
from rules.core.refusals import Refusal

PLACES = 4
# What a player chooses on a row. It is written from the row, and is no part of the original.
CHOICES = (
    "id",
    "children",
    "cr",
    "defaulted_from",
    "disabled",
    "equipped",
    "levels",
    "points",
    "quantity",
    "replacements",
    "switched_on",
    "userdesc",
)
# Lists whose objects are told apart by their ids.
_BY_ID = ("weapons", "attributes")


def as_json(document: Json, **layout: Any) -> str:
    """Serialise a document, with each `Decimal` as a number of up to four places."""
    return json.dumps(document, ensure_ascii=False, default=_number, **layout)


def _number(number: Decimal) -> int | float:
    return float(round(number, PLACES)) if number % 1 else int(number)


def dump(original: Json) -> str:
    """Serialise a GCS object for a `kept` field, without its stored results."""
    return as_json({"gcs": _without_results(original)}, sort_keys=True, separators=(",", ":"))


def _without_results(node: Any) -> Any:
    if isinstance(node, list):
        return [_without_results(each) for each in node]
    if not isinstance(node, dict):
        return node
    kept = ((key, each) for key, each in node.items() if key != "calc")
    return {key: each if key == "third_party" else _without_results(each) for key, each in kept}


def load(kept: str) -> tuple[Json | None, Json]:
    """Parse a `kept` field into (original, {}), or else into (None, loose keys).

    Loose keys are all that format version 1 kept of an object: those that it didn't read.
    """
    try:
        found = read_json(kept or "{}")
    except Refusal:
        found = {}
    found = found if isinstance(found, dict) else {}
    return (found["gcs"], {}) if isinstance(found.get("gcs"), dict) else (None, found)


def with_keys(kept: str, keys: Json) -> str:
    """Return a `kept` field with some keys of its original replaced. Loose keys stay as is."""
    original, loose = load(kept)
    return kept if loose or not keys else dump({**(original or {}), **keys})


def merge_changes(original: Json, unchanged: Json, current: Json) -> Json:
    """Return the original with only the keys that were changed here written anew.

    `unchanged` is what we would write of the original, and `current` what we write now.
    """
    written = dict(original)
    for key in {**unchanged, **current}:
        if unchanged.get(key) == current.get(key):
            continue
        if key not in current:
            written.pop(key, None)
        elif key in _BY_ID:
            was = {x.get("id"): x for x in original.get(key, ())}
            same = {x.get("id"): x for x in unchanged.get(key, ())}
            both = was.keys() & same.keys()
            written[key] = [
                merge_changes(was[x["id"]], same[x["id"]], x) if x["id"] in both else x
                for x in current[key]
            ]
        else:
            written[key] = current[key]
    return written
