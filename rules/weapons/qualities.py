"""Quality: a material, calibre or technology sets the damage die."""

from dataclasses import dataclass, replace
from typing import Annotated

from annotated_types import Interval

from rules.core.text import Text
from rules.dice import Dice

DIE_OF_QUALITY = {1: 4, 2: 6, 3: 8, 4: 10, 5: 12}

Quality = Annotated[int, Interval(ge=min(DIE_OF_QUALITY), le=max(DIE_OF_QUALITY))]


@dataclass(frozen=True)
class Material:
    name: Text
    quality: Quality

    @property
    def die(self) -> Dice:
        return die_of(self.quality)


def die_of(quality: int) -> Dice:
    return Dice(1, DIE_OF_QUALITY[quality])


def step_up_dice(dice: Dice) -> Dice:
    """Make each die one size larger, as for a Versatile weapon in two hands. A d12 stays."""

    def step_up(sides: int) -> int:
        return next((larger for larger in DIE_OF_QUALITY.values() if larger > sides), sides)

    more = tuple((count, step_up(sides)) for count, sides in dice.more)
    return replace(dice, sides=step_up(dice.sides), more=more)
