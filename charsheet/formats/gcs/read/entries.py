"""Reading the rows of a sheet or a library as entries."""

import re
from collections.abc import Callable
from decimal import Decimal
from typing import Any, get_args

from charsheet.formats.gcs import third_party
from charsheet.formats.gcs.originals import CHOICES
from charsheet.formats.gcs.read.criteria import read_defaults, read_prerequisites
from charsheet.formats.gcs.read.features import read_bonuses
from charsheet.formats.gcs.read.source import Source, first_number, kilograms, text, walk
from charsheet.formats.gcs.read.weapons import read_attacks
from charsheet.formats.gcs.spellings import CONTAINERS, EASIER, FACTS, SKILL_KINDS, STAGES, Json
from rules.core import formulas, limits
from rules.core.adjustments import parse_adjustment
from rules.core.figures import plain_number
from rules.core.refusals import Refusal
from rules.entries.placeholders import PLACEHOLDER
from rules.skills import Difficulty
from rules.traits import control_multiplier
from rules.traits.self_control import ControlEffect

UNSPECIALIZED_RITUAL = -6
# The id of the modifier that stands for a frequency, on a trait with a self-control number too.
FREQUENCY = "frequency"
_WITH_A_UNIT = re.compile(r"`\$\{(?P<sum>[^`]*)\} ?(?P<unit>[a-z#]*)`")


def _entry(source: Source, name_key: str = "name") -> Json:
    """Read the fields that every kind of entry has."""
    for key in CHOICES:
        source.take(key)
    told = third_party.our_data(source.data).get("told", "")
    notes = source.take("local_notes", "").replace(told, "")
    return {
        "id": source.take("id"),
        "name": text(source.take(name_key, "")[: limits.LONGEST_NAME]) or text("?"),
        "description": text(source.without_scripts(notes).strip()),
        "tags": [tag[: limits.NAME_LENGTH] for tag in source.take("tags", ())],
        "facts": [(key, str(fact)) for key in FACTS if (fact := source.take(key))],
        "bonuses": read_bonuses(source),
        "prerequisites": read_prerequisites(source),
        "switched_on": source.take("switched_on", False),
    }


def _with_original(entry: Json, source: Source) -> Json:
    """Return the entry with its GCS original in `kept`, less the player's choices.

    Each modifier keeps its own original, so here only its place among the groups is kept.
    """

    def outline(rows: Any) -> list[Json]:
        return [
            {**row, "children": outline(row.get("children", ()))}
            if row["id"][0].isupper()
            else {"id": row["id"]}
            for row in rows
        ]

    modifiers = outline(source.data.get("modifiers", ())) or None
    choices = {key: None for key in CHOICES if key not in source.dormant}
    return {**entry, "kept": source.keep_original({**choices, "modifiers": modifiers})}


def read_trait(source: Source) -> Json:
    entry = _entry(source)
    entry |= {"attacks": read_attacks(source)[0], "round_down": source.take("round_down", False)}
    entry["modifiers"] = _modifiers(source)
    cost, per_level = source.take("base_points", 0), source.take("points_per_level", 0)
    is_leveled, kind = source.take("can_level"), source.take("container_type")
    if entry["id"][0] == "T":
        entry["container"] = CONTAINERS.get(kind, "group")
    else:
        entry |= {"cost": cost, "cost_per_level": per_level if is_leveled else None}
    highest = _take_figure(source, "max_levels", _number, Refusal("gcs_script_in_highest_level"))
    entry["max_level"] = int(highest) if highest else None
    control, frequency = source.take("cr", 0), source.take("frequency", 0)
    if control or frequency:
        entry["control"] = "self_control" if control else "frequency"
    if (effect := source.take("cr_adj")) in get_args(ControlEffect):
        entry["control_effect"] = effect
    if control and (multiplier := control_multiplier("frequency", frequency)):
        name = {"en": f"Frequency {frequency}", "es": f"Frecuencia {frequency}"}
        entry["modifiers"].append({"id": FREQUENCY, "name": name, "cost": f"x{multiplier}"})
    return _with_original(entry, source)


def levels(source: Source) -> Any:
    return max(source.take("levels", 0), 0) if source.take("can_level") else 1


def control_number(source: Source) -> int | None:
    return source.take("cr") or source.take("frequency") or None


def read_skill(source: Source) -> Json:
    entry = _entry(source)
    kind = SKILL_KINDS.get(entry["id"][0], "group")
    attribute, _, difficulty = source.take("difficulty", "").upper().rpartition("/")
    if difficulty not in get_args(Difficulty):
        difficulty = "E" if kind in ("skill", "spell") else "A"
    entry |= {
        "kind": kind,
        "attribute": attribute.strip().lower(),
        "difficulty": difficulty,
        "specialization": text(source.take("specialization")),
        "attacks": read_attacks(source)[0],
        "defaults": read_defaults(source, source.take("defaults", ())),
        "encumbrance_penalty": int(source.take("encumbrance_penalty_multiplier", 0)),
        "tech_level": source.take("tech_level"),
        "colleges": source.take("college", ()),
        "power_source": source.take("power_source", ""),
    }
    if optional := source.take("optional_specialization"):
        required = entry["specialization"].get("en")
        entry |= {
            "specialization": text(f"{required}, {optional}" if required else optional),
            "optional_specialization": optional,
            "difficulty": EASIER.get(difficulty, difficulty),
        }
    base, limit = source.take("default", {}), source.take("limit")
    ritual = source.take("base_skill")
    if kind == "technique":
        entry |= {"defaults": read_defaults(source, [base]), "limit": limit}
    elif kind == "ritual":
        penalty = -source.take("prereq_count", 0)
        entry |= {"defaults": _ritual_defaults(ritual, penalty, entry["colleges"]), "limit": 0}
    return _with_original(entry, source)


