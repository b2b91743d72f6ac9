"""Spending what is left of a budget, or taking back an excess, so that a character keeps its shape.

Each purchase is the one that grows its line the least, for the points already in it.
"""

from collections import Counter
from collections.abc import Callable, Iterator, Mapping
from decimal import Decimal
from functools import partial
from math import inf
from typing import NamedTuple

from rules.campaign import validation
from rules.catalogue.templates.picks import Plan
from rules.character import Character
from rules.core.refusals import Refusal
from rules.edits import attributes, rows, skills, traits
from rules.entries import placeholders
from rules.sheet import Sheet
from rules.sheet.attributes import AttributeLine
from rules.sheet.checklist import points_to_spend
from rules.skills import SkillRow
from rules.traits import TraitRow

# Purchases tried, times the rows of the sheet. Past it, the rest is left unspent.
MOST_WORK = 8_000
# Points that every line is reckoned to have had, so that a skill of 1 point gets its second early.
HEAD_START = 1.5
# A level past this one adds nothing to a plain roll, so none is bought.
HIGHEST_USEFUL = 16
# For each hundred points above this budget, one more level is useful.
LARGE_BUDGET = 200
# How far past the useful level an attribute may go, or may lift a skill.
LEEWAY = 2
# How much it counts as growing a line to take a new skill, a new trait, or more of a pool.
NEW_SKILL, NEW_TRAIT, POOL = 1.3, 1.5, 20.0
# Each one taken makes the next less likely.
EACH_NEW = 0.15
# Attributes that round a character out, once all else has grown this much. Each level that one
# has makes it wait longer, and skills that rest on it bring it forward.
ROUNDING_OUT = {"st": 3.0, "ht": 3.0, "dx": 4.0, "iq": 4.0, "will": 4.0, "per": 4.0}
EACH_LEVEL, RESTED_ON, AVERAGE = 0.75, 2.0, 10
# Pools take what nothing else fits, up to 30% above the attribute that they rest on.
POOLS, POOL_PERCENT = {"hp": "st", "fp": "ht"}, 130


class Purchase(NamedTuple):
    """One thing that could be bought next. The least `growth` goes first."""

    growth: float
    key: str
    # An estimate, good enough to skip what plainly costs too much.
    least_cost: int
    edit: Callable[[Sheet], Character]


class Refund(NamedTuple):
    """About how many points a line gives back for going down a step, and the edit that steps it."""

    key: str
    points: int
    step: Callable[..., Character]


def spend(sheet: Sheet, extras: Mapping[str, SkillRow | TraitRow] | None = None) -> Character:
    """Spend the unspent points, roughly in proportion to what is already bought.

    It makes no problem worse, and so keeps within a campaign's limits. It leaves the points that
    a template's instructions will take. `extras` are rows that it may add, by their new keys.
    """
    sheet = sheet.without_effects
    first, passed_over = sheet.points.costs, set[str]()
    for _ in range(_most_steps(sheet)):
        left = points_to_spend(sheet)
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
        after = _try_edit(sheet, purchase.edit)
        if after and 0 <= points_to_spend(after) < left and not _is_excessive(sheet, after):
            sheet = after
        else:
            passed_over.add(purchase.key)
    return sheet.character


def trim(sheet: Sheet) -> Character:
    """Lower attributes, skills and traits' levels until the character is within its budget.

    Each step is the one that shrinks its line the least. It removes no row, so it may fall short.
    """
    first, passed_over = sheet.points.costs, set[str]()
    for _ in range(_most_steps(sheet)):
        excess, now = -sheet.points.unspent, sheet.points.costs
        refunds = [each for each in _refunds(sheet) if each.key not in passed_over]
        if excess <= 0 or not refunds:
            break
        # A step that gives back more than is needed comes last.
        key, _points, step = min(
            refunds,
            key=lambda x: (
                max(x.points - excess, 0),
                (x.points - now.get(x.key, 0)) / max(first.get(x.key, 0), 1),
            ),
        )
        after = _try_edit(sheet, partial(step, key=key, steps=-1))
        if after and after.points.unspent > -excess:
            sheet = after
        else:
            passed_over.add(key)
    return sheet.character


def _refunds(sheet: Sheet) -> Iterator[Refund]:
    """Yield a refund for each line that may go down a step."""
    for key, line in sheet.attributes.items():
        if line.adjustment > 0:
            yield Refund(key, int(line.attribute.cost * line.attribute.step), attributes.step)
    for key, skill in sheet.skills.items():
        if (
            (curve := skill.curve)
            and (level := skill.bought_level) is not None
            and level > curve.lowest
        ):
            yield Refund(key, skill.row.points - curve.points(level - 1), skills.step)
    for key, trait in sheet.traits.items():
        if trait.row.levels > 1 and (cost := trait.row.entry.cost_per_level or 0) > 0:
            yield Refund(key, int(cost), traits.step)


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


def _most_steps(sheet: Sheet) -> int:
    """Return how many edits may be tried. Each works the sheet out, so a big one gets fewer."""
    return MOST_WORK // (len(sheet.rows) + len(sheet.attributes) + 1)


def _try_edit(sheet: Sheet, edit: Callable[[Sheet], Character]) -> Sheet | None:
    """Return the sheet after an edit, or None if it is refused or worsens a problem."""
    try:
        after = sheet.after(edit(sheet))
    except Refusal:
        return None
    return None if validation.worsened_problems(sheet, after) else after


def _highest_useful(sheet: Sheet) -> int:
    return HIGHEST_USEFUL + max(sheet.points.budget.value - LARGE_BUDGET, 0) // 100


def _is_excessive(before: Sheet, after: Sheet) -> bool:
    """Return whether a purchase took an attribute, a pool or a skill beyond what is sound."""
    highest, old, new = _highest_useful(after), before.attributes, after.attributes
    limits = dict.fromkeys(ROUNDING_OUT, Decimal(highest + LEEWAY))
    limits |= {
        pool: Decimal(new[id].value * POOL_PERCENT) / 100 for pool, id in POOLS.items() if id in new
    }
    levels = {key: line.level.value for key, line in before.skills.items() if line.level}
    return any(new[id].value > max(old[id].value, limits[id]) for id in limits if id in new) or any(
        line.level.value > max(levels.get(key, 0), highest + LEEWAY)
        for key, line in after.skills.items()
        if line.level
    )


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
        offer = raising(key, cost, attributes.step)
        growth = _fallback_growth(line, is_rested_on=resting[key] > 0)
        if (first.get(key) or resting[key]) > 0:
            growth = min(growth, offer.growth)
        if growth < inf:
            yield offer._replace(growth=growth)
    for key, skill in sheet.skills.items():
        if skill.upgrade and skill.row.points and skill.upgrade.level <= _highest_useful(sheet):
            yield raising(key, skill.upgrade.points, skills.step)
    for key, trait in sheet.traits.items():
        if first.get(key, 0) > 0 and trait.row.entry.cost_per_level:
            yield raising(key, int(trait.row.entry.cost_per_level), traits.step)


def _fallback_growth(line: AttributeLine, is_rested_on: bool) -> float:
    """Return when an attribute is worth raising whatever was spent on it. Most never are."""
    if line.key in POOLS:
        return POOL + max(line.points.value, 0)
    levels = max(int(line.value) - AVERAGE, 0)
    return ROUNDING_OUT.get(line.key, inf) + EACH_LEVEL * levels - RESTED_ON * is_rested_on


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
