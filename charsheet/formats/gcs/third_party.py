"""What GCS can't express, carried through it under `third_party`.

A row, and the sheet, list the fields that would not read back as they are here. Each has our
value, and a fingerprint of what the file said in its place. Once that has been edited in GCS, the
fingerprint no longer fits, and the edit wins.
"""

import json
from collections.abc import Iterator, Mapping, Sequence
from dataclasses import fields, replace
from typing import Any, TypeVar

from charsheet.formats import values
from charsheet.formats.decoding import read_json
from charsheet.formats.gcs.spellings import Json
from rules.attributes import STANDARD_ATTRIBUTES
from rules.character import Character
from rules.core.text import fingerprint
from rules.gear import ItemState

T = TypeVar("T")
KEY = "charsheet"
SECTIONS = ("traits", "skills", "items")
# Fields whose own fields are compared one by one, and lists whose members' are.
_PARTS = ("entry", "profile", "build", "ruleset", "play")
_LISTS = ("attacks", "modifiers", "attributes")
_IN_PART = ("strength", "accuracy", "rate_of_fire", "shots")
# Fields with no GCS key. Each is written into another, and is dropped if that one is edited.
_WRITTEN_IN = {
    "detail": ("entry", "name"),
    "label": ("entry", "name"),
    "wounds": ("play", "damage"),
}


def our_data(data: Json) -> Json:
    """Return what Charsheet stored under an object's `third_party` key."""
    others = data.get("third_party")
    found = others.get(KEY) if isinstance(others, dict) else None
    return found if isinstance(found, dict) else {}


def is_ours(data: Json) -> bool:
    """Whether it was made in Charsheet, and has gained nothing that only an original could hold."""
    return our_data(data).get("made_here") == origin_mark(data) and len(data["third_party"]) == 1


def origin_mark(data: Json) -> str:
    """Return the fingerprint that marks an object as made in Charsheet.

    It changes with any edit to a weapon field that we read only in part, such as "6+1(3i)" shots.
    """
    written = (str(weapon.get(key, "")) for weapon in data.get("weapons", ()) for key in _IN_PART)
    return fingerprint(" ".join(written).replace(",", ""))


def add_data(data: Json, **facts: Any) -> None:
    """Store the facts that aren't empty under an object's `third_party` key."""
    if facts := {name: fact for name, fact in facts.items() if fact}:
        data["third_party"] = {**data.get("third_party", {}), KEY: our_data(data) | facts}


def without_our_data(data: Json) -> Json:
    if not our_data(data):
        return data
    others = {key: value for key, value in data["third_party"].items() if key != KEY}
    return {**data, "third_party": others or None}


def record_losses(
    own: Character, read: Character, sheet: Json, rows: Mapping[str, Json], ids: Mapping[str, str]
) -> None:
    """Store in the written sheet and rows each field of `own` that doesn't read back the same.

    `read` is what the written `sheet` reads back as. `rows` and `ids` go by our keys.
    """
    for section in SECTIONS:
        for key, row in getattr(own.build, section).items():
            written, id = rows[key], ids[key]
            theirs = getattr(read.build, section)[id]
            placed = replace(row, position=theirs.position, parent=ids.get(row.parent, ""))
            add_data(written, row=list(_differences(theirs, placed)), key=key != id and {id: key})
            if section == "items":
                state = own.play.items.get(key, ItemState())
                changes = list(_differences(read.play.items[id], state))
                add_data(written, state=changes, count=changes and str(theirs.quantity))
    positions = {ids[key]: row.position for key, row in _rows(own).items()}
    moved = any(row.position != positions[id] for id, row in _rows(read).items())
    order = moved and {"of": _order_hash(read), "positions": [positions[id] for id in _rows(read)]}
    add_data(sheet, sheet=list(_differences(_no_rows(read), _no_rows(own))), order=order)


