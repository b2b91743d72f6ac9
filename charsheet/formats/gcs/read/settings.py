"""Reading a sheet's own attributes, body and options."""

import re
from bisect import bisect
from collections.abc import Iterator
from fractions import Fraction
from itertools import accumulate
from typing import Any, NamedTuple, get_args

from charsheet.formats import values
from charsheet.formats.gcs.read.source import Source, refusing_bad_data, text
from charsheet.formats.gcs.read.upgrade import upgrade_rules
from charsheet.formats.gcs.spellings import LISTS, Json
from rules.attributes import STANDARD_ATTRIBUTES
from rules.attributes.body import HUMANOID
from rules.attributes.strength import Progression
from rules.campaign import size_limits
from rules.character import Build, Character, Ruleset
from rules.core.refusals import Refusal
from rules.core.text import Text, fold
from rules.dice import Dice, ways_to_roll

THREE_DICE = Dice(3)
_ATTRIBUTE_TYPE = re.compile(r"(integer|decimal|pool)(_ref)?|\w+_separator")
_ROLL = re.compile(r"(?P<count>\d?)d(?P<sides>\d{0,3})(?P<adds>[+-]\d{1,3})?")
_STANDARD = {each.id: each for each in STANDARD_ATTRIBUTES}
_PLACES = {each.id: each.name for each in HUMANOID}
_STATE_NAMES = [threshold.name for each in STANDARD_ATTRIBUTES for threshold in each.thresholds]
_STATES = {written: name for name in _STATE_NAMES for written in (name.en, name.es)}


class RulesFile(NamedTuple):
    """An .attr or a .body file."""

    # The `Ruleset` fields to replace, and the keys to replace in its kept GCS settings.
    changes: dict[str, Any]
    original: Json
    unsupported: list[Refusal]


def holds_rules(document: Json) -> bool:
    """Whether it is an .attr or a .body file. An attribute's id is a word, and it has a type."""
    if {*LISTS, "advantages"} & set(document):
        return False
    if {"locations", "hit_locations", "attribute_settings"} & set(document):
        return True
    rows = document.get("rows") or document.get("attributes")
    first = rows[0] if isinstance(rows, list) and rows and isinstance(rows[0], dict) else {}
    return bool(_ATTRIBUTE_TYPE.fullmatch(str(first.get("type"))))


def read_rules(document: Json, name: str) -> RulesFile:
    """Read an .attr or a .body file."""
    if "profile" in document or not holds_rules(document):
        raise Refusal("not_gcs_rules")
    unsupported: list[Refusal] = []
    with refusing_bad_data(name):
        original = upgrade_rules(document)
        data = read_ruleset(Source(original, unsupported, name))
    read = values.load(Ruleset, data)
    if not (read.attributes or read.body):
        raise Refusal("not_gcs_rules")
    size_limits.check(Character(build=Build(read)))
    changes = {key: getattr(read, key) for key in ("attributes", "body") if data[key]}
    return RulesFile(changes, original, unsupported)


def read_ruleset(settings: Source) -> Json:
    progression = settings.take("damage_progression") or "basic_set"
    if progression not in get_args(Progression):
        settings.report(Refusal("gcs_progression"))
        progression = "basic_set"
    if settings.take("use_half_stat_defaults"):
        settings.report(Refusal("gcs_half_defaults"))
    # Of two with one id, the later counts.
    listed = settings.take("attributes", ())
    defined = {fold(each["id"]): each for each in listed if "separator" not in each["type"]}
    body = settings.take("body_type")
    return {
        "progression": progression,
        "adds_into_dice": settings.take("use_modifying_dice_plus_adds", False),
        "multiplicative_modifiers": settings.take("use_multiplicative_modifiers", False),
        "attributes": [_attribute(each) for each in defined.values()] or None,
        "body": read_body(body, settings) if body else None,
        "kept": settings.keep_original(),
    }


def _attribute(data: Json) -> Json:
    kind, known = data["type"].removesuffix("_ref"), _STANDARD.get(data["id"])
    name, full_name = text(data.get("name") or data["id"]), text(data.get("full_name"))
    written = {data.get("name"), data.get("full_name")} if known else set()
    if known and (known.group == "minor" or written & {known.name.en, known.name.es}):
        name, full_name = values.dump(known.name), values.dump(known.full_name)
    usual_group = known.group if known else "secondary" if kind == "pool" else "minor"
    placement = data.get("placement")
    return {
        "id": fold(data["id"]),
        "name": name,
        "full_name": full_name,
        "kind": "whole" if kind == "integer" else kind,
        "group": placement if placement in ("primary", "secondary") else usual_group,
        "fixed": data["type"].endswith("_ref"),
        "base": str(data.get("base", "0")),
        "cost": data.get("cost_per_point", 0),
        "size_discount": int(data.get("cost_adj_percent_per_sm", 0)),
        "thresholds": [_threshold(each) for each in data.get("thresholds") or ()],
    }


def _threshold(data: Json) -> Json:
    name = values.dump(_STATES.get(data.get("state", ""), Text(data.get("state", ""))))
    halves = [op.removeprefix("halve_") for op in data.get("ops", ()) if op.startswith("halve_")]
    return {"name": name, "keeps_fraction": True, "at": data.get("value", "0"), "halves": halves}


def read_body(table: Json, settings: Source) -> list[Json]:
    """Read a body table as places. Left and right share an id, and become one place."""
    locations = table.get("locations", ())
    slots = [place for x in locations for place in [_place(x)["id"]] * min(x.get("slots", 0), 100)]
    found = _ROLL.fullmatch(str(table.get("roll") or "3d").replace(" ", "").lower())
    dice = Dice(int(found["count"] or 1), int(found["sides"] or 6)) if found else THREE_DICE
    if not found or dice != THREE_DICE:
        settings.report(Refusal("gcs_body_roll", dice=str(table["roll"])[:20]))
    landing = {total: slots[at] for total, at in _slots_on_3d6(dice).items() if at < len(slots)}
    places = {}
    for place in map(_place, locations):
        rolls = [total for total, id in landing.items() if id == place["id"]]
        places[place["id"]] = {**place, "rolls": rolls}
    if len({(x["id"], x["dr"]) for x in map(_place, locations)}) > len(places):
        settings.report(Refusal("gcs_places_joined"))
    for location in locations:
        for inner in _inner_places(location):
            places.setdefault(inner["id"], inner)
    return list(places.values())


def _slots_on_3d6(dice: Dice) -> dict[int, int]:
    """Map each total of 3d6 to the slot at the same percentile of a table rolled with `dice`."""
    ours, theirs = (ways_to_roll(each) for each in (THREE_DICE, dice))
    reached = [Fraction(ways, sum(theirs.values()) or 1) for ways in accumulate(theirs.values())]
    return {
        total: bisect(reached, (passed - Fraction(ways, 2)) / sum(ours.values()))
        for (total, ways), passed in zip(ours.items(), accumulate(ours.values()), strict=True)
    }


def _inner_places(outer: Json) -> Iterator[Json]:
    """Yield the places of a location's sub-tables, at any depth."""
    for location in outer.get("sub_table", {}).get("locations", ()):
        yield {**_place(location), "within": outer["id"].lower()}
        yield from _inner_places(location)


def _place(location: Json) -> Json:
    own = Text(location.get("choice_name") or location["id"])
    return {
        "id": location["id"].lower(),
        "name": values.dump(_PLACES.get(location["id"], own)),
        "penalty": location.get("hit_penalty", 0),
        "dr": location.get("dr_bonus", 0),
    }
