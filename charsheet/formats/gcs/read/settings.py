"""A sheet's own attributes, body and options."""

from collections.abc import Iterator
from typing import get_args

from charsheet.formats import values
from charsheet.formats.gcs.read.source import Json, Source, text
from rules.attributes import STANDARD
from rules.body import HUMANOID
from rules.strength import Progression
from rules.text import Text

LOWEST_ROLL = 3
_STANDARD = {each.id: each for each in STANDARD}
_PLACES = {each.id: each.name for each in HUMANOID}
_STATES = {t.name.en: t.name for each in STANDARD for t in each.thresholds}


def ruleset(settings: Source) -> Json:
    progression = settings.take("damage_progression", "basic_set")
    if progression not in get_args(Progression):
        settings.set_aside(progression, {"damage_progression": progression})
        progression = "basic_set"
    if (unit := settings.take("default_weight_units", "lb")) != "lb":
        settings.set_aside(f"default_weight_units: {unit}", {"default_weight_units": unit})
    if settings.take("use_half_stat_defaults"):
        settings.set_aside("use_half_stat_defaults", {"use_half_stat_defaults": True})
    attributes, body = settings.take("attributes"), settings.take("body_type")
    return {
        "progression": progression,
        "adds_into_dice": settings.take("use_modifying_dice_plus_adds", False),
        "multiplicative_modifiers": settings.take("use_multiplicative_modifiers", False),
        "attributes": attributes
        and [_attribute(a) for a in attributes if "separator" not in a["type"]],
        "body": body and _body(body),
    }


def _attribute(data: Json) -> Json:
    kind, known = data["type"].removesuffix("_ref"), _STANDARD.get(data["id"])
    name, full_name = text(data.get("name") or data["id"]), text(data.get("full_name"))
    if known and (
        known.name.en in (data.get("name"), data.get("full_name")) or known.group == "minor"
    ):
        name, full_name = values.dump(known.name), values.dump(known.full_name)
    usual_group = known.group if known else "secondary" if kind == "pool" else "minor"
    return {
        "id": data["id"],
        "name": name,
        "full_name": full_name,
        "kind": "whole" if kind == "integer" else kind,
        "group": data["placement"]
        if data.get("placement") in ("primary", "secondary")
        else usual_group,
        "fixed": data["type"].endswith("_ref"),
        "base": data.get("base", "0"),
        "cost": data.get("cost_per_point", 0),
        "size_discount": data.get("cost_adj_percent_per_sm", 0),
        "thresholds": [
            {
                "name": values.dump(_STATES.get(each["state"], Text(each["state"]))),
                "keeps_fraction": True,
                "at": each.get("value", "0"),
                "halves": [
                    op.removeprefix("halve_")
                    for op in each.get("ops", ())
                    if op.startswith("halve_")
                ],
            }
            for each in data.get("thresholds") or ()
        ],
    }


def _body(table: Json) -> list[Json]:
    """Left and right share an id, and become one place."""
    places: dict[str, Json] = {}
    roll = LOWEST_ROLL
    for location in table.get("locations") or ():
        slots = range(roll, roll + min(location.get("slots", 0), 100))
        earlier = places.get(location["id"], {}).get("rolls", [])
        places[location["id"]] = {**_place(location), "rolls": [*earlier, *slots]}
        roll += len(slots)
    for location in table.get("locations") or ():
        for inner in _within(location):
            places.setdefault(inner["id"], inner)
    return list(places.values())


def _within(outer: Json) -> Iterator[Json]:
    for location in outer.get("sub_table", {}).get("locations", ()):
        yield {**_place(location), "within": outer["id"]}
        yield from _within(location)


def _place(location: Json) -> Json:
    own = Text(location.get("choice_name") or location["id"])
    return {
        "id": location["id"],
        "name": values.dump(_PLACES.get(location["id"], own)),
        "penalty": location.get("hit_penalty", 0),
        "dr": location.get("dr_bonus", 0),
    }
