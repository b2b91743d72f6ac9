"""How far a character has got towards recovering by rest."""

from dataclasses import dataclass

from rules.core.durations import DAY, HOUR, MINUTE
from rules.core.limits import Count

REST_FOR_FP = 10 * MINUTE
REST_FOR_HP = 8 * HOUR
BETWEEN_HEALING_ROLLS = DAY


@dataclass(frozen=True)
class Rest:
    # How long it has rested without a break.
    seconds: Count = 0
    # The time until rest may give another roll to heal.
    wait: Count = 0

    def broken_for(self, seconds: int) -> "Rest":
        """Return it after some time that is not spent resting."""
        return Rest(wait=max(self.wait - seconds, 0))
