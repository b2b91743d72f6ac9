"""Writing a sheet's attributes, body and options."""

import re
from collections import Counter
from collections.abc import Iterator
from contextlib import suppress
from itertools import groupby

from charsheet.formats import values
from charsheet.formats.gcs import originals
from charsheet.formats.gcs.read.settings import read_ruleset
from charsheet.formats.gcs.read.source import Source, refusing_bad_data
from charsheet.formats.gcs.spellings import Json
from charsheet.formats.gcs.write import calc
from charsheet.formats.gcs.write.names import Names, compact
from rules.attributes import STANDARD_ATTRIBUTES, Attribute, Threshold
from rules.attributes.body import HUMANOID, Place
from rules.character import Ruleset
from rules.core.refusals import Refusal
from rules.sheet import Sheet

_TOTALS = range(3, 19)
_USUAL_GROUPS = {each.id: each.group for each in STANDARD_ATTRIBUTES}
# Without these, GCS hides modifiers and notes, and takes the rest from whoever opens the file.
_DISPLAY = {
    "default_length_units": "ft_in",
    "default_weight_units": "lb",
    "modifiers_display": "inline",
    "notes_display": "inline",
    "user_description_display": "tooltip",
    "skill_level_adj_display": "tooltip",
}
# Game Aid knows a place by this name. An arm and a leg are met twice going up the table.
_TABLE_NAMES = {
    **{place.id: [place.name.en] for place in HUMANOID},
    "arm": ["Right Arm", "Left Arm"],
    "leg": ["Right Leg", "Left Leg"],
    "hand": ["Hand"],
    "foot": ["Foot"],
}


def write_settings(sheet: Sheet, names: Names) -> Json:
    """Return a sheet's GCS settings, laid over those that it was imported with."""
    ruleset = sheet.character.build.ruleset
    written = own = _settings(ruleset, names)
    original, loose = originals.load(ruleset.kept)
    with suppress(Refusal), refusing_bad_data(""):
        if original is None:
            written = next(iter(loose.get("settings (rest)", ())), {}) | own
        else:
            read = values.load(Ruleset, read_ruleset(Source(original, [])))
            written = own | originals.merge_changes(original, _settings(read, names), own)
    # Game Aid adds up the points of every entry, and a separator has none.
    defined = {x["id"]: x for x in written["attributes"] if "separator" not in x["type"]}
    written = _DISPLAY | written | {"attributes": list(defined.values()) or own["attributes"]}
    _add_results(written["body_type"], sheet)
    return written


def _settings(ruleset: Ruleset, names: Names) -> Json:
    """Return the settings that a ruleset gives by itself."""
    ids = {place.id for place in ruleset.places}
    body = {
        "name": "Humanoid" if ids == {place.id for place in HUMANOID} else "Custom",
        "roll": "3d",
        "locations": list(_locations(ruleset.places, names)),
    }
    written = {
        "attributes": [_attribute(each, names) for each in ruleset.definitions],
        "body_type": body,
        "damage_progression": ruleset.progression,
        "use_modifying_dice_plus_adds": ruleset.adds_into_dice,
        "use_multiplicative_modifiers": ruleset.multiplicative_modifiers,
    }
    return compact(written, "attributes")


def _attribute(attribute: Attribute, names: Names) -> Json:
    kind = "integer" if attribute.kind == "whole" else attribute.kind
    is_placed = attribute.group not in ("minor", _USUAL_GROUPS.get(attribute.id))

    written = {
        "id": attribute.id,
        "type": f"{kind}_ref" if attribute.fixed else kind,
        "placement": is_placed and attribute.group,
        "name": names(attribute.name),
        "full_name": attribute.full_name != attribute.name and names(attribute.full_name),
        "base": _formula(attribute.base),
        "cost_per_point": attribute.cost,
        "cost_adj_percent_per_sm": attribute.size_discount,
        "thresholds": [_threshold(each, names) for each in attribute.thresholds],
    }
    return compact(written)


def _threshold(threshold: Threshold, names: Names) -> Json:
    ops = [f"halve_{each}" for each in threshold.halves]
    return compact({"state": names(threshold.name), "value": _formula(threshold.at), "ops": ops})


def _formula(formula: str) -> str:
    return re.sub(r"\$sm\b", "entity.sizeModifier", formula)


def _locations(places: tuple[Place, ...], names: Names) -> Iterator[Json]:
    """Yield a hit location for each run of 3d6 totals on a place, and for each unrolled place."""
    ids = {place.id for place in places}
    outer = [place for place in places if place.within not in ids]
    landing = {total: place for place in outer for total in place.rolls}
    runs = [(p, len([*totals])) for p, totals in groupby(filter(None, map(landing.get, _TOTALS)))]
    runs += [(place, 0) for place in outer if place not in landing.values()]
    met: Counter[str] = Counter()
    for place, slots in runs:
        table_names = _TABLE_NAMES.get(place.id, [place.name.read("en")])
        location = _location(place, table_names[met[place.id] % len(table_names)], names)
        met[place.id] += 1
        inner = [_location(x, x.name.read("en"), names) for x in places if x.within == place.id]
        sub_table = inner and {"name": location["table_name"], "roll": "1d", "locations": inner}
        yield location | compact({"slots": slots, "sub_table": sub_table})


def _location(place: Place, table_name: str, names: Names) -> Json:
    named = {"id": place.id, "choice_name": names(place.name), "table_name": table_name}
    return named | compact({"hit_penalty": place.penalty, "dr_bonus": place.dr})


def _add_results(table: Json, sheet: Sheet) -> None:
    """Add `calc`, with the roll range and the DR, to each location of a body table."""
    found = re.match(r"\d", table.get("roll", ""))
    total = int(found[0]) if found else 1
    table.setdefault("name", "Custom")
    for location in table.setdefault("locations", []):
        totals = range(total, total := total + location.get("slots", 0))
        location["calc"] = calc.for_place(sheet.places.get(location["id"].lower()), totals)
        if "sub_table" in location:
            _add_results(location["sub_table"], sheet)
