"""What the Best buys dialog shows of each purchase and each saving."""

from typing import NamedTuple

from django.utils.translation import gettext as _
from django.utils.translation import ngettext

from charsheet.wording.numbers import number, percent, text
from rules.edits.best_buys import BestBuys, Buy
from rules.edits.best_buys.purchases import Purchase
from rules.edits.best_buys.savings import Saving
from rules.sheet import Sheet

MOST_NAMED = 6


class BuyLine(NamedTuple):
    id: str
    key: str
    title: str
    cost: int
    gain: str
    # Its gain for each point, as a percentage of the best one's.
    worth: int
    lifts: str
    comparison: str
    is_wished: bool


class SavingLine(NamedTuple):
    id: str
    title: str
    how: str
    points: int


def buy_lines(sheet: Sheet, buys: list[Buy], found: BestBuys) -> list[BuyLine]:
    """Word some of the buys that were `found`."""
    return [
        BuyLine(
            each.purchase.id,
            each.purchase.key,
            _title(sheet, each.after, each.purchase),
            each.cost,
            percent(each.gain),
            round(100 * found.share_of_best(each)),
            _names([text(line.name) for line in each.lifted]),
            _comparison(each),
            each.purchase.is_wished(sheet),
        )
        for each in buys
    ]


def saving_line(sheet: Sheet, saving: Saving) -> SavingLine:
    lines = (sheet.attributes.get(key) or sheet.skills[key] for key in saving.lowered)
    names = {"names": _names([text(line.name) for line in lines])}
    if saving.purchase is None:
        title = _("Take back spare points")
        how = _("They buy no level in %(names)s.") % names
    else:
        title = _title(sheet, saving.after, saving.purchase)
        how = _("Then fewer points give the same levels in %(names)s.") % names
    return SavingLine(saving.id, title, how, saving.points)


def _title(before: Sheet, after: Sheet, purchase: Purchase) -> str:
    """Name a purchase with its line's level before and after, as in "DX 12 → 13"."""
    key = purchase.key
    if key in before.attributes:
        old, new = before.attributes[key], after.attributes[key]
        return f"{text(old.name)} {number(old.value)} → {number(new.value)}"
    if key in before.skills:
        levels = (x.skills[key].level for x in (before, after))
        steps = " → ".join(number(each.value) if each else "–" for each in levels)
        return f"{text(before.skills[key].name)} {steps}"
    if key in before.traits:
        return f"{text(before.traits[key].leveled_name)} → {number(after.traits[key].level or 0)}"
    return _("%(name)s (new)") % {"name": text(after.traits[key].leveled_name)}


def _comparison(buy: Buy) -> str:
    if buy.purchase.wish.section == "skills" or not buy.lifted:
        return ""
    words = ngettext(
        "It costs %(cost)s, and raising that skill costs %(other)s.",
        "It costs %(cost)s, and raising these %(count)s skills costs %(other)s.",
        len(buy.lifted),
    )
    return words % {"cost": buy.cost, "count": len(buy.lifted), "other": buy.cost_one_by_one}


def _names(names: list[str]) -> str:
    if len(names) <= MOST_NAMED + 1:
        return ", ".join(names)
    more = {"names": ", ".join(names[:MOST_NAMED]), "count": len(names) - MOST_NAMED}
    return _("%(names)s and %(count)s more") % more
