"""What a purchase comes to, shown before it is made."""

from typing import NamedTuple

from charsheet.characters.display.history_text import difference_text
from rules.differences import differences
from rules.refusals import Problem, Refusal
from rules.sheet import Sheet


class Quote(NamedTuple):
    bought: list[str]
    points: int
    left: int
    # The prerequisites that would still be unmet.
    unmet: list[Problem]
    refusal: Refusal | None = None


def quote_of(before: Sheet, after: Sheet, refusal: Refusal | None, keys: list[str]) -> Quote:
    unmet = [x for x in after.problems if x.code == "unmet_prerequisite" and x.subject in keys]
    points = after.points.spent - before.points.spent
    bought = [difference_text(each) for each in differences(before, after)]
    return Quote(bought, points, after.points.unspent, unmet, refusal)
