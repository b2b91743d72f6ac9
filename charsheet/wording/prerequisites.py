"""A prerequisite, in words."""

from django.utils.translation import gettext as _

from charsheet.wording.bundled_names import translate_name
from charsheet.wording.numbers import number, text
from rules.attributes import STANDARD_NAMES
from rules.core.criteria import ANYTHING, Match
from rules.core.text import Text
from rules.entries.prerequisites import Prerequisite
from rules.skills.spells import college_name

_SIGNS = {"is": "=", "is_not": "≠", "at_least": "≥", "at_most": "≤"}


def describe(need: Prerequisite, outermost: bool = True) -> str:
    if need.kind in ("all", "any"):
        parts = [describe(part, outermost and len(need.parts) == 1) for part in need.parts]
        joined = (_(" and ") if need.kind == "all" else _(" or ")).join(parts)
        return joined if outermost or len(parts) == 1 else f"({joined})"
    words = " ".join(filter(None, (_subject(need), _bound(need))))
    return words if need.has else _("not %(what)s") % {"what": words}


def _subject(need: Prerequisite) -> str:
    """Return what a prerequisite asks for, without its amount."""
    name = _match_text(need.name)
    if detail := _match_text(need.detail) or _match_text(need.optional_specialization):
        name = f"{name} ({detail})"
    subjects = {
        "attribute": " + ".join(text(STANDARD_NAMES.get(id, Text(id))) for id in need.attributes),
        "spell": _("the spell %(name)s") % {"name": name} if name else _("spells"),
        "spell_tag": _("spells of %(name)s") % {"name": name},
        "spell_college": _("spells of %(name)s") % {"name": text(college_name(name))},
        "colleges": _("colleges of spells"),
        "equipped": _("%(name)s in use") % {"name": name},
        "contained_weight": _("contents in kg"),
        "contained_quantity": _("things inside"),
    }
    return subjects.get(need.kind, name)


def _bound(need: Prerequisite) -> str:
    """Return a prerequisite's amount, such as "≥ 12", or "" if it goes without saying."""
    bound = need.bound
    goes_without_saying = bound.compare == "at_least" and bound.number <= (need.kind == "spell")
    if bound.compare == "any" or goes_without_saying:
        return ""
    return f"{_SIGNS[bound.compare]} {number(bound.number)}"


def _match_text(match: Match) -> str:
    if match == ANYTHING or not match.words:
        return ""
    words = translate_name(match.words[0].upper() + match.words[1:])
    return _("other than %(name)s") % {"name": words} if match.negated else words
