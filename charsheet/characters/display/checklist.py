"""The checklist's advice, in words."""

from collections.abc import Sequence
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
from rules.core.text import list_first
from rules.edits.checklist import SPARE_ROUNDS, Fix, find_fixes
from rules.sheet import Sheet
from rules.sheet.checklist import Advice, checklist, points_to_spend

# Each piece of advice may cost a catalogue search. The rest show as these are dealt with.
MOST_SHOWN = 20
OPTIONS_SHOWN = 4

# By kind of advice: what is wrong, and the label of its fix.
_WORDS = {
    "no_skill": (_("%(item)s needs the skill %(missing)s."), _("Learn it [%(points)s]")),
    "no_ammunition": (_("%(item)s has no spare ammunition."), _("Add %(row)s")),
    "no_weapon": (_("You carry no weapon."), _("Choose one")),
    "nothing_in_hand": (_("You have no weapon in hand."), _("Wield %(item)s")),
    "too_heavy": (
        _("%(item)s is too heavy for your ST: you attack with it at -%(shortfall)s."),
        _("Raise ST by %(shortfall)s"),
    ),
    "not_worn": (_("%(item)s protects nothing until it is worn."), _("Wear it")),
    "overloaded": (_("Your load slows you badly, and spoils your Dodge."), _("Leave %(item)s")),
    "blank": (_("%(line)s has a blank to fill in."), ""),
    "unspent": ("", _("Spend them for me")),
}
_FIXES = {
    "trim": _("Lower levels for me"),
    "meet": _("Add the missing prerequisites"),
    "waive": _("Waive"),
    "remove": _("Remove %(name)s"),
}
_SEE_IT = _("See it")


class Link(NamedTuple):
    """Where the player goes, to make a fix that can't be made for them."""

    label: object
    url: str
    in_dialog: bool = False


class AdviceLine(NamedTuple):
    id: str
    words: str
    # The id and the label of each button that makes a fix.
    fixes: Sequence[tuple[str, str]] = ()
    link: Link | None = None


def advice_lines(sheet: Sheet, catalogue: Catalogue, home: str) -> list[AdviceLine]:
    return [
        _instruction_line(each, sheet, home)
        if each.kind == "instruction"
        else _advice_line(each, sheet, catalogue, home)
        for each in checklist(sheet)[:MOST_SHOWN]
    ]


def problem_lines(sheet: Sheet, catalogue: Catalogue, home: str) -> list[AdviceLine]:
    """Word the sheet's problems, each with its fix and a link to where it can be put right."""
    problems = sheet.problems[:MOST_SHOWN]
    fixes, lines = find_fixes(sheet, problems, catalogue.rows_for), []
    for problem in problems:
        buttons = [(fix.id, _fix_label(fix, sheet)) for fix in fixes.get(problem.id, ())]
        link = _problem_link(problem, sheet, home)
        lines.append(AdviceLine(problem.id, explain(problem), buttons, link))
    return lines


def comment_lines(record: Character, sheet: Sheet, home: str) -> list[AdviceLine]:
    """Word the GM's comments, each after the name of its line and with a link to it."""
    lines = []
    for key, notices in comments_by_anchor(record, sheet).items():
        line = sheet.rows.get(key) or sheet.attributes.get(key)
        for notice in notices:
            words = f"{text(line.name)} · {notice.message}" if line else notice.message
            lines.append(AdviceLine(key, words, link=_row_link(key, sheet, home)))
    return lines


def _fix_label(fix: Fix, sheet: Sheet) -> str:
    line = sheet.rows.get(fix.key)
    return str(_FIXES[fix.kind]) % {"name": text(line.name) if line else ""}


def _problem_link(problem: Problem, sheet: Sheet, home: str) -> Link | None:
    if problem.code == "overspent":
        return Link(_("See the points"), f"{home}points/", in_dialog=True)
    for needed in sheet.terms.rules.required:
        if needed.key == problem.subject:
            query = urlencode({"kind": f"all-{needed.section}", "q": text(needed.name)})
            return Link(_("Look for it"), f"{home}catalogue/?{query}")
    return _row_link(problem.subject, sheet, home)


def _row_link(key: str, sheet: Sheet, home: str) -> Link | None:
    """Return a link to a row's details, or None if no row has that key."""
    section = next((each for each in SECTIONS if key in getattr(sheet, each)), "")
    return Link(_SEE_IT, f"{home}{section}/{key}/", in_dialog=True) if section else None


def _instruction_line(advice: Advice, sheet: Sheet, home: str) -> AdviceLine:
    """Word a template's instruction, with the rows that it is about or the points that it takes."""
    instruction = sheet.character.build.instructions[advice.key]
    words, link = text(instruction.words), _row_link(advice.key, sheet, home)
    if instruction.has_group:
        inside = [text(x.name) for x in sheet.rows.values() if x.row.parent == advice.key]
        listed = list_first(inside, OPTIONS_SHOWN)
        words += " · " + _("All of these are on the sheet: %(names)s") % {"names": listed}
    elif points := instruction.points:
        cost = ngettext("It takes %(count)s point", "It takes %(count)s points", points)
        words += " · " + cost % {"count": points}
        if sheet.points.has_budget and sheet.points.unspent < points:
            words += f" · {_('Points left')}: {sheet.points.unspent}"
        link = Link(_("Catalogue"), f"{home}catalogue/")
    return AdviceLine(advice.id, words, [(advice.id, str(_("Done")))], link)


def _advice_line(advice: Advice, sheet: Sheet, catalogue: Catalogue, home: str) -> AdviceLine:
    """Word one piece of advice and its fix, or a link if the player must make the fix."""
    (words, fix), row, link = _WORDS[advice.kind], None, None
    if advice.missing:
        row = catalogue.missing_row(advice)
    match advice.kind:
        case "no_weapon":
            link = Link(fix, f"{home}catalogue/?kind=weapon")
        case "no_skill" if not row:
            link = Link(_("Look for it"), f"{home}catalogue/?kind=skills")
        case "no_ammunition" if not row:
            fix = _("Carry %(rounds)s rounds")
        case "blank":
            link = _row_link(advice.key, sheet, home)
        case "unspent":
            left = points_to_spend(sheet)
            words = ngettext("%(left)s point is unspent.", "%(left)s points are unspent.", left)
            if not any(cost > 0 for cost in sheet.points.costs.values()):
                link = Link(_("Choose an archetype"), f"{home}templates/")
    names = {
        "item": text(advice.item.name) if advice.item else "",
        "line": text(sheet.rows[advice.key].name) if advice.key else "",
        "missing": text(advice.missing),
        "row": text(row.name) if row else "",
        "points": getattr(row, "points", 0),
        "rounds": SPARE_ROUNDS,
        "shortfall": advice.shortfall,
        "left": points_to_spend(sheet),
    }
    fixes = [] if link else [(advice.id, str(fix) % names)]
    return AdviceLine(advice.id, str(words) % names, fixes, link)
