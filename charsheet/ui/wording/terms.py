"""The game's fixed terms."""

from django.utils.translation import gettext_lazy as _
from django.utils.translation import pgettext_lazy

DIFFICULTIES = {
    "E": _("Easy"),
    "A": pgettext_lazy("difficulty", "Average"),
    "H": _("Hard"),
    "VH": _("Very Hard"),
}
CATEGORIES = {
    "attributes": _("Attributes"),
    "advantages": _("Advantages"),
    "disadvantages": _("Disadvantages"),
    "quirks": _("Quirks"),
    "skills": _("Skills"),
}
CONTROLS = {"self_control": _("Self-control"), "frequency": _("Frequency")}
BONUS_TARGETS = {
    "dodge": _("Dodge"),
    "parry": _("Parry"),
    "block": _("Block"),
    "lifting_st": _("Lifting ST"),
    "striking_st": _("Striking ST"),
}

TERMS = {**DIFFICULTIES, **CATEGORIES, **CONTROLS, **BONUS_TARGETS}
