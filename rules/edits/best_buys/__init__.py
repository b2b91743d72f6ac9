"""Best buys: the purchases that add the most successful rolls for their points."""

from collections.abc import Iterable, Iterator, Mapping
from dataclasses import dataclass
from fractions import Fraction
from itertools import islice
from math import floor
from operator import itemgetter
from typing import NamedTuple

from rules.core.text import Text
from rules.dice import success_chance
from rules.edits.best_buys.forecasts import Forecast, Forecaster, level_of
from rules.edits.best_buys.purchases import Purchase, is_allowed, list_purchases
from rules.edits.best_buys.savings import Saving, find_savings
from rules.edits.best_buys.weights import count_rolls, weigh
from rules.sheet import Sheet
from rules.sheet.skill_lines import SkillLine
from rules.traits import TraitRow

MOST_BUYS = 10
MOST_TO_SAVE_FOR = 3


@dataclass(frozen=True)
class Buy:
    """A purchase that is allowed, with its cost and what it is worth."""

    purchase: Purchase
    after: Sheet
    cost: int
    # The share of all the character's rolls that it turns from failures into successes.
    gain: Fraction
    # The other trained skills that it lifts, and what lifting them with points would cost.
    lifted: tuple[SkillLine, ...]
    cost_one_by_one: int

    @property
    def gain_per_point(self) -> Fraction:
        return self.gain / self.cost


class BestBuys(NamedTuple):
    """What to buy now, what to save for, and how to pay less for what there is."""

    affordable: list[Buy]
    to_save_for: list[Buy]
    savings: list[Saving]
    # How many rolls they were weighed by.
    rolls: int

    def share_of_best(self, buy: Buy) -> Fraction:
        """Return a buy's gain for each point, as a share of the highest among these."""
        best = max(each.gain_per_point for each in (*self.affordable, *self.to_save_for))
        return buy.gain_per_point / best


def find_best_buys(
    sheet: Sheet, rolled: Mapping[Text, int], talents: Iterable[TraitRow] = ()
) -> BestBuys:
    """Rank a sheet's purchases by their gain for each point, and leave out any that isn't allowed.

    `rolled` counts its recent rolls by name, and `talents` are new rows that it might add.
    """
    sheet = sheet.without_effects
    rolls = count_rolls(sheet, rolled)
    weights = weigh(sheet, rolls)
    forecaster = Forecaster(sheet, weights)
    forecasts = [x for each in list_purchases(sheet, talents) if (x := forecaster.forecast(each))]
    ranked = _rank_by_gain(sheet, forecasts, weights)
    now = (each for each in ranked if _is_affordable(sheet, each))
    later = (each for each in ranked if not _is_affordable(sheet, each))
    return BestBuys(
        list(islice(_distinct_buys(_allowed_buys(forecaster, now, weights)), MOST_BUYS)),
        list(islice(_distinct_buys(_allowed_buys(forecaster, later, weights)), MOST_TO_SAVE_FOR)),
        find_savings(sheet, forecasts),
        rolls.total(),
    )


def _rank_by_gain(
    sheet: Sheet, forecasts: Iterable[Forecast], weights: Mapping[str, Fraction]
) -> list[Forecast]:
    """Return the forecasts that gain anything: the most for each point first, then the most."""
    gains = ((each, _gain(sheet, each, weights)) for each in forecasts if each.cost > 0)
    helpful = [(each, (gain / each.cost, gain)) for each, gain in gains if gain > 0]
    return [each for each, _ in sorted(helpful, key=itemgetter(1), reverse=True)]


def _gain(sheet: Sheet, forecast: Forecast, weights: Mapping[str, Fraction]) -> Fraction:
    """Return how much likelier the character's next roll is to succeed."""
    gain = Fraction(0)
    for key, line in forecast.skills.items():
        if key in weights and level_of(line) != level_of(sheet.skills[key]):
            gain += weights[key] * ((line.chance or 0) - (sheet.skills[key].chance or 0))
    for id in forecast.attributes.keys() & weights.keys():
        old, new = (floor(lines[id].value) for lines in (sheet.attributes, forecast.attributes))
        gain += weights[id] * (success_chance(new) - success_chance(old))
    return gain


def _is_affordable(sheet: Sheet, forecast: Forecast) -> bool:
    """Return whether the unspent points pay for it, with any that its line gave back in play."""
    points, key = sheet.points, forecast.purchase.key
    approved = (sheet.terms.approved_costs or {}).get(key, 0)
    held = min(max(approved - points.costs.get(key, 0), 0), points.withheld)
    return forecast.cost <= points.unspent + held or not points.has_budget


def _allowed_buys(
    forecaster: Forecaster, forecasts: Iterable[Forecast], weights: Mapping[str, Fraction]
) -> Iterator[Buy]:
    """Try each purchase on the whole sheet, and yield those that break no rule."""
    sheet = forecaster.sheet
    for forecast in (each for each in forecasts if not _exceeds_skill_cap(sheet, each)):
        whole = forecast if forecast.sheet else forecaster.forecast_in_full(forecast.purchase)
        if whole and whole.sheet and is_allowed(sheet, whole.sheet):
            lifted = {
                key: line
                for key, line in whole.skills.items()
                if key != whole.purchase.key
                and line.row.points
                and level_of(line) > level_of(sheet.skills[key])
            }
            gain, one_by_one = _gain(sheet, whole, weights), _cost_one_by_one(sheet, lifted)
            yield Buy(
                whole.purchase, whole.sheet, whole.cost, gain, (*lifted.values(),), one_by_one
            )


def _distinct_buys(buys: Iterable[Buy]) -> Iterator[Buy]:
    """Yield each way to the same levels at one price once: IQ, and not also a trait of +1 IQ."""
    seen = set()
    for buy in buys:
        attributes = (line.value for line in buy.after.attributes.values())
        result = (buy.cost, *attributes, *map(level_of, buy.after.skills.values()))
        if result not in seen:
            seen.add(result)
            yield buy


def _exceeds_skill_cap(sheet: Sheet, forecast: Forecast) -> bool:
    """Return whether it plainly takes a skill past the campaign's cap, which saves trying it."""
    cap = sheet.terms.rules.skill_cap
    if cap is None or sheet.character.waivers:
        return False
    risen = ((level_of(line), level_of(sheet.skills[k])) for k, line in forecast.skills.items())
    return any(new > max(old, cap) for new, old in risen)


def _cost_one_by_one(sheet: Sheet, lifted: Mapping[str, SkillLine]) -> int:
    """Return the points that would take skills to their `lifted` levels.

    One that defaults from another of them rises with that one, for nothing.
    """
    cost = 0
    for key, line in lifted.items():
        was = sheet.skills[key]
        if was.curve and was.leans_on not in lifted:
            wanted = max(level_of(line) - was.curve.origin, was.curve.lowest)
            cost += was.curve.points(wanted) - was.row.points
    return cost