def restore(read: Character, sheet: Json, rows: Mapping[str, Json]) -> tuple[Character, Json]:
    """Put back the fields that `record_losses` stored, unless they were since edited in GCS.

    Returns the character, and our keys by the file's ids. `rows` go by those ids.
    """
    keys = {id: key for id, row in rows.items() if (key := our_data(row).get("key", {}).get(id))}
    order = our_data(sheet).get("order", {})
    listed = order["positions"] if order.get("of") == _order_hash(read) else ()
    positions = dict(zip(_rows(read), listed, strict=False))
    sections: dict[str, Any] = {section: {} for section in SECTIONS}
    for section in SECTIONS:
        for id, row in getattr(read.build, section).items():
            row = _restore(row, our_data(rows[id]).get("row", ()))
            parent, position = keys.get(row.parent, row.parent), positions.get(id, row.position)
            sections[section][keys.get(id, id)] = replace(row, parent=parent, position=position)
    states = {}
    for id, state in read.play.items.items():
        state = _restore(state, our_data(rows[id]).get("state", ()))
        recounted = our_data(rows[id]).get("count") != str(read.build.items[id].quantity)
        states[keys.get(id, id)] = replace(state, used=0, thrown=0) if recounted else state
    whole = _restore(_no_rows(read), our_data(sheet).get("sheet", ()))
    if whole.build.ruleset.attributes == STANDARD_ATTRIBUTES:
        sections["ruleset"] = replace(whole.build.ruleset, attributes=None)
    build, play = replace(whole.build, **sections), replace(whole.play, items=states)
    return values.load(Character, values.dump(replace(whole, build=build, play=play))), keys


def _rows(character: Character) -> dict[str, Any]:
    return {k: row for name in SECTIONS for k, row in getattr(character.build, name).items()}


def _order_hash(read: Character) -> str:
    return fingerprint(" ".join(_rows(read)))


def _no_rows(character: Character) -> Character:
    """Return the character without rows, and with explicit attributes that can each differ."""
    ruleset = replace(character.build.ruleset, attributes=character.build.ruleset.definitions)
    build = replace(character.build, ruleset=ruleset, traits={}, skills={}, items={})
    return replace(character, build=build, play=replace(character.play, items={}))


def _differences(read: T, own: T) -> Iterator[Json]:
    """Yield a record of each field that differs: its path, its hash as read, and our value."""
    document = None
    for path, holder in _diffs(read, own, ()):
        document = values.dump(read) if document is None else document
        value = values.dump(holder).get(path[-1])
        # As text, since GCS takes numbers through a float, and can't take a null.
        yield {"field": "/".join(path), "seen": _hash_at(document, path), "ours": json.dumps(value)}


def _diffs(read: Any, own: Any, path: tuple[str, ...]) -> Iterator[tuple[tuple[str, ...], Any]]:
    """Yield the path of each field that differs, and our value that holds it."""
    for name in (each.name for each in fields(read)):
        theirs, mine = getattr(read, name), getattr(own, name)
        if theirs == mine:
            continue
        if name in _PARTS:
            yield from _diffs(theirs, mine, (*path, name))
        elif name in _LISTS and len(theirs) == len(mine):
            for their, my in zip(theirs, mine, strict=True):
                yield from _diffs(their, my, (*path, name, their.id))
        else:
            yield (*path, name), own


def _restore(read: T, differences: Any) -> T:
    """Apply the recorded differences whose fields still read as they did when exported."""
    if not differences:
        return read
    document = values.dump(read)
    paths = ((each["field"].split("/"), each) for each in differences)
    # All are found first, since one may change the id by which another is found.
    standing = [
        (holder, path[-1], read_json(each["ours"]))
        for path, each in paths
        if _hash_at(document, path) == each["seen"]
        if (holder := _holder(document, path)) is not None
    ]
    for holder, name, value in standing:
        holder.pop(name, None)
        holder.update({} if value is None else {name: value})
    return values.load(type(read), document)


def _hash_at(document: Json, path: Sequence[str]) -> str:
    """Return a fingerprint of the field at `path`, or of the field that it was written into."""
    path = _WRITTEN_IN.get(path[-1], path)
    return fingerprint(json.dumps((_holder(document, path) or {}).get(path[-1]), sort_keys=True))


def _holder(document: Json, path: Sequence[str]) -> Json | None:
    """Return the object that holds the field at `path`, or None if it is gone from its list."""
    holder: Any = document
    for step in path[:-1]:
        if isinstance(holder, list):
            holder = next((each for each in holder if each.get("id") == step), None)
        else:
            holder = holder.setdefault(step, [] if step in _LISTS else {})
        if holder is None:
            break
    return holder  # type: ignore[no-any-return]
