"""Features, which we call bonuses."""

from typing import get_args

from charsheet.formats.gcs.read.criteria import bound, match
from charsheet.formats.gcs.read.source import Json, Source, first_number, kilograms
from rules.bonuses import WeaponSwitch

_STRENGTH_USES = {
    "striking_only": "striking_st",
    "lifting_only": "lifting_st",
    "throwing_only": "throwing_st",
}
_SPELL_MATCHES = {
    "college_name": "college",
    "power_source_name": "power_source",
    "spell_name": "name",
}
_SELECTIONS = {
    "this_weapon": "own",
    "weapons_with_name": "name",
    "weapons_with_required_skill": "skill",
}
_WEAPON_FIGURES = {
    "weapon_bonus": "damage",
    "weapon_dr_divisor_bonus": "divisor",
    "weapon_parry_bonus": "parry",
    "weapon_block_bonus": "block",
    "weapon_min_st_bonus": "minimum_st",
    "weapon_effective_st_bonus": "effective_st",
    "weapon_acc_bonus": "accuracy",
    "weapon_max_range_bonus": "range",
}


def bonuses(source: Source) -> list[Json]:
    read = []
    for feature in source.take("features", ()):
        if bonus := _weapon_bonus(feature) or _bonus(feature):
            per_level = bool(feature.get("per_level") or feature.get("leveled"))
            read.append({"amount": feature.get("amount", 0), "per_level": per_level, **bonus})
        else:
            source.set_aside(feature["type"], feature)
    return read


def _bonus(data: Json) -> Json | None:
    named = {"name": match(data.get("name")), "tags": match(data.get("tags"))}
    match kind := data["type"]:
        case "attribute_bonus":
            use = (
                _STRENGTH_USES.get(data.get("limitation", ""))
                if data["attribute"] == "st"
                else None
            )
            return {"to": "attribute", "attribute": use or data["attribute"]}
        case "cost_reduction":
            return {
                "to": "discount",
                "attribute": data["attribute"],
                "amount": data.get("percentage", 0),
            }
        case "skill_bonus" | "skill_point_bonus":
            to = "skill" if kind == "skill_bonus" else "skill_points"
            return {"to": to, **named, "specialization": match(data.get("specialization"))}
        case "spell_bonus" | "spell_point_bonus":
            by = _SPELL_MATCHES.get(data.get("match", ""))
            to = "spell" if kind == "spell_bonus" else "spell_points"
            return {"to": to, "tags": named["tags"], **({by: named["name"]} if by else {})}
        case "trait_bonus":
            return {"to": "trait", **named}
        case "dr_bonus":
            against = data.get("specialization", "").strip().lower()
            places = [place.lower() for place in data.get("locations") or ()]
            return {"to": "dr", "places": places, "against": "" if against == "all" else against}
        case "reaction_bonus" | "conditional_modifier":
            to = "reaction" if kind == "reaction_bonus" else "situation"
            return {"to": to, "situation": data.get("situation", "")}
        case "contained_weight_reduction":
            percent = "%" in data.get("reduction", "")
            amount = (first_number if percent else kilograms)(data.get("reduction", ""))
            return {"to": "contents", "percent": percent, "amount": amount or 0}
    return None


def _weapon_bonus(data: Json) -> Json | None:
    kind, chosen_by = data["type"], _SELECTIONS.get(data.get("selection_type", ""))
    if chosen_by is None:
        return None
    read = {
        "to": "weapon",
        "chosen_by": chosen_by,
        "name": match(data.get("name")),
        "tags": match(data.get("tags")),
    }
    # Unless it is about a skill, "specialization" is where the usage is tested.
    if chosen_by == "skill":
        read["specialization"] = match(data.get("specialization"))
        read |= {"usage": match(data.get("usage")), "relative_level": bound(data.get("level"))}
    else:
        read["usage"] = match(data.get("specialization"))
    if kind == "skill_bonus":
        return {**read, "figure": "level"}
    if kind == "weapon_switch" and data.get("switch_type") in get_args(WeaponSwitch):
        return {
            **read,
            "figure": data["switch_type"],
            "amount": int(bool(data.get("switch_type_value"))),
        }
    if kind not in _WEAPON_FIGURES:
        return None
    return {
        **read,
        "figure": _WEAPON_FIGURES[kind],
        "per_die": bool(data.get("per_die") or data.get("per_level")),
        "per_level": bool(data.get("leveled")),
        "percent": bool(data.get("percent")),
    }
