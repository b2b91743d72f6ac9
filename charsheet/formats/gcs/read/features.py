"""Reading features, which we call bonuses."""

from typing import get_args

from charsheet.formats.gcs import spellings
from charsheet.formats.gcs.read.criteria import bound, match
from charsheet.formats.gcs.read.source import Source, first_number, kilograms
from charsheet.formats.gcs.spellings import Json
from rules.core.refusals import Refusal
from rules.entries.bonuses import WeaponSwitch

_ON_WEAPONS = {*spellings.WEAPON_FIGURES, "weapon_switch"}
# Some kinds ignore one or more of these, in GCS too.
_COMMON_KEYS = ("name", "tags", "level", "usage", "specialization", "selection_type", "limitation")


def read_bonuses(source: Source) -> list[Json]:
    return [read for each in source.take("features", ()) if (read := bonus(source.inner(each)))]


def bonus(feature: Source) -> Json | None:
    """Read a feature as a bonus. If the engine can't apply it, report it and return None."""
    kind = feature.take("type")
    common = {
        "amount": feature.take("amount", 0),
        "per_level": any([feature.take("per_level"), feature.take("leveled")]),
        "switchable": feature.take("switchable", False),
    }
    read = _weapon_bonus(kind, feature) or _other_bonus(kind, feature)
    if read is None:
        of_a_weapon = kind.startswith("weapon_")
        feature.report(Refusal("gcs_weapon_bonus") if of_a_weapon else Refusal("gcs_bonus"))
        return None
    for key in _COMMON_KEYS:
        feature.take(key)
    feature.finish()
    return common | read


def _other_bonus(kind: str, feature: Source) -> Json | None:
    """Read a feature that is not about weapons, or return None if its kind is unknown."""
    take = feature.take
    named = {"name": match(take("name")), "tags": match(take("tags"))}
    match kind:
        case "attribute_bonus":
            attribute = take("attribute", "").lower()
            use = spellings.STRENGTH_USES.get(take("limitation", "")) if attribute == "st" else None
            return {"to": "attribute", "attribute": use or attribute}
        case "cost_reduction":
            attribute = take("attribute", "").lower()
            return {"to": "discount", "attribute": attribute, "amount": take("percentage", 0)}
        case "skill_bonus" | "skill_point_bonus":
            tests = {key: match(take(key)) for key in ("specialization", "optional_specialization")}
            return {"to": "skill" if kind == "skill_bonus" else "skill_points", **named, **tests}
        case "spell_bonus" | "spell_point_bonus":
            by = None if take("all_colleges") else spellings.SPELL_MATCHES.get(take("match", ""))
            to = "spell" if kind == "spell_bonus" else "spell_points"
            return {"to": to, "tags": named["tags"], **({by: named["name"]} if by else {})}
        case "trait_bonus":
            return {"to": "trait", **named}
        case "dr_bonus":
            against = take("specialization", "").strip().lower()
            places = [place.lower() for place in take("locations", ())]
            return {"to": "dr", "places": places, "against": "" if against == "all" else against}
        case "reaction_bonus" | "conditional_modifier":
            to = "reaction" if kind == "reaction_bonus" else "situation"
            return {"to": to, "situation": take("situation", "")}
        case "contained_weight_reduction":
            reduction = str(take("reduction", ""))
            amount = (first_number if "%" in reduction else kilograms)(reduction)
            return {"to": "contents", "percent": "%" in reduction, "amount": amount or 0}
    return None


def _weapon_bonus(kind: str, feature: Source) -> Json | None:
    """Read a feature about weapons, or return None if it is not one that we can apply."""
    take = feature.take
    usual = "skill" if kind in _ON_WEAPONS else None
    chosen_by = spellings.SELECTIONS.get(take("selection_type"), usual)
    if chosen_by is None:
        return None
    read = {"to": "weapon", "chosen_by": chosen_by, "tags": match(take("tags"))}
    read |= {"name": match(take("name"))} if chosen_by != "own" else {}
    # Unless it is about a skill, "specialization" is where the usage is tested.
    if chosen_by == "skill":
        read |= {key: match(take(key)) for key in ("specialization", "usage")}
        read["relative_level"] = bound(take("level"))
    else:
        read["usage"] = match(take("specialization"))
    if kind == "skill_bonus":
        return {**read, "figure": "level"}
    if kind == "weapon_switch" and take("switch_type") in get_args(WeaponSwitch):
        return {**read, "figure": take("switch_type"), "amount": int(take("switch_type_value", 0))}
    figure = spellings.WEAPON_FIGURES.get(kind)
    # A magazine belongs to its item, which no other row can change.
    if figure is None or (figure == "magazine" and chosen_by != "own"):
        return None
    return {**read, "figure": figure, **{key: take(key, False) for key in ("per_die", "percent")}}
