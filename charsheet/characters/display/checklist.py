"""The checklist's advice, in words."""

from typing import NamedTuple

from django.utils.translation import gettext_lazy as _
from django.utils.translation import ngettext

from charsheet.characters.forms.sections import SECTIONS
from charsheet.characters.services.searching import Catalogue
from charsheet.wording import explain
from charsheet.wording.numbers import text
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


def advice_lines(sheet: Sheet, catalogue: Catalogue, home: str) -> list[AdviceLine]:
    return [_advice_line(each, sheet, catalogue, home) for each in checklist(sheet)[:MOST_SHOWN]]


def problem_lines(sheet: Sheet, home: str) -> list[AdviceLine]:
    """Word the sheet's problems. One about a row links to that row, where it can be fixed."""
    lines = []
    for problem in sheet.problems[:MOST_SHOWN]:
        key = problem.subject
        section = next((each for each in SECTIONS if key in getattr(sheet, each)), "")
        link = section and f"{home}{section}/{key}/"
        lines.append(AdviceLine(problem.id, explain(problem), str(_("See it")), link))
    return lines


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
