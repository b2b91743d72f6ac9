"""The cost of a purchase in points and money, shown before it is made."""

from decimal import Decimal
from typing import NamedTuple

from charsheet.characters.display.history_text import difference_text
from rules.campaign.money import price_of_change
from rules.core.refusals import Problem, Refusal
from rules.sheet import Sheet
from rules.sheet.differences import MONEY, differences


class Quote(NamedTuple):
    """What an edit would add, what it would cost, and the points and money that it would leave."""

    bought: list[str]
    points: int
    left: int
    # The prerequisites that would still be unmet.
    unmet: list[Problem]
    refusal: Refusal | None = None
    price: Decimal = Decimal(0)
    money_left: Decimal = Decimal(0)


def quote_purchase(before: Sheet, after: Sheet, refusal: Refusal | None, keys: list[str]) -> Quote:
    """Price the change from `before` to `after`. `keys` are the rows being bought."""
    unmet = [x for x in after.problems if x.code == "unmet_prerequisite" and x.subject in keys]
    points = after.points.spent - before.points.spent
    bought = [difference_text(each) for each in differences(before, after) if each.key != MONEY]
    price = price_of_change(before.character, after.character)
    return Quote(bought, points, after.points.unspent, unmet, refusal, price, after.spendable_money)
