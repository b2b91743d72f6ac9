"""The context of the pages that ask a template's choices, and of its summary."""

from typing import Any

from django.utils.text import Truncator
from django.utils.translation import gettext as _

from charsheet.characters.display.history_text import difference_text
from charsheet.characters.forms.templates import ChoiceForm
from charsheet.supplements.display.templates import rule_text
from charsheet.wording.numbers import number, text
from rules.campaign.validation import worsened_problems
from rules.catalogue.templates.instructions import find_instructions
from rules.catalogue.templates.picks import Picks, Plan
from rules.catalogue.templates.template import JUST_ONE, Choice
from rules.core.text import Text, list_first
from rules.edits.templates import Outcome, has_two_ancestries
from rules.sheet import Sheet
from rules.sheet.checklist import points_set_aside, points_short
from rules.sheet.differences import build_differences

CONTENTS_SHOWN = 6
PROBLEMS_SHOWN = 8


def choice_context(form: ChoiceForm, picks: Picks, priced: Plan) -> dict[str, Any]:
    """Return the context for a choice's step: its rule, its progress and its options.

    `priced` also answers the choices inside the options, so that each has a cost.
    """
    template, key = priced.template, form.choice
    choice, taken = template.choices[key], picks.taken.get(key, ())
    asked = Plan(template, picks).choices
    return {
        "heading": template.rows[key],
        "number": asked.index(key) + 1 if key in asked else 1,
        "steps": len(asked),
        "rule": rule_text(choice),
        "standing": _progress_text(choice, priced.total(key)),
        "is_met": priced.is_met(key),
        "instructions": _instructions(Plan(template, picks)),
        "just_one": choice == Choice("count", JUST_ONE),
        "options": [
            {
                "question": form.question(each),
                "taken": each in taken,
                "cost": None if each in template.items else priced.cost(each),
                "contents": _option_summary(priced, each),
                "is_held": priced.is_second_copy(each),
                "adds_levels": each in priced.repeats,
            }
            for each in form.options
        ],
    }


def summary_context(sheet: Sheet, plan: Plan) -> dict[str, Any]:
    """Return the context for the last step: what was picked, and what is left to the player."""
    rows = plan.template.rows
    return {
        "unmet": [rows[key].name for key in plan.given_to(sheet.character.build.traits).unmet],
        "two_ancestries": has_two_ancestries(sheet.character, plan),
        "instructions": _instructions(plan),
        "taken": [
            (rows[key].name, [plan.filled_row(each).name for each in plan.taken(key)])
            for key in plan.choices
        ],
    }


def outcome_context(before: Sheet, outcome: Outcome, after: Sheet) -> dict[str, Any]:
    """Return what the last step says of the result: what it adds and buys, and what is left."""
    given, met = outcome.given, outcome.with_prerequisites
    added = (each for each in build_differences(before, given) if each.section != "templates")
    bought = [] if met is given else build_differences(given, met)
    problems = worsened_problems(before, after)
    return {
        "after": after,
        "set_aside": points_set_aside(after) - points_set_aside(before),
        "short": points_short(after),
        "added": [difference_text(each) for each in added],
        "bought": [difference_text(each) for each in bought],
        "problems": problems[:PROBLEMS_SHOWN],
        "more_problems": len(problems[PROBLEMS_SHOWN:]),
    }


def _instructions(plan: Plan) -> list[Text]:
    """Return the words of a plan's instructions, less the template's note, which is shown whole."""
    found = (each.words for each in find_instructions(plan).values())
    return [words for words in dict.fromkeys(found) if words != plan.template.notes]


def _progress_text(choice: Choice, total: int) -> str:
    """Say how `total` stands against what the choice asks for, such as "2 left"."""
    wanted = choice.bound.number
    if choice.bound.accepts(total) or choice.bound.compare == "is_not":
        return _("%(total)s chosen") % {"total": total}
    is_short = total > wanted if wanted < 0 else total < wanted
    words = _("%(gap)s left") if is_short else _("%(gap)s too many")
    return words % {"gap": number(abs(wanted - total))}


def _option_summary(plan: Plan, key: str) -> str:
    """List what an option holds, or else the modifiers that tell it from its namesakes."""
    rows = plan.template.rows
    inner = [rows[each].name for each in plan.template.children(key)] or [
        each.name.qualified(each.description) for each in rows[key].entry.active_modifiers
    ]
    listed = list_first([Truncator(text(each)).chars(60) for each in inner], CONTENTS_SHOWN)
    choice = plan.template.choices.get(key)
    return f"{rule_text(choice)}: {listed}" if choice else listed
