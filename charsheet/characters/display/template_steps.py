"""The context of the page that asks one of a template's choices."""

from typing import Any

from django.utils.translation import gettext as _

from charsheet.characters.forms.templates import ChoiceForm
from charsheet.supplements.display.templates import rule_text
from charsheet.wording.numbers import number, text
from rules.catalogue.templates.picks import Picks, Plan
from rules.catalogue.templates.template import JUST_ONE, Choice

CONTENTS_SHOWN = 6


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
        "just_one": choice == Choice("count", JUST_ONE),
        "options": [
            {
                "question": form.question(each),
                "taken": each in taken,
                "cost": None if each in template.items else priced.cost(each),
                "contents": _option_summary(priced, each),
            }
            for each in form.options
        ],
    }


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
    inner = [rows[each] for each in plan.template.children(key)] or rows[key].entry.active_modifiers
    names = [text(each.name) for each in inner[:CONTENTS_SHOWN]]
    listed = ", ".join(names) + "…" * (len(inner) > CONTENTS_SHOWN)
    choice = plan.template.choices.get(key)
    return f"{rule_text(choice)}: {listed}" if choice else listed