def _ritual_defaults(skill: str | None, penalty: int, colleges: list[str]) -> list[Json]:
    """Return a ritual spell's defaults: its base skill in each college, and unspecialized."""
    ways = [*((college, penalty) for college in colleges), ("", penalty + UNSPECIALIZED_RITUAL)]
    return [
        {"skill": text(skill), "specialization": text(college), "modifier": modifier}
        for college, modifier in ways
        if skill
    ]


def read_item(source: Source) -> Json:
    entry = _entry(source, "description")
    entry["attacks"], entry["magazine"] = read_attacks(source)
    entry |= {
        "modifiers": _modifiers(source),
        "container": entry["id"][0] == "E",
        "level": max(source.take("level", 0), 0),
        "rated_st": int(source.take("rated_strength", 0)) or None,
        "weightless_for_skills": source.take("ignore_weight_for_skills", False),
        "kind": _guess_item_kind(entry),
        **_price(source),
        **_weight(source),
    }
    if level := source.take("tech_level"):
        entry["facts"].append(("tech_level", level))
    return _with_original(entry, source)


def _guess_item_kind(entry: Json) -> str:
    if any(attack["block"] is not None for attack in entry["attacks"]):
        return "shield"
    if any(bonus["to"] == "dr" for bonus in entry["bonuses"]):
        return "armor"
    if entry["attacks"]:
        return "weapon"
    return "ammunition" if any("ammun" in tag.lower() for tag in entry["tags"]) else "gear"


def _price(source: Source) -> Json:
    written = source.take("base_value", "")
    if _number(written) is None and _is_arithmetic(written):
        return {"price_formula": written}
    return {"price": _take_figure(source, "base_value", _number, Refusal("gcs_script_in_price"))}


def _weight(source: Source) -> Json:
    written = source.take("base_weight", "").strip()
    found = _WITH_A_UNIT.fullmatch(written)
    amount, unit = (found["sum"], kilograms(f"1 {found['unit']}")) if found else (written, "0.5")
    if kilograms(written) is None and unit and _is_arithmetic(amount):
        return {"weight_formula": f"({amount}) * {unit}"}
    weight = _take_figure(source, "base_weight", kilograms, Refusal("gcs_script_in_weight"))
    return {"weight": weight and max(weight, 0)}


def _is_arithmetic(written: str) -> bool:
    try:
        formulas.evaluate_constant(PLACEHOLDER.sub("7", written))
    except Refusal:
        return False
    return bool(written.strip())


def _number(written: str) -> Decimal | None:
    """Parse text that is only a number, or return None."""
    return first_number(written) if re.fullmatch(r"[+-]?[\d,]*\.?\d+", written.strip()) else None


def _take_figure(source: Source, key: str, read: Callable[[str], Any], script: Refusal) -> Any:
    """Parse a key's text with `read`, and report `script` if it is there but unreadable."""
    written = source.take(key, "")
    if (figure := read(written)) is None and written.strip():
        source.report(script)
    return figure


def _modifiers(source: Source) -> list[Json]:
    rows = (row for row, _ in walk(source.take("modifiers")) if row["id"][0].islower())
    return [read_modifier(Source(row, source.unsupported, source.name)) for row in rows]


def read_modifier(source: Source) -> Json:
    entry, take = _entry(source), source.take
    entry["enabled"] = not take("disabled", False)
    if entry["id"][0] == "m":
        affects = take("affects", "").removesuffix("_only")
        entry |= {
            "cost": _adjustment(source, "cost_adj"),
            "levels": max(take("levels", 0), 0),
            "follows_trait": take("use_level_from_trait", False),
            "affects": affects if affects in ("base", "levels") else "total",
        }
        return _with_original(entry, source)
    for figure in ("cost", "weight"):
        entry |= {
            figure: _adjustment(source, figure),
            f"{figure}_stage": STAGES.get(take(f"{figure}_type", "").removesuffix(f"_{figure}"), 0),
            f"{figure}_per_level": take(f"{figure}_is_per_level", False),
        }
    entry |= {"of": "items", "cost_per_pound": take("cost_is_per_pound", False)}
    return _with_original(entry, source)


def _adjustment(source: Source, key: str) -> str:
    """Read a modifier's change of cost or weight in our notation, or report it and return ""."""
    written = str(source.take(key, "")).strip().lower().replace("×", "x").replace("cf", "CF")
    if key == "weight" and (weight := kilograms(written)) is not None:
        return plain_number(weight)
    adjustment = (f"x{written[:-1]}" if written.endswith("x") else written).replace(",", "")
    adjustment = re.sub(r"^([x+-]) +", r"\1", adjustment)
    try:
        parse_adjustment(adjustment)
    except Refusal:
        source.report(Refusal("gcs_adjustment", text=written[:40]))
        return ""
    return adjustment
