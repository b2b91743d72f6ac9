"""The checklist's advice, in words."""

from typing import NamedTuple

from django.utils.http import urlencode
from django.utils.translation import gettext_lazy as _
from django.utils.translation import ngettext

from charsheet.characters.display.review_status import comments_by_anchor
from charsheet.characters.forms.sections import SECTIONS
from charsheet.characters.models import Character
from charsheet.characters.services.searching import Catalogue
from charsheet.wording import explain
from charsheet.wording.numbers import text
from rules.core.refusals import Problem
from rules.edits.checklist import SPARE_ROUNDS
from rules.sheet import Sheet
from rules.sheet.checklist import Advice, checklist

# Each piece of advice may cost a catalogue search. The rest show as these are dealt with.
MOST_SHOWN = 20

# By kind of advice: what is wrong, and the label of its fix.
_WORDS = {
    "no_skill": (_("%(item)s needs the skill %(missing)s."), _("Learn it [%(points)s]")),
    "no_ammunition": (_("%(item)s has no spare ammunition."), _("Add %(row)s")),
    "no_weapon": (_("You carry no weapon."), _("Choose one")),
    "nothing_in_hand": (_("You have no weapon in hand."), _("Wield %(item)s")),
    "not_worn": (_("%(item)s protects nothing until it is worn."), _("Wear it")),
    "overloaded": (_("Your load slows you badly, and spoils your Dodge."), _("Leave %(item)s")),
    "unspent": ("", _("Spend them for me")),
}


class AdviceLine(NamedTuple):
    id: str
    words: str
    fix: str
    # Where the player goes, for a fix that can't be made for them.
    link: str = ""
    in_dialog: bool = False


def advice_lines(sheet: Sheet, catalogue: Catalogue, home: str) -> list[AdviceLine]:
    return [_advice_line(each, sheet, catalogue, home) for each in checklist(sheet)[:MOST_SHOWN]]


def problem_lines(sheet: Sheet, home: str) -> list[AdviceLine]:
    """Word the sheet's problems. One about a row links to that row, where it can be fixed."""
    return [_problem_line(each, sheet, home) for each in sheet.problems[:MOST_SHOWN]]


def comment_lines(record: Character, sheet: Sheet, home: str) -> list[AdviceLine]:
    """Word the GM's comments, each after the name of its line and with a link to it."""
    lines = []
    for key, notices in comments_by_anchor(record, sheet).items():
        line = sheet.rows.get(key) or sheet.attributes.get(key)
        for notice in notices:
            words = f"{text(line.name)} · {notice.message}" if line else notice.message
            lines.append(AdviceLine(key, words, str(_("See it")), _row_url(key, sheet, home), True))
    return lines


def _problem_line(problem: Problem, sheet: Sheet, home: str) -> AdviceLine:
    for needed in sheet.terms.rules.required:
        if needed.key == problem.subject:
            query = urlencode({"kind": f"all-{needed.section}", "q": text(needed.name)})
            link = f"{home}catalogue/?{query}"
            return AdviceLine(problem.id, explain(problem), str(_("Look for it")), link)
    link = _row_url(problem.subject, sheet, home)
    return AdviceLine(problem.id, explain(problem), str(_("See it")), link, in_dialog=True)


def _row_url(key: str, sheet: Sheet, home: str) -> str:
    """Return the address of a row's details, or "" if no row has that key."""
    section = next((each for each in SECTIONS if key in getattr(sheet, each)), "")
    return section and f"{home}{section}/{key}/"


def _advice_line(advice: Advice, sheet: Sheet, catalogue: Catalogue, home: str) -> AdviceLine:
    """Word one piece of advice and its fix, with a link if the player must make the fix."""
    (words, fix), row, link = _WORDS[advice.kind], catalogue.missing_row(advice), ""
    match advice.kind:
        case "no_weapon":
            link = f"{home}catalogue/?kind=weapon"
        case "no_skill" if not row:
            fix, link = _("Look for it"), f"{home}catalogue/?kind=skills"
        case "no_ammunition" if not row:
            fix = _("Carry %(rounds)s rounds")
        case "unspent":
            left = sheet.points.unspent
            words = ngettext("%(left)s point is unspent.", "%(left)s points are unspent.", left)
            if not any(cost > 0 for cost in sheet.points.costs.values()):
                fix, link = _("Choose an archetype"), f"{home}templates/"
    names = {
        "item": text(advice.item.name) if advice.item else "",
        "missing": text(advice.missing),
        "row": text(row.name) if row else "",
        "points": getattr(row, "points", 0),
        "rounds": SPARE_ROUNDS,
        "left": sheet.points.unspent,
    }
    return AdviceLine(advice.id, str(words) % names, str(fix) % names, link)
