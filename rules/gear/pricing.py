"""The price and the weight of one item, after its modifiers."""

from decimal import Decimal
from fractions import Fraction
from math import ceil

from rules.core import formulas
from rules.core.adjustments import Adjustment, as_decimal, parse_adjustment
from rules.core.figures import Part, Tally
from rules.core.refusals import Refusal
from rules.core.text import Text
from rules.core.units import pounds
from rules.entries import EntryModifier
from rules.gear import Item

STAGES = range(4)
LOWEST_FACTOR = Fraction(-4, 5)

Step = tuple[Text, Adjustment]


def price(item: Item) -> Tally:
    tally, exact = _start_tally(_listed_value(item.price, item.price_formula))
    active = [each for each in item.modifiers if each.enabled and each.cost]
    for stage in STAGES if active else ():
        steps = [
            _parse_step(m.name, m.cost, _cost_repeats(m, item))
            for m in active
            if m.cost_stage == stage
        ]
        exact = (_apply_cost_factors if stage == 1 else _apply_stage)(tally, exact, steps)
    tally.adjust_to("minimum", max(tally.total, min(item.price or 0, 0)))
    return tally


def weight(item: Item) -> Tally:
    tally, exact = _start_tally(_listed_value(item.weight, item.weight_formula))
    active = [each for each in item.modifiers if each.enabled and each.weight]
    for stage in STAGES if active else ():
        steps = [
            _parse_step(m.name, m.weight, _level_repeats(item, m.weight_per_level))
            for m in active
            if m.weight_stage == stage
        ]
        exact = _apply_stage(tally, exact, steps)
    tally.adjust_to("minimum", max(tally.total, 0))
    return tally


def _listed_value(figure: Decimal | None, formula: str) -> Decimal | None:
    """Return the listed figure, or else its formula's result.

    A formula whose blanks are not filled in with numbers gives None.
    """
    if figure is not None or not formula:
        return figure
    try:
        return as_decimal(formulas.evaluate_constant(formula))
    except Refusal:
        return None


def _parse_step(name: Text, written: str, times: Fraction) -> Step:
    kind, amount = parse_adjustment(written)
    return name, Adjustment(kind, amount * times)


def _cost_repeats(modifier: EntryModifier, item: Item) -> Fraction:
    """Return how many times a modifier's cost counts, by the item's level and weight.

    Part of a pound counts as a whole one. The weight is the greater of those before and after the
    modifiers.
    """
    times = _level_repeats(item, modifier.cost_per_level)
    if not modifier.cost_per_pound:
        return times
    heft = weight(item)
    return times * max(ceil(pounds(Decimal(max(heft.total, heft.parts[0].amount)))), 1)


def _level_repeats(item: Item, per_level: bool) -> Fraction:
    return Fraction(item.level if per_level and item.level else 1)


def _start_tally(listed: Decimal | None) -> tuple[Tally, Fraction]:
    return Tally(Part("one_item", listed or Decimal(0))), Fraction(listed or 0)


def _apply_stage(tally: Tally, start: Fraction, steps: list[Step]) -> Fraction:
    """Apply one stage's multipliers and then its additions, and return the exact result.

    A percentage is of what the stage started from.
    """
    exact = start
    for name, (kind, amount) in sorted(steps, key=lambda step: step[1].kind != "times"):
        if kind == "times":
            exact *= amount
        else:
            exact += amount if kind == "add" else start * amount
        tally.adjust_to("bonus", as_decimal(exact), name)
    return exact


def _apply_cost_factors(tally: Tally, start: Fraction, steps: list[Step]) -> Fraction:
    """Apply the sum of the cost factors, stopping at -0.8, and return the exact price."""
    factor = Fraction(0)
    for name, (kind, amount) in steps:
        factor += amount - 1 if kind == "times" else amount
        tally.adjust_to("bonus", as_decimal(start * (1 + factor)), name)
    exact = start * (1 + max(factor, LOWEST_FACTOR))
    tally.adjust_to("limitation_floor", as_decimal(exact))
    return exact
