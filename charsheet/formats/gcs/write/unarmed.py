"""Writing the attacks that everyone has, which in GCS belong to a trait that costs nothing."""

from dataclasses import replace

from charsheet.formats.decoding import read_json
from charsheet.formats.gcs import originals
from charsheet.formats.gcs.ids import Ids
from charsheet.formats.gcs.read.unarmed import unarmed_id
from charsheet.formats.gcs.spellings import Json
from charsheet.formats.gcs.write import weapons
from charsheet.formats.gcs.write.names import Names
from rules.core.text import Text
from rules.entries import Entry
from rules.sheet import Sheet

NAME = Text("Natural Attacks", "Ataques naturales")
_CRUSHING = Text("cr")


def write_unarmed(sheet: Sheet, names: Names, ids: Ids) -> Json | None:
    """Return the trait that holds the unarmed attacks, or None if the sheet needs none."""
    lines = [line for line in sheet.attacks.values() if line.unarmed]
    if not lines or _has_its_own(sheet):
        return None
    attacks = (replace(x.attack, damage_type=x.attack.damage_type or _CRUSHING) for x in lines)
    listed = weapons.write_weapons(Entry(name=NAME, attacks=tuple(attacks)), "unarmed", names)
    for line, weapon in zip(lines, listed, strict=True):
        weapon["id"] = ids.claim(weapon["id"][0], weapon["id"], line.key)
        weapon["calc"] = weapons.calc(line, weapon)
    row = {"name": names(NAME), "weapons": listed, "calc": {"points": 0}}
    return {"id": ids.claim("t", unarmed_id(read_json(originals.as_json(row))), "unarmed"), **row}


def _has_its_own(sheet: Sheet) -> bool:
    """Return whether a sheet has GCS's Natural Attacks, or was all made in GCS without them."""
    is_from_gcs = sheet.character.kept and all(x.row.entry.kept for x in sheet.rows.values())
    return bool(is_from_gcs) or any(NAME.matches(line.name) for line in sheet.traits.values())
