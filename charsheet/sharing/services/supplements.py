"""Keeping a GM's private supplements from a character's new owner."""

from collections.abc import Collection, Mapping
from dataclasses import replace
from typing import Any

from charsheet.characters import models
from charsheet.formats import values
from charsheet.formats.patches import Document
from charsheet.sharing.services.past import Past, Place, rows_in, value_at
from charsheet.supplements.models import Supplement
from rules.character import ROW_TYPES, Character
from rules.sheet import Sheet

# What a row or an applied template has from its supplement. The rest was chosen on the sheet.
_COPIED = {"entry", "source", "edition", "id", "name", "unmet"}


def cut_loose(sheet: Sheet) -> Character:
    """Make custom entries of whatever came from supplements that the campaign doesn't allow."""
    build, allowed = sheet.character.build, {"", *(sheet.terms.supplements or ())}

    def as_custom(copies: Mapping[str, Any], **blank: str) -> dict[str, Any]:
        return {key: x if x.source in allowed else replace(x, **blank) for key, x in copies.items()}

    rows: dict[str, Any] = {
        section: as_custom(getattr(build, section), source="", edition="") for section in ROW_TYPES
    }
    templates = as_custom(build.templates, source="", id="")
    # A wish holds a copy of its entry, and is the GM's plan and not the player's.
    return replace(sheet.character, build=replace(build, templates=templates, **rows), wishes={})


def erase_from_history(record: models.Character, sheet: Sheet) -> None:
    """Rewrite the past of a character that was cut loose, to show no more than its sheet does.

    It never had the private rows that it has lost, nor any wish. Those that it keeps were always
    the custom entries that they are now.
    """
    public = Supplement.objects.filter(owner=None).values_list("slug", flat=True)
    readable, past = {None, "", *public, *(sheet.terms.supplements or ())}, Past(record)
    private = {place for place, row in past.rows() if row.get("source") not in readable}
    now = dict(rows_in(values.dump(sheet.character, defaults=True)))
    lost = private - now.keys()

    def erase(fragment: Document) -> None:
        fragment.pop("wishes", None)
        for (section, key), row in rows_in(fragment):
            if (section, key) in lost:
                del fragment["build"][section][key]
            elif (section, key) in private:
                row |= {field: now[section, key][field] for field in row.keys() & _COPIED}
        states = value_at(fragment, ["play", "items"]) or {}
        for key in [key for key in states if ("items", key) in lost]:
            del states[key]

    past.rewrite(erase)
    _reword(past, sheet, private)
    past.save()


def _reword(past: Past, sheet: Sheet, private: Collection[Place]) -> None:
    """Drop the history's lines about wishes and lost rows, and name kept rows as they are now."""
    held: dict[str, Any] = {section: getattr(sheet, section) for section in ROW_TYPES}
    held["templates"] = sheet.character.build.templates
    names = {(s, key): values.dump(held[s][key].name) for s, key in private if key in held[s]}
    lines = [line for change in past.changes for line in change.differences]
    erased = {
        word
        for line in lines
        if (place := _place_of(line)) in private and line.get("name") != names.get(place)
        for word in _words(line.get("name"))
    }

    def may_stay(line: Document) -> bool:
        place = _place_of(line)
        # Another line may name it: as what was sold, a container, or a spell that is kept up.
        fields = ["name"] if line["section"] == "trade" else ["before", "after"]
        mentions = any(erased & _words(line.get(field)) for field in fields)
        is_lost = place in private and place not in names
        return not (line["section"] == "wishes" or is_lost or mentions)

    for change in past.changes:
        change.differences = [*filter(may_stay, change.differences)]
    for line in lines:
        if name := names.get(_place_of(line)):
            line["name"] = name


def _place_of(line: Document) -> Place:
    if line["section"] == "states":
        return "items", line["key"].rpartition(":")[0]
    return line["section"], line["key"]


def _words(text: Mapping[str, str] | None) -> set[str]:
    """Return the names that a stored text lists, in either language."""
    return {name for listed in (text or {}).values() for name in listed.split(", ") if name}
