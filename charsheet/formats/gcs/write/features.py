"""Writing bonuses, which GCS calls features."""

from charsheet.formats.gcs import spellings
from charsheet.formats.gcs.spellings import Json
from charsheet.formats.gcs.write.criteria import bound, match
from charsheet.formats.gcs.write.names import Names, compact, figure, weight
from rules.core.criteria import ANYTHING
from rules.entries import bonuses


def write_feature(bonus: bonuses.Bonus, names: Names) -> Json:
    common = {"amount": bonus.amount, "per_level": bonus.per_level, "switchable": bonus.switchable}
    return compact(common | _keys_by_kind(bonus, names))


def _keys_by_kind(bonus: bonuses.Bonus, names: Names) -> Json:
    match bonus:
        case bonuses.AttributeBonus():
            use = spellings.inverse(spellings.STRENGTH_USES).get(bonus.attribute)
            attribute = "st" if use else bonus.attribute
            return {"type": "attribute_bonus", "attribute": attribute, "limitation": use}
        case bonuses.Discount():
            percentage = {"percentage": bonus.amount, "amount": None}
            return {"type": "cost_reduction", "attribute": bonus.attribute, **percentage}
        case bonuses.SkillBonus():
            return _skill_bonus(bonus, names)
        case bonuses.SpellBonus():
            return _spell_bonus(bonus, names)
        case bonuses.TraitBonus():
            name, tags = match(bonus.name, names, "traits"), match(bonus.tags, names)
            return {"type": "trait_bonus", "name": name, "tags": tags}
        case bonuses.DRBonus():
            places = list(bonus.places)
            return {"type": "dr_bonus", "locations": places, "specialization": bonus.against}
        case bonuses.WeaponBonus():
            return _weapon_bonus(bonus, names)
        case bonuses.Lightening():
            off = f"{figure(bonus.amount)}%" if bonus.percent else weight(bonus.amount)
            return {"type": "contained_weight_reduction", "reduction": off, "amount": None}
    kind = "reaction_bonus" if bonus.to == "reaction" else "conditional_modifier"
    return {"type": kind, "situation": bonus.situation or names(bonus.words)}


def _skill_bonus(bonus: bonuses.SkillBonus, names: Names) -> Json:
    return {
        "type": "skill_bonus" if bonus.to == "skill" else "skill_point_bonus",
        "selection_type": bonus.to == "skill" and "skills_with_name",
        "name": match(bonus.name, names, "skills"),
        "specialization": match(bonus.specialization, names, "specializations"),
        "optional_specialization": match(bonus.optional_specialization, names),
        "tags": match(bonus.tags, names),
    }


def _spell_bonus(bonus: bonuses.SpellBonus, names: Names) -> Json:
    tested = (
        (by, ours)
        for by, ours in spellings.SPELL_MATCHES.items()
        if getattr(bonus, ours) != ANYTHING
    )
    by, ours = next(tested, ("all_colleges", "name"))
    return {
        "type": "spell_bonus" if bonus.to == "spell" else "spell_point_bonus",
        "match": by,
        "name": match(getattr(bonus, ours), names, "skills" if ours == "name" else ""),
        "tags": match(bonus.tags, names),
    }


def _weapon_bonus(bonus: bonuses.WeaponBonus, names: Names) -> Json:
    by_skill, usage = bonus.chosen_by == "skill", match(bonus.usage, names)
    specialization = match(bonus.specialization, names, "specializations") if by_skill else usage
    written: Json = {
        "selection_type": spellings.inverse(spellings.SELECTIONS)[bonus.chosen_by],
        "name": match(bonus.name, names, "skills" if by_skill else "weapons"),
        "specialization": specialization,
        "usage": by_skill and usage,
        "level": bound(bonus.relative_level),
        "tags": match(bonus.tags, names),
    }
    if bonus.figure == "level":
        chosen = {"selection_type": "skills_with_name", "usage": None, "level": None}
        return {"type": "skill_bonus", **written, **(chosen if by_skill else {})}
    written |= {"per_level": None, "leveled": bonus.per_level}
    if kind := spellings.inverse(spellings.WEAPON_FIGURES).get(bonus.figure):
        return {"type": kind, **written, "per_die": bonus.per_die, "percent": bonus.percent}
    switch = {"switch_type": bonus.figure, "switch_type_value": bonus.amount > 0}
    return {"type": "weapon_switch", **written, **switch}
