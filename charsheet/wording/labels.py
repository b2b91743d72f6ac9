"""What the pages call each of the game's fixed values."""

from typing import Any

from django.utils.translation import get_language, pgettext_lazy
from django.utils.translation import gettext_lazy as _

from charsheet.wording.events import OUTCOMES
from rules.weapons.qualities import DIE_OF_QUALITY

DIFFICULTIES = {
    "E": _("Easy"),
    "A": pgettext_lazy("difficulty", "Average"),
    "H": _("Hard"),
    "VH": _("Very Hard"),
    "W": _("Wildcard"),
}
CATEGORIES = {
    "attributes": _("Attributes"),
    "advantages": _("Advantages"),
    "disadvantages": _("Disadvantages"),
    "quirks": _("Quirks"),
    "skills": _("Skills"),
    "spells": _("Spells"),
    "ancestry": _("Ancestry"),
}
CONTROLS = {"self_control": _("Self-control"), "frequency": _("Frequency")}
ATTRIBUTE_KINDS = {
    "whole": _("Whole number"),
    "decimal": _("With decimals"),
    "pool": _("Spent, like HP"),
}
ATTRIBUTE_GROUPS = {"primary": _("Primary"), "secondary": _("Secondary"), "minor": _("Minor")}
PROGRESSIONS = {
    "basic_set": _("Standard"),
    "knowing_your_own_strength": "Knowing Your Own Strength",
    "no_school_grognard_damage": "No School Grognard",
}
BONUS_TARGETS = {
    "dodge": _("Dodge"),
    "parry": _("Parry"),
    "block": _("Block"),
    "lifting_st": _("Lifting ST"),
    "striking_st": _("Striking ST"),
    "cover": _("Cover from ranged attacks"),
    "sm": _("Size modifier"),
}

FACTS = {
    "reference": _("Page"),
    "spell_class": _("Class"),
    "resist": _("Resisted by"),
    "casting_cost": _("To cast"),
    "maintenance_cost": _("To maintain"),
    "casting_time": _("Time to cast"),
    "duration": _("Duration"),
    "legality_class": _("Legality class"),
    "tech_level": _("Tech level"),
}
ITEM_KINDS = {
    "weapon": _("Weapon"),
    "armor": _("Armor"),
    "shield": _("Shield"),
    "ammunition": _("Ammunition"),
    "gear": _("Gear"),
}
QUALITIES = {"": "–"} | {str(q): f"{q} (d{sides})" for q, sides in DIE_OF_QUALITY.items()}
WHEREABOUTS = {
    "ready": _("In use"),
    "two_hands": _("In two hands"),
    "carried": _("Carried"),
    "left": _("Left behind"),
}
REVIEW_STATES = {
    "draft": _("Not submitted"),
    "submitted": _("Waiting for review"),
    "returned": _("Returned"),
    "approved": _("Approved"),
    "changed": _("Changed since approval"),
}
MOVEMENTS = {
    "none": _("No movement"),
    "step": _("A Step"),
    "half": _("Half of Move"),
    "forward": _("Half of Move, forward"),
    "full": _("Full Move"),
}
STAGES = {"preparing": _("Being prepared"), "running": _("Under way"), "ended": _("Ended")}
_LOADS = (_("No load"), _("Light load"), _("Medium load"), _("Heavy load"), _("Extra-heavy load"))

LABELS: dict[Any, Any] = {
    **ATTRIBUTE_KINDS,
    **ATTRIBUTE_GROUPS,
    **PROGRESSIONS,
    **ITEM_KINDS,
    **MOVEMENTS,
    **STAGES,
    **OUTCOMES,
    **REVIEW_STATES,
    **WHEREABOUTS,
    "wielded": _("Wielded"),
    "worn": _("Worn"),
    **dict(enumerate(_LOADS)),
    **DIFFICULTIES,
    **CATEGORIES,
    **CONTROLS,
    **BONUS_TARGETS,
}
TRANSLATIONS = {
    "en": {"name": _("Name in English"), "description": _("Description in English")},
    "es": {"name": _("Name in Spanish"), "description": _("Description in Spanish")},
}


def other_language() -> str:
    return "en" if get_language() == "es" else "es"
