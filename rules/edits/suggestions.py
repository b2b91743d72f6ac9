"""Suggesting a template's picks for one character, so that its prerequisites are met.

The picks are tried on the sheet. An option that leaves a prerequisite unmet is then avoided, one
that would meet it is preferred, and they are suggested again.
"""

from collections.abc import Iterator
from typing import cast

from rules.campaign import size_limits, validation
from rules.catalogue.templates.picks import Picks, Plan
from rules.catalogue.templates.suggesting import Suggester
from rules.catalogue.templates.template import Template
from rules.core.refusals import Problem, Refusal
from rules.edits.prerequisites import is_named
from rules.edits.templates import add_picks, row_key
from rules.entries.prerequisites import Prerequisite, leaves
from rules.sheet import Sheet
from rules.sheet.prerequisites import has_detail
from rules.traits import TraitRow

MOST_TRIES = 4
# What is added to the drawback of an option.
AVOIDED, PREFERRED = 4.0, -6.0
_KEY = "suggested"


def suggest(sheet: Sheet, template: Template, picks: Picks) -> Picks:
    """Return the picks with every open choice answered, and with the fewest unmet needs."""
    drawbacks: dict[str, float] = {}
    tried: list[tuple[int, Picks]] = []
    for _ in range(MOST_TRIES):
        plan = Plan(template, Suggester.for_sheet(template, sheet, drawbacks).fill_choices(picks))
        problems = _unmet_prerequisites(sheet, plan)
        tried.append((len(problems), plan.picks))
        more = dict(each for problem in problems for each in _remedies(plan, picks, problem))
        if more.keys() <= drawbacks.keys():
            break
        drawbacks = more | drawbacks
    return min(tried, key=lambda each: each[0])[1]


def _unmet_prerequisites(sheet: Sheet, plan: Plan) -> list[Problem]:
    """Return the needs that a plan leaves unmet. If it is refused, the last step says why."""
    try:
        character = add_picks(sheet, plan, "", _KEY, "en")
        size_limits.check_work(character.build, sheet.character.build)
    except Refusal:
        return []
    problems = validation.worsened_problems(sheet, sheet.after(character))
    return [each for each in problems if each.code == "unmet_prerequisite"]


def _remedies(plan: Plan, fixed: Picks, problem: Problem) -> Iterator[tuple[str, float]]:
    """Yield the options to avoid or prefer for a problem, of choices that `fixed` leaves open."""
    template = plan.template
    open_choices = [key for key in plan.choices if key not in fixed.taken]
    options = [key for choice in open_choices for key in template.children(choice)]
    taken = [key for choice in open_choices for key in plan.taken(choice)]
    if culprit := next((key for key in taken if row_key(_KEY, key) == problem.subject), None):
        yield culprit, AVOIDED
        return
    needs = list(leaves([cast(Prerequisite, problem.arguments["missing"])]))
    for need in (need for need in needs if not need.has):
        yield from ((key, AVOIDED) for key in taken if _meets(need, plan.row(key)))
    wanted = [x for x in options if any(n.has and _meets(n, plan.row(x)) for n in needs)]
    if wanted:
        simplest = min(wanted, key=lambda x: (bool(plan.row(x).entry.prerequisites), plan.cost(x)))
        yield simplest, PREFERRED


def _meets(need: Prerequisite, row: object) -> bool:
    return is_named(need, row) and (not isinstance(row, TraitRow) or has_detail(need, row))
