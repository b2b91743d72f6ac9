"""Telling the trait of unarmed attacks that an export added, so that they are not doubled."""

import json

from charsheet.formats.gcs.ids import make_id
from charsheet.formats.gcs.read.source import Source, refusing_bad_data
from charsheet.formats.gcs.read.weapons import read_attacks
from charsheet.formats.gcs.spellings import Json

_KEYS = {"id", "name", "weapons", "calc"}


def unarmed_id(row: Json) -> str:
    """Return the id of an exported trait of unarmed attacks. Editing an attack changes it."""
    attacks = read_attacks(Source(row, []))[0]
    return make_id("t", json.dumps(attacks, default=str, sort_keys=True))


def drop_unarmed(document: Json) -> None:
    """Remove the trait of unarmed attacks that an export added, unless it was edited in GCS."""
    with refusing_bad_data("traits"):
        if "traits" in document:
            document["traits"] = [row for row in document["traits"] if not _is_unarmed(row)]


def _is_unarmed(row: Json) -> bool:
    is_bare = {key for key in row if row[key]} <= _KEYS
    return is_bare and "weapons" in row and row["id"] == unarmed_id(row)
