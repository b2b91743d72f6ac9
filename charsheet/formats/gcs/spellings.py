"""GCS's words for things, and ours. Reading goes from key to value, and writing the other way."""

from collections.abc import Mapping
from typing import Any, TypeVar

K = TypeVar("K")
V = TypeVar("V")
Json = dict[str, Any]

VERSION = 5
# The `base_weight` that we write for an item that has none, beside a `weight` for Game Aid.
NO_WEIGHT = "0.00 lb"
# What we write for a gun, since a weapon here has no Recoil. It is the usual one of a firearm.
RECOIL = "2"
# A sheet's lists of rows, and the section of a build that each goes into.
LISTS = {
    "traits": "traits",
    "skills": "skills",
    "spells": "skills",
    "equipment": "items",
    "other_equipment": "items",
}
SKILL_KINDS = {"s": "skill", "q": "technique", "p": "spell", "r": "ritual", "S": "group"}
CONTAINERS = {
    "group": "group",
    "alternative_abilities": "alternatives",
    "ancestry": "ancestry",
    "attributes": "attributes",
    "meta_trait": "meta_trait",
}
# An optional specialization makes a skill one step easier.
EASIER = {"VH": "H", "H": "A", "A": "E"}
STAGES = {"to_original": 0, "to_base": 1, "to_final_base": 2, "to_final": 3}
# Keys that are only displayed, and keep their GCS names in an entry's `facts`.
FACTS = (
    "reference",
    "spell_class",
    "resist",
    "casting_cost",
    "maintenance_cost",
    "casting_time",
    "duration",
    "legality_class",
)
# Keys of GCS's profile. Each becomes a line of our description.
PROFILE_FIELDS = (
    "title",
    "organization",
    "religion",
    "gender",
    "age",
    "birthday",
    "height",
    "weight",
    "eyes",
    "hair",
    "skin",
    "handedness",
)
NEGATIONS = {
    "is_not": "is",
    "does_not_contain": "contains",
    "does_not_start_with": "starts_with",
    "does_not_end_with": "ends_with",
}
SPELL_PREREQUISITES = {
    "name": "spell",
    "tag": "spell_tag",
    "college": "spell_college",
    "college_count": "colleges",
}
STRENGTH_USES = {
    "striking_only": "striking_st",
    "lifting_only": "lifting_st",
    "throwing_only": "throwing_st",
}
SPELL_MATCHES = {
    "college_name": "college",
    "power_source_name": "power_source",
    "spell_name": "name",
}
SELECTIONS = {
    "this_weapon": "own",
    "weapons_with_name": "name",
    "weapons_with_required_skill": "skill",
}
WEAPON_FIGURES = {
    "weapon_bonus": "damage",
    "weapon_dr_divisor_bonus": "divisor",
    "weapon_parry_bonus": "parry",
    "weapon_block_bonus": "block",
    "weapon_min_st_bonus": "minimum_st",
    "weapon_effective_st_bonus": "effective_st",
    "weapon_acc_bonus": "accuracy",
    "weapon_max_range_bonus": "range",
    "weapon_half_damage_range_bonus": "half_range",
    "weapon_min_range_bonus": "minimum_range",
    "weapon_min_reach_bonus": "shortest_reach",
    "weapon_max_reach_bonus": "longest_reach",
    "weapon_rof_mode_1_shots_bonus": "rate_of_fire",
    "weapon_non_chamber_shots_bonus": "magazine",
    "weapon_reload_time_bonus": "reload",
}


def inverse(spellings: Mapping[K, V]) -> dict[V, K]:
    return {ours: theirs for theirs, ours in spellings.items()}
