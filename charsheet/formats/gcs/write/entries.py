"""Writing traits, skills, items and modifiers, without what the player chose on the row."""

from dataclasses import replace

from charsheet.formats.gcs.read.entries import FREQUENCY
from charsheet.formats.gcs.spellings import CONTAINERS, EASIER, FACTS, STAGES, Json, inverse
from charsheet.formats.gcs.write import criteria
from charsheet.formats.gcs.write.features import write_feature
from charsheet.formats.gcs.write.names import Names, compact, figure, weight
from charsheet.formats.gcs.write.weapons import write_weapons
from rules.core.adjustments import as_decimal, parse_adjustment
from rules.entries import Entry, EntryModifier
from rules.gear import ItemRow, pricing
from rules.skills import SkillRow
from rules.traits import TraitRow, control_multiplier

_FREQUENCIES = {f"x{control_multiplier('frequency', n)}": n for n in (6, 9, 12, 15, 18)}


def _entry(entry: Entry, seed: str, names: Names) -> Json:
    """Return the keys that every kind of entry has."""
    return {
        "local_notes": names(entry.description),
        "tags": list(entry.tags),
        **{name: fact for name, fact in entry.facts if name in (*FACTS, "tech_level")},
        "prereqs": criteria.write_prerequisites(entry.prerequisites, names),
        "features": [write_feature(each, names) for each in entry.bonuses],
        "weapons": write_weapons(entry, seed, names),
    }


def write_trait(row: TraitRow, seed: str, names: Names) -> Json:
    entry = row.entry
    also = next((each.cost for each in entry.modifiers if each.id == FREQUENCY), None)
    written = {
        "name": names(row.name),
        **_entry(entry, seed, names),
        "base_points": entry.cost,
        "points_per_level": entry.cost_per_level,
        "can_level": entry.cost_per_level is not None,
        "max_levels": entry.max_level and str(entry.max_level),
        "round_down": entry.round_down,
        "frequency": row.control if entry.control == "frequency" else _FREQUENCIES.get(also or ""),
        "cr_adj": entry.control_effect,
    }
    if entry.container and entry.container != "group":
        written["container_type"] = inverse(CONTAINERS)[entry.container]
    return compact(written)


def write_skill(row: SkillRow, seed: str, names: Names) -> Json:
    entry = row.entry
    written = {"name": names(entry.name), **_entry(entry, seed, names)}
    if entry.kind == "group":
        return compact(written)
    listed, difficulty = criteria.write_defaults(entry.defaults, names), str(entry.difficulty)
    if entry.optional_specialization:
        difficulty = inverse(EASIER).get(difficulty, difficulty)
    written |= {
        "specialization": names(row.specializations[1]),
        "optional_specialization": entry.optional_specialization,
        "difficulty": f"{entry.attribute}/{difficulty}".lower().removeprefix("/"),
        "encumbrance_penalty_multiplier": entry.encumbrance_penalty,
        "tech_level": entry.tech_level,
        "college": list(entry.colleges),
        "power_source": entry.power_source,
    }
    if entry.kind == "technique":
        written |= {"default": next(iter(listed), None), "limit": entry.limit}
        written["difficulty"] = "a" if entry.difficulty == "A" else "h"
    elif entry.kind == "ritual" and listed:
        penalty = max(each.modifier for each in entry.defaults)
        written |= {"base_skill": listed[0].get("name"), "prereq_count": max(-penalty, 0)}
    elif entry.kind == "skill":
        written["defaults"] = listed
    return compact(written, "tech_level", "limit")


def write_item(row: ItemRow, seed: str, names: Names) -> Json:
    entry, bare = row.entry, replace(row.entry, modifiers=())
    price, heft = pricing.price(bare).total, pricing.weight(bare).total
    written = {
        "description": names(row.name),
        **_entry(entry, seed, names),
        "base_value": price and figure(price),
        "base_weight": heft and weight(heft),
        "level": entry.level,
        "rated_strength": entry.rated_st,
        "ignore_weight_for_skills": entry.weightless_for_skills,
    }
    return compact(written)


def write_modifier(entry: EntryModifier, seed: str, names: Names) -> Json:
    written = {"name": names(entry.name), **_entry(entry, seed, names), "weapons": None}
    if entry.of == "traits":
        written |= {"cost_adj": entry.cost, "use_level_from_trait": entry.follows_trait}
        written["affects"] = entry.affects != "total" and f"{entry.affects}_only"
        return compact(written)
    kind, amount = parse_adjustment(entry.weight)
    stages = inverse(STAGES)
    written |= {
        "cost": entry.cost,
        "cost_type": entry.cost_stage and f"{stages[entry.cost_stage]}_cost",
        "cost_is_per_level": entry.cost_per_level,
        "cost_is_per_pound": entry.cost_per_pound,
        "weight": weight(as_decimal(amount)) if amount and kind == "add" else entry.weight,
        "weight_type": entry.weight_stage and f"{stages[entry.weight_stage]}_weight",
        "weight_is_per_level": entry.weight_per_level,
    }
    return compact(written)
