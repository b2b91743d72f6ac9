"""The names of what a review lists, and of what a GM's comment can be about."""

from django.utils.translation import gettext_lazy as _

from rules.core.refusals import Problem
from rules.core.text import fingerprint
from rules.sheet import Sheet

SECTIONS = {
    "attributes": _("Attributes"),
    "traits": _("Traits"),
    "skills": _("Skills"),
    "items": _("Gear"),
    "templates": _("Templates"),
    "ruleset": _("Its own rules"),
}
CHANGES = {"added": _("additions"), "removed": _("removals"), "changed": _("changes")}
FINDINGS = {"custom": _("custom entries"), "differs": _("differences from the catalogue")}
# What has no row or attribute of its own, by the key of a comment on it.
SUBJECTS = {
    "about-dodge": _("Dodge"),
    "about-parry": _("Parry"),
    "about-block": _("Block"),
    "about-dr": _("Torso DR"),
    "about-attack": _("Best attack"),
    "about-damage": _("Mean damage"),
    "about-skill": _("Best skill"),
    "about-armor": _("DR"),
    "about-rules": _("Its own rules"),
    "about-gains": _("Gear and money"),
}


def problem_anchor(problem: Problem, sheet: Sheet) -> str:
    """Return the key for a comment on a problem: its line's, or else one of its own."""
    has_line = problem.subject in sheet.rows or problem.subject in sheet.attributes
    return problem.subject if has_line else f"about-{fingerprint(problem.id)}"
