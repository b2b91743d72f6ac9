"""Spending what is left of a budget, so that a character grows in the shape that it has.

Each purchase is the one that grows its line the least, for the points already in it.
"""

from collections import Counter
from collections.abc import Callable, Iterator, Mapping
from functools import partial
from typing import NamedTuple

from rules.campaign import validation
from rules.catalogue.templates.picks import Plan
from rules.character import Character
from rules.core.refusals import Refusal
from rules.edits import attributes, rows, skills, traits
from rules.entries import placeholders
from rules.sheet import Sheet
from rules.skills import SkillRow
from rules.traits import TraitRow

# Purchases tried, times the rows of the sheet. Past it, the rest is left unspent.
MOST_WORK = 8_000
# Points that every line is reckoned to have had, so that a skill of 1 point gets its second early.
HEAD_START = 1.5
# A level past this one adds nothing to a plain roll, and each counts as so much more growth.
HIGHEST_USEFUL, PAST_USEFUL = 16, 1.5
# How much it counts as growing a line to take a new skill, a new trait, or more of a pool.
NEW_SKILL, NEW_TRAIT, POOL = 1.3, 1.5, 4.0
# Each one taken makes the next less likely.
EACH_NEW = 0.15
# Pools take what nothing else fits. They are cheap, and no campaign caps them.
POOLS = ("hp", "fp")


class Purchase(NamedTuple):
    """One thing that could be bought next. The least `growth` goes first."""

    growth: float
    key: str
    # An estimate, good enough to skip what plainly costs too much.
    least_cost: int
    edit: Callable[[Sheet], Character]


def spend(sheet: Sheet, extras: Mapping[str, SkillRow | TraitRow] | None = None) -> Character:
    """Spend the unspent points, roughly in proportion to what is already bought.

    It makes no problem worse, and so keeps within a campaign's limits. `extras` are rows that it
    may add, by their new keys.
    """
    first, passed_over = sheet.points.costs, set[str]()
    for _ in range(MOST_WORK // (len(sheet.rows) + len(sheet.attributes) + 1)):
        left = sheet.points.unspent
        offers = (*_raise_offers(sheet, first), *_addition_offers(sheet, extras or {}))
        possible = [x for x in offers if x.key not in passed_over and 0 < x.least_cost <= left]
        if not possible:
            break
        # A last point can only be spent on something that costs one.
        ones = sum(each.least_cost == 1 for each in possible)
        purchase = min(
            possible,
            key=lambda x: (left - x.least_cost == 1 and ones <= (x.least_cost == 1), x.growth),
        )
        if after := _try_purchase(sheet, purchase):
            sheet = after
        else:
            passed_over.add(purchase.key)
    return sheet.character


def options_left(plan: Plan) -> dict[str, SkillRow | TraitRow]:
    """Return the skills and traits that a template offered and were not taken.

    Containers, and rows that need an answer, are left out.
    """
    template = plan.template
    left = (x for c in plan.choices for x in template.children(c) if x not in plan.taken(c))
    return {
        each: row
        for each in left
        if isinstance(row := template.rows[each], SkillRow | TraitRow)
        and not row.entry.container
        and not placeholders.find_blanks(row)
    }


def _try_purchase(sheet: Sheet, purchase: Purchase) -> Sheet | None:
    """Return the sheet after a purchase, or None if it is refused, free or worsens a problem."""
    try:
        after = sheet.after(purchase.edit(sheet))
    except Refusal:
        return None
    costs = after.points.unspent < sheet.points.unspent
    return after if costs and not validation.worsened_problems(sheet, after) else None


def _raise_offers(sheet: Sheet, first: Mapping[str, int]) -> Iterator[Purchase]:
    """Yield a purchase for each line that may go up a step. `first` holds the original costs."""
    now = sheet.points.costs

    # An attribute that was never bought is reckoned by the skills that rest on it.
    resting = Counter[str]()
    for key, skill in sheet.skills.items():
        resting[skill.row.entry.attribute] += first.get(key, 0)

    def raising(key: str, cost: int, step: Callable[..., Character]) -> Purchase:
        growth = (now.get(key, 0) + cost) / ((first.get(key) or resting[key]) + HEAD_START)
        return Purchase(growth, key, cost, partial(step, key=key, steps=1))

    for key, line in sheet.attributes.items():
        cost = int(line.attribute.cost * line.attribute.step)
        if (first.get(key) or resting[key]) > 0:
            yield raising(key, cost, attributes.step)
        elif key in POOLS:
            growth = POOL + max(now.get(key, 0), 0)
            yield Purchase(growth, key, cost, partial(attributes.step, key=key, steps=1))
    for key, skill in sheet.skills.items():
        if skill.upgrade and skill.row.points:
            more = raising(key, skill.upgrade.points, skills.step)
            past = max(skill.upgrade.level - HIGHEST_USEFUL, 0)
            yield more._replace(growth=more.growth + PAST_USEFUL * past)
    for key, trait in sheet.traits.items():
        if first.get(key, 0) > 0 and trait.row.entry.cost_per_level:
            yield raising(key, int(trait.row.entry.cost_per_level), traits.step)


def _addition_offers(sheet: Sheet, extras: Mapping[str, SkillRow | TraitRow]) -> Iterator[Purchase]:
    """Yield a purchase for each of the `extras` that is not yet on the sheet."""
    taken = EACH_NEW * sum(key in sheet.rows for key in extras)
    for key, row in ((key, row) for key, row in extras.items() if key not in sheet.rows):
        if isinstance(row, SkillRow):
            add = partial(rows.add, section="skills", key=key, row=row)
            yield Purchase(NEW_SKILL + taken, key, row.points, add)
        else:
            cost = int(row.entry.cost + (row.entry.cost_per_level or 0) * row.levels)
            add = partial(rows.add, section="traits", key=key, row=row)
            yield Purchase(NEW_TRAIT + taken, key, cost, add)
