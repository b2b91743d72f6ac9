"""The six postures."""

from dataclasses import dataclass
from fractions import Fraction
from math import floor
from typing import Literal

from rules.core.text import Text

PostureId = Literal["standing", "kneeling", "sitting", "crawling", "prone", "supine"]


@dataclass(frozen=True)
class Posture:
    id: PostureId
    name: Text
    melee_attack: int = 0
    defense: int = 0
    # The share of Move that it leaves. None is one metre.
    pace: Fraction | None = Fraction(1)

    @property
    def is_lying(self) -> bool:
        return self.id in ("prone", "supine")

    def move(self, move: int) -> int:
        """Return what is left of Move in this posture."""
        if self.pace is None:
            return min(move, 1)
        return max(floor(move * self.pace), min(move, 1)) if self.pace else 0


POSTURES: dict[str, Posture] = {
    posture.id: posture
    for posture in (
        Posture("standing", Text("Standing", "De pie")),
        Posture("kneeling", Text("Kneeling", "Arrodillado"), -2, -2, Fraction(1, 3)),
        Posture("sitting", Text("Sitting", "Sentado"), -2, -2, Fraction(0)),
        Posture("crawling", Text("Crawling", "A gatas"), -4, -3, Fraction(1, 3)),
        Posture("prone", Text("Prone", "Boca abajo"), -4, -3, None),
        Posture("supine", Text("Supine", "Boca arriba"), -4, -3, None),
    )
}
