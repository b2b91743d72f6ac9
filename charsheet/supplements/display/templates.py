"""A template's rows and choices, in words."""

from collections.abc import Iterator
from typing import NamedTuple

from django.utils.translation import gettext as _

from charsheet.wording.numbers import number, text
from rules.catalogue.templates.picks import Picks, Plan, amount_of
from rules.catalogue.templates.template import Choice, Template


class OutlineRow(NamedTuple):
    key: str
    depth: int
    name: str
    # A choice's rule, or a row's cost.
    detail: str
    choice: Choice | None
    is_container: bool


def rule_text(choice: Choice) -> str:
    """Return what a choice asks of the player, such as "Choose up to 20 points"."""
    amount = {"amount": number(choice.bound.number)}
    compare = choice.bound.compare
    if compare == "any":
        return _("Choose any, or none")
    if choice.by == "count":
        return {
            "is": _("Choose %(amount)s"),
            "is_not": _("Choose any number but %(amount)s"),
            "at_least": _("Choose at least %(amount)s"),
            "at_most": _("Choose up to %(amount)s"),
        }[compare] % amount
    # Of disadvantages, a lower sum is more of them.
    if choice.bound.number < 0:
        compare = {"at_least": "at_most", "at_most": "at_least"}.get(compare, compare)  # type: ignore[assignment]
    return {
        "is": _("Choose %(amount)s points"),
        "is_not": _("Choose any sum but %(amount)s points"),
        "at_least": _("Choose at least %(amount)s points"),
        "at_most": _("Choose up to %(amount)s points"),
    }[compare] % amount


def template_outline(template: Template) -> list[OutlineRow]:
    """Return a template's rows as a flat list, depth first, each with its cost or its rule."""
    plan = Plan(template, Picks())

    def rows(keys: list[str], depth: int) -> Iterator[OutlineRow]:
        for key in keys:
            row, inner = template.rows[key], template.children(key)
            choice = template.choices.get(key)
            name, level = text(row.name), amount_of(row) if key in template.traits else None
            detail = f"×{number(row.quantity)}" if key in template.items else f"[{plan.cost(key)}]"
            detail = rule_text(choice) if choice else "" if inner else detail
            name = name if level is None else f"{name} {number(level)}"
            yield OutlineRow(key, depth, name, detail, choice, bool(inner))
            yield from rows(inner, depth + 1)

    return list(rows(template.top, 0))
