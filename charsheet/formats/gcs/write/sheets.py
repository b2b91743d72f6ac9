"""Writing a whole .gcs file."""

from base64 import b64encode
from dataclasses import replace
from datetime import datetime

from charsheet.formats.decoding import read_json
from charsheet.formats.gcs import originals, third_party
from charsheet.formats.gcs.ids import Ids
from charsheet.formats.gcs.read.sheets import read_gcs_keys
from charsheet.formats.gcs.read.upgrade import upgrade
from charsheet.formats.gcs.spellings import LISTS, VERSION, Json
from charsheet.formats.gcs.write import calc, extra_notes, game_aid, profile
from charsheet.formats.gcs.write.names import Names, compact
from charsheet.formats.gcs.write.rows import WrittenRows
from charsheet.formats.gcs.write.settings import write_settings
from charsheet.formats.gcs.write.unarmed import write_unarmed
from rules.core.text import fold
from rules.sheet import Sheet


def write_sheet(
    sheet: Sheet, image: bytes | None, language: str, seed: str, changed_at: datetime
) -> bytes:
    """Return a sheet as a .gcs file.

    `seed` tells this character from others, and gives it the same id in every export.
    """
    sheet, ids, names = sheet.without_effects, Ids(), Names(language)
    rows = WrittenRows(sheet, language, ids)
    document = _document(sheet, names, ids, seed, changed_at.isoformat(timespec="seconds"))
    document |= {name: rows.lists[name] for name in LISTS if rows.lists[name]}
    _record_what_would_be_lost(sheet, document, rows)
    game_aid.add_old_keys(sheet, rows.written)
    if unarmed := write_unarmed(sheet, rows.names, ids):
        document["traits"] = [*document.get("traits", ()), unarmed]
    if image:
        document["profile"]["portrait"] = b64encode(image).decode()
    return originals.as_json({**document, "calc": calc.for_sheet(sheet)}, indent="\t").encode()


def _document(sheet: Sheet, names: Names, ids: Ids, seed: str, now: str) -> Json:
    """Return all of the file but its rows, its portrait and its `calc`."""
    character = sheet.character
    loose = originals.load(character.build.ruleset.kept)[1]
    original = originals.load(character.kept)[0] or {
        **{key: loose[key] for key in ("id", "created_date", "third_party") if key in loose},
        "profile": next(iter(loose.get("profile (rest)", ())), {}),
    }
    made, total = original.get("created_date", now), sheet.points.budget.value
    looks, description = profile.write_profile(character, original.get("profile", {}))
    extras = {"description": description, "told": extra_notes.sheet_notes(character, names)}
    rules = write_settings(sheet, names)
    id = ids.claim("A", original.get("id"), seed)
    record = profile.points_record(character.ledger, original.get("points_record", []), total, made)
    notes = profile.notes(character.profile.notes, original.get("notes", []), extras, ids, id)
    document = {
        **original,
        "version": VERSION,
        "id": id,
        "total_points": total,
        "points_record": record,
        "profile": looks,
        "settings": rules,
        "attributes": [_score(sheet, each["id"]) for each in rules["attributes"]],
        "notes": list(notes),
        "created_date": made,
        "modified_date": now,
    }
    made_here = not character.kept and third_party.origin_mark(document)
    third_party.add_data(document, made_here=made_here, own_rules=not character.build.ruleset.kept)
    return compact(document, "total_points", "attributes")


def _score(sheet: Sheet, id: str) -> Json:
    """Return an attribute's bought adjustment, damage and results."""
    line = sheet.attributes[fold(id)]
    damage = sheet.character.play.damage.get(line.key, 0) if line.current else None
    score = {"attr_id": id, "adj": line.adjustment, "damage": damage}
    return compact({**score, "calc": calc.for_attribute(line)}, "adj")


def _record_what_would_be_lost(sheet: Sheet, document: Json, rows: WrittenRows) -> None:
    """Store under `third_party` whatever differs when the document is read back.

    That way no field of ours has to be listed, or can be forgotten.
    """
    copy = read_json(originals.as_json(document))
    upgrade(copy)
    own = sheet.character
    own = replace(own, profile=replace(own.profile, portrait=""))
    ids = {key: row["id"] for key, row in rows.written.items()}
    third_party.record_losses(own, read_gcs_keys(copy, []), document, rows.written, ids)
