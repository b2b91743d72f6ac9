"""A GCS sheet, as an ordinary character."""

from collections.abc import Callable
from dataclasses import replace
from typing import Any

from charsheet.formats import values
from charsheet.formats.gcs.read import entries
from charsheet.formats.gcs.read.settings import ruleset
from charsheet.formats.gcs.read.source import (
    Json,
    Source,
    check_version,
    first_number,
    reading,
    walk,
)
from rules import limits, placeholders
from rules.character import Character
from rules.edits.rows import with_build
from rules.refusals import Refusal
from rules.text import fold

_LOOKS = (
    "title",
    "organization",
    "religion",
    "gender",
    "age",
    "birthday",
    "height",
    "weight",
    "eyes",
    "hair",
    "skin",
    "handedness",
)


def read_sheet(document: Json) -> tuple[Character, str, list[Refusal]]:
    """The character, its portrait in base64, and what the engine can't apply."""
    if "rows" in document and "version" in document:
        raise Refusal("gcs_library")
    if str(document.get("id", "")).startswith("B"):
        raise Refusal("gcs_template")
    if not {"profile", "attributes", "total_points"} & set(document):
        raise Refusal("foreign_file")
    check_version(document)
    unsupported: list[Refusal] = []
    with reading("settings"):
        sheet = Source(document, unsupported, "settings")
        profile = sheet.inner(sheet.take("profile", {}))
        portrait = str(profile.take("portrait", ""))
        data = _character(sheet, profile)
    try:
        character = values.load(Character, data)
    except Refusal as refusal:
        raise _naming_the_row(refusal, data["build"]) from refusal
    defined = {each.id for each in character.build.ruleset.definitions}
    for id in character.build.adjustments.keys() - defined:
        unsupported.append(Refusal("unsupported", name="attributes", what=id))
    return with_build(character, _filled(character)), portrait, unsupported


def _naming_the_row(refusal: Refusal, build: Json) -> Refusal:
    match str(refusal.arguments.get("field")).split("."):
        case ["build", "traits" | "skills" | "items" as section, key, *_] if key in build[section]:
            return Refusal(
                "field_refused", field=build[section][key]["entry"]["name"]["en"], reason=refusal
            )
    return refusal


def _character(sheet: Source, profile: Source) -> Json:
    settings, scores = sheet.inner(sheet.take("settings", {})), sheet.take("attributes", ())
    carried, other = sheet.take("equipment"), sheet.take("other_equipment")
    build: Json = {
        "ruleset": {
            **ruleset(settings),
            "size": profile.take("SM", 0),
            "tech_level": int(first_number(profile.take("tech_level", "")) or 0),
        },
        "adjustments": {fold(each["attr_id"]): each["adj"] for each in scores if each.get("adj")},
        "traits": _rows(sheet, _trait, sheet.take("traits")),
        "skills": _rows(sheet, _skill, sheet.take("skills"), sheet.take("spells")),
        "items": _rows(sheet, _item, carried, other),
    }
    damage = {fold(each["attr_id"]): int(each["damage"]) for each in scores if each.get("damage")}
    data = {
        "profile": _profile(sheet, profile),
        "build": build,
        "play": {"damage": damage, "items": _whereabouts(carried, other)},
        "ledger": _ledger(sheet),
    }
    sheet.absorb("profile", profile)
    sheet.absorb("settings", settings)
    build["ruleset"]["kept"] = sheet.kept()
    return data


def _rows(sheet: Source, read: Callable[[Source], Json], *lists: Any) -> Json:
    rows: Json = {}
    for position, (row, parent) in enumerate(
        (each for rows_ in lists for each in walk(rows_)), start=1
    ):
        if position > limits.ROWS:
            raise Refusal("too_many_rows", limit=limits.ROWS)
        source = Source(row, sheet.unsupported)
        with reading(source.name):
            if row["id"] in rows:
                raise Refusal("duplicate_id", field=source.name, id=row["id"])
            placed = {"position": position, "parent": parent["id"] if parent else ""}
            answers = {
                k[: limits.NAME_LENGTH]: v[: limits.NAME_LENGTH]
                for k, v in source.take("replacements", {}).items()
            }
            rows[row["id"]] = {**placed, "answers": answers, **read(source)}
    return rows


def _trait(source: Source) -> Json:
    enabled, notes = not source.take("disabled", False), source.take("userdesc", "")
    entry = entries.trait(source)
    chosen = {"levels": entry.get("first_level", 1), "control_number": entry.get("first_number")}
    return {"entry": entry, "enabled": enabled, "notes": notes, **chosen}


def _skill(source: Source) -> Json:
    chosen = {
        "points": max(int(source.take("points", 0)), 0),
        "chosen_default": entries.chosen_default(source),
    }
    entry = entries.skill(source)
    return {"entry": entry, "specialization": entry["specialization"], **chosen}


def _item(source: Source) -> Json:
    source.take("equipped")
    entry = entries.item(source)
    return {"entry": entry, "quantity": entry["first_quantity"]}


def _whereabouts(carried: Any, other: Any) -> Json:
    states = {row["id"]: "left" if parent is None else "carried" for row, parent in walk(other)}
    for row, parent in walk(carried):
        reachable = parent is None or (states[parent["id"]] == "ready" and parent.get("quantity"))
        states[row["id"]] = "ready" if reachable and row.get("equipped") else "carried"
    return {key: {"whereabouts": where} for key, where in states.items()}


def _profile(sheet: Source, profile: Source) -> Json:
    looks = (f"{key.capitalize()}: {fact}" for key in _LOOKS if (fact := profile.take(key)))
    notes = (
        placeholders.filled(row.get("markdown") or row.get("text", ""), row.get("replacements", {}))
        + (f" ({row['reference']})" if row.get("reference") else "")
        for row, _ in walk(sheet.take("notes"))
    )
    return {
        "name": profile.take("name", "")[: limits.NAME_LENGTH],
        "description": "\n".join(looks),
        "notes": "\n\n".join(filter(None, notes)),
    }


def _ledger(sheet: Source) -> Json:
    """The oldest entry of the points record is taken as the starting points."""
    _, *later = sorted(sheet.take("points_record", ()), key=lambda each: each.get("when", "")) or [
        {}
    ]
    awards: Json = {
        f"award-{position}": {
            "points": int(each.get("points", 0)),
            "reason": f"{each.get('reason', '')} ({each.get('when', '')[:10]})"[
                : limits.NAME_LENGTH
            ],
            "position": position,
        }
        for position, each in enumerate(later, start=1)
    }
    earned = sum(each["points"] for each in awards.values())
    return {"starting_points": int(sheet.take("total_points", 0)) - earned, "awards": awards}


def _filled(character: Character) -> Any:
    sections = {
        section: {
            key: placeholders.filled(row, row.answers)
            for key, row in getattr(character.build, section).items()
        }
        for section in ("traits", "skills", "items")
    }
    return replace(character.build, **sections)  # type: ignore[arg-type]
