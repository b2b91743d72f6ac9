"""Reading a GCS sheet as an ordinary character."""

from dataclasses import replace
from typing import Any, NamedTuple

from charsheet.formats import values
from charsheet.formats.gcs import third_party
from charsheet.formats.gcs.read.rows import read_row
from charsheet.formats.gcs.read.settings import holds_rules, read_ruleset
from charsheet.formats.gcs.read.source import Source, first_number, refusing_bad_data, walk
from charsheet.formats.gcs.read.unarmed import drop_unarmed
from charsheet.formats.gcs.read.upgrade import upgrade
from charsheet.formats.gcs.spellings import LISTS, PROFILE_FIELDS, Json
from rules.character import Character
from rules.core import limits
from rules.core.refusals import Refusal
from rules.core.text import fold
from rules.entries import placeholders


class GcsSheet(NamedTuple):
    character: Character
    # In base64.
    portrait: str
    # What the engine can't apply.
    unsupported: list[Refusal]
    # By the key of each row and attack: its id in the upgraded document, and in the file.
    ids: dict[str, str]
    own_ids: dict[str, str]


def read_sheet(document: Json) -> GcsSheet:
    """Upgrade a sheet's document in place, and read its character."""
    _check_is_sheet(document)
    own_ids = upgrade(document)
    drop_unarmed(document)
    unsupported: list[Refusal] = []
    read, keys = read_gcs_keys(document, unsupported), dict[str, str]()
    rows = {row["id"]: row for name in LISTS for row, _ in walk(document.get(name))}
    character = read
    if any(map(third_party.our_data, (document, *rows.values()))):
        with refusing_bad_data("third_party"):
            character, keys = third_party.restore(read, document, rows)
    ids = {keys.get(id, id): id for id in rows}
    for key, id in list(ids.items()):
        ids |= {f"{key}-{at}": each["id"] for at, each in enumerate(rows[id].get("weapons", ()))}
    portrait = str(document.get("profile", {}).get("portrait", ""))
    in_the_file = {key: own_ids.get(id, id) for key, id in ids.items()}
    return GcsSheet(character, portrait, unsupported, ids, in_the_file)


def is_template(document: Json) -> bool:
    """Whether the document is a GCS template.

    Before version 5 its id doesn't tell, but it has a sheet's lists and nothing else of one.
    """
    has_lists = not {*LISTS, "advantages", "notes"}.isdisjoint(document)
    is_marked = str(document.get("id", "")).startswith("B") or document.get("type") == "template"
    of_others = {"profile", "total_points", "attributes", "rows", "format"} & set(document)
    return "version" in document and (is_marked or has_lists) and not of_others


def _check_is_sheet(document: Json) -> None:
    is_a_sheet = {"profile", "total_points"} & set(document)
    if not is_a_sheet and holds_rules(document):
        raise Refusal("gcs_rules")
    if "rows" in document and "version" in document:
        raise Refusal("gcs_library")
    if is_template(document):
        raise Refusal("gcs_template")
    if not is_a_sheet and "attributes" not in document:
        raise Refusal("foreign_file")


def read_gcs_keys(document: Json, unsupported: list[Refusal]) -> Character:
    """Read the character from an upgraded document, without restoring our `third_party` data."""
    with refusing_bad_data("settings"):
        sheet = Source(document, unsupported, document.get("profile", {}).get("name", "")[:80])
        rows = read_rows(sheet)
        character = values.load(Character, _character(sheet))
    defined = {each.id for each in character.build.ruleset.definitions}
    for id in sorted(character.build.adjustments.keys() - defined):
        sheet.report(Refusal("gcs_undefined_attribute", id=id))
    return replace(character, build=replace(character.build, **rows))


