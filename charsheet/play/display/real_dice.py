"""The table that the play view offers for real dice, when the server can't roll."""

from fractions import Fraction
from typing import NamedTuple

from rules.dice import highest_critical, success_chance
from rules.dice.rolls import Roll

TOTALS = range(3, 19)


class Odds(NamedTuple):
    level: int
    chance: Fraction
    highest_critical: int
    lowest_fumble: int


def _odds_at(level: int) -> Odds:
    fumbles = (total for total in TOTALS if Roll(level, total).outcome == "critical_failure")
    return Odds(level, success_chance(level), highest_critical(level), min(fumbles))


ODDS_BY_LEVEL = tuple(_odds_at(level) for level in range(3, 17))
