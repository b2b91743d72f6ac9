"""The rows of a sheet or a library, as entries."""

import re
from typing import Any

from charsheet.formats.gcs.read.criteria import default, defaults, prerequisites
from charsheet.formats.gcs.read.features import bonuses
from charsheet.formats.gcs.read.source import Json, Source, first_number, kilograms, text, walk
from charsheet.formats.gcs.read.weapons import attacks
from rules import limits
from rules.adjustments import parse_adjustment
from rules.figures import plain
from rules.refusals import Refusal
from rules.traits import control_multiplier

_FACTS = (
    "reference",
    "spell_class",
    "resist",
    "casting_cost",
    "maintenance_cost",
    "casting_time",
    "duration",
    "legality_class",
)
_NOT_APPLIED = ("cr_adj", "level", "cost_is_per_level", "weight_is_per_level")
_SCRIPT = re.compile(r"<script>.*?(</script>|$)", re.DOTALL)
_CONTAINERS = {"alternative_abilities": "alternatives", "": "group"}
_SKILL_KINDS = {
    "s": "skill",
    "q": "technique",
    "p": "spell",
    "r": "ritual",
    "S": "group",
    "P": "group",
}
_EASIER = {"VH": "H", "H": "A", "A": "E"}
_STAGES = {"to_base": 1, "to_final_base": 2, "to_final": 3}
UNSPECIALIZED_RITUAL = -6


def _entry(source: Source, name_key: str = "name") -> Json:
    source.take("children")
    name, notes = source.take(name_key, ""), source.take("local_notes", "")
    if "<script>" in notes:
        source.set_aside("script in local_notes", {"local_notes": notes})
    for key in _NOT_APPLIED:
        if (value := source.take(key)) and value != "none":
            source.set_aside(key, {key: value})
    return {
        "id": source.take("id"),
        "name": text(name[: limits.NAME_LENGTH]) or text("?"),
        "description": text(_SCRIPT.sub("", notes).strip()),
        "tags": source.take("tags", ()),
        "facts": [(key, str(fact)) for key in _FACTS if (fact := source.take(key))],
        "bonuses": bonuses(source),
        "prerequisites": prerequisites(source),
    }


def trait(source: Source) -> Json:
    entry = _entry(source)
    entry |= {"attacks": attacks(source)[0], "round_down": source.take("round_down", False)}
    entry["modifiers"] = _modifiers(source)
    if entry["id"][0] == "T":
        kind = source.take("container_type", "")
        entry["container"] = _CONTAINERS.get(kind, kind)
    else:
        entry["cost"] = source.take("base_points", 0)
        per_level, levels = source.take("points_per_level", 0), source.take("levels", 0)
        if source.take("can_level", False):
            entry |= {"cost_per_level": per_level, "first_level": max(levels, 0)}
    control, frequency = source.take("cr", 0), source.take("frequency", 0)
    if control or frequency:
        entry |= {
            "control": "self_control" if control else "frequency",
            "first_number": control or frequency,
        }
    if control and (multiplier := control_multiplier("frequency", frequency)):
        name = {"en": f"Frequency {frequency}", "es": f"Frecuencia {frequency}"}
        entry["modifiers"].append({"name": name, "cost": f"x{multiplier}"})
    return {**entry, "kept": source.kept()}


def skill(source: Source) -> Json:
    entry = _entry(source)
    kind = _SKILL_KINDS[entry["id"][0]]
    attribute, _, difficulty = source.take("difficulty", "a").rpartition("/")
    entry |= {
        "kind": kind,
        "attribute": attribute.lower(),
        "difficulty": difficulty.upper(),
        "specialization": text(source.take("specialization")),
        "attacks": attacks(source)[0],
        "defaults": defaults(source, source.take("defaults", ())),
        "encumbrance_penalty": int(source.take("encumbrance_penalty_multiplier", 0)),
        "tech_level": source.take("tech_level"),
        "colleges": source.take("college", ()),
        "power_source": source.take("power_source", ""),
    }
    if optional := source.take("optional_specialization"):
        required = entry["specialization"].get("en")
        entry["specialization"] = text(f"{required}, {optional}" if required else optional)
        entry["difficulty"] = _EASIER.get(entry["difficulty"], entry["difficulty"])
    if kind == "technique":
        entry |= {
            "defaults": defaults(source, [source.take("default", {})]),
            "limit": source.take("limit"),
        }
    elif kind == "ritual":
        entry |= {"defaults": _ritual_defaults(source, entry["colleges"]), "limit": 0}
    return {**entry, "kept": source.kept()}