def read_rows(sheet: Source) -> dict[str, Any]:
    """Read a sheet's or a template's rows, by section and then by id."""
    sections: dict[str, Json] = {section: {} for section in LISTS.values()}
    states = _whereabouts(sheet.data)
    for name, section in LISTS.items():
        rows = sections[section]
        for row, parent in walk(sheet.take(name)):
            placed = {"position": len(rows) + 1, "parent": parent["id"] if parent else ""}
            source = Source(row, sheet.unsupported)
            if states.get(row["id"], {}).get("whereabouts") != "ready":
                source.dormant = ("equipped",)
            rows[row["id"]] = read_row(section, source, **placed)
    return sections


def _character(sheet: Source) -> Json:
    """Read all of a character but its rows."""
    profile, scores = sheet.inner(sheet.take("profile", {})), sheet.take("attributes", ())
    settings = Source(sheet.take("settings", {}), sheet.unsupported, sheet.name)
    settings.ours = third_party.our_data(sheet.data).get("own_rules", False)
    rules = {
        **read_ruleset(settings),
        "size": profile.take("SM", 0),
        "tech_level": int(first_number(profile.take("tech_level", "")) or 0),
    }
    damage = {fold(each["attr_id"]): int(each["damage"]) for each in scores if each.get("damage")}
    bought = {fold(each["attr_id"]): each["adj"] for each in scores if each.get("adj")}
    data = {
        "profile": read_profile(profile, sheet.take("notes")),
        "build": {"ruleset": rules, "adjustments": bought},
        "play": {"damage": damage, "items": _whereabouts(sheet.data)},
        "ledger": read_ledger(sheet.take("points_record", ()), sheet.take("total_points", 0)),
    }
    profile.take("portrait")
    profile.finish()
    elsewhere: Json = dict.fromkeys((*LISTS, "attributes", "settings", "modified_date"))
    looks = {key: value for key, value in profile.data.items() if key != "portrait"}
    kept = sheet.keep_original({**elsewhere, "profile": looks}, limits.KEPT_LENGTH)
    return {**data, "kept": kept}


def _whereabouts(document: Json) -> Json:
    """Return each item's play state by its id: ready, carried or left behind."""
    other = walk(document.get("other_equipment"))
    states = {row["id"]: "left" if parent is None else "carried" for row, parent in other}
    for row, parent in walk(document.get("equipment")):
        reachable = parent is None or (states[parent["id"]] == "ready" and parent.get("quantity"))
        states[row["id"]] = "ready" if reachable and row.get("equipped") else "carried"
    return {key: {"whereabouts": where} for key, where in states.items()}


def read_profile(profile: Source, notes: Any) -> Json:
    """Read the name, the description and the notes.

    A note that Charsheet wrote may hold the description, or only repeat what is in `third_party`.
    """
    looks = [f"{key.capitalize()}: {fact}" for key in PROFILE_FIELDS if (fact := profile.take(key))]
    texts: dict[str, list[str]] = {"description": looks, "notes": []}
    for row, _ in walk(notes):
        words = placeholders.fill_blanks(row.get("markdown", ""), row.get("replacements", {}))
        words += f" ({row['reference']})" if row.get("reference") else ""
        ours = third_party.our_data(row)
        texts[ours.get("holds", "notes")].append(words.replace(ours.get("told", ""), ""))
    return {
        "name": profile.take("name", "")[: limits.NAME_LENGTH],
        "description": "\n".join(texts["description"]),
        "notes": "\n\n".join(filter(None, texts["notes"])),
    }


def read_ledger(record: Any, total: Any) -> Json:
    """Read a points record as a ledger. Its oldest entry is taken as the starting points."""
    newest_first = sorted(record, key=lambda each: each.get("when", ""), reverse=True)
    later = reversed(newest_first[:-1])
    awards: Json = {}
    for position, each in enumerate(later, start=1):
        points = int(each.get("points", 0))
        reason = _dated_reason(each.get("reason", ""), each.get("when", "")[:10])
        awards[f"award-{position}"] = {"points": points, "reason": reason, "position": position}
    earned = sum(each["points"] for each in awards.values())
    return {"starting_points": int(total) - earned, "awards": awards}


def _dated_reason(words: str, day: str) -> str:
    dated = f" ({day})" if day else ""
    return words[: limits.NAME_LENGTH - len(dated)] + dated