def chosen_default(source: Source) -> Json | None:
    """Its level and points are only stored results."""
    data = source.take("defaulted_from")
    return default(data, source) if data else None


def _ritual_defaults(source: Source, colleges: list[str]) -> list[Json]:
    base, penalty = text(source.take("base_skill")), -source.take("prereq_count", 0)
    ways = [*((college, penalty) for college in colleges), ("", penalty + UNSPECIALIZED_RITUAL)]
    return [
        {"skill": base, "specialization": text(each), "modifier": n} for each, n in ways if base
    ]


def item(source: Source) -> Json:
    entry = _entry(source, "description")
    entry["attacks"], entry["magazine"] = attacks(source)
    weight = _figure(source, "base_weight", kilograms)
    entry |= {
        "modifiers": _modifiers(source),
        "container": entry["id"][0] == "E",
        "first_quantity": source.take("quantity", 0),
        "rated_st": source.take("rated_strength"),
        "weightless_for_skills": source.take("ignore_weight_for_skills", False),
        "weight": weight and max(weight, 0),
        "price": _figure(source, "base_value", _money),
        "kind": _kind(entry),
    }
    if level := source.take("tech_level"):
        entry["facts"].append(("tech_level", str(level)))
    return {**entry, "kept": source.kept()}


def _kind(entry: Json) -> str:
    if any(attack["block"] is not None for attack in entry["attacks"]):
        return "shield"
    if any(bonus["to"] == "dr" for bonus in entry["bonuses"]):
        return "armor"
    if entry["attacks"]:
        return "weapon"
    return "ammunition" if any("ammun" in tag.lower() for tag in entry["tags"]) else "gear"


def _money(written: Any) -> Any:
    return (
        first_number(written) if re.fullmatch(r"[+-]?[\d,]*\.?\d+", str(written).strip()) else None
    )


def _figure(source: Source, key: str, read: Any) -> Any:
    written = source.take(key, "")
    figure = read(written)
    if written and figure is None:
        source.set_aside(f"script in {key}", {key: written})
    return figure


def _modifiers(source: Source) -> list[Json]:
    rows = (row for row, _ in walk(source.take("modifiers")))
    return [modifier(source.inner(row)) for row in rows if row["id"][0].islower()]


def modifier(source: Source) -> Json:
    entry = _entry(source)
    entry["enabled"] = not source.take("disabled", False)
    if entry["id"][0] == "m":
        entry |= {
            "cost": _adjustment(source, "cost_adj"),
            "levels": max(source.take("levels", 0), 0),
            "follows_trait": source.take("use_level_from_trait", False),
            "affects": source.take("affects", "total").removesuffix("_only"),
        }
    else:
        entry |= {
            "of": "items",
            "cost": _adjustment(source, "cost"),
            "weight": _adjustment(source, "weight"),
        }
        for figure in ("cost", "weight"):
            stage = source.take(f"{figure}_type", "").removesuffix(f"_{figure}")
            entry[f"{figure}_stage"] = _STAGES.get(stage, 0)
    return {**entry, "kept": source.kept()}


def _adjustment(source: Source, key: str) -> str:
    written = str(source.take(key, "")).strip().replace("×", "x")
    if key == "weight" and (weight := kilograms(written)) is not None:
        return plain(weight)
    adjustment = f"x{written[:-1]}" if written.endswith("x") else written.replace(",", "")
    try:
        parse_adjustment(adjustment)
    except Refusal:
        source.set_aside(key, {key: written})
        return ""
    return adjustment
