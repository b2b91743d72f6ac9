"""An effect as a catalogue lists it: bonuses, a condition, something that repeats, a duration."""

from dataclasses import dataclass
from typing import Annotated, Literal

from annotated_types import Interval

from rules.core import limits
from rules.core.limits import Modifier, Name
from rules.core.refusals import Refusal
from rules.dice import Dice
from rules.entries import Entry
from rules.weapons.damage import parse_damage

Seconds = Annotated[int, Interval(ge=1, le=limits.MEASURE)]
# The states that the rules of a fight ask about. Any other condition is an effect's name.
Condition = Literal["stunned", "unconscious", "dead"]


def parse_amount(notation: str) -> Dice:
    """Read an amount of injury or healing: a number, or dice such as 1d6+1."""
    damage = parse_damage(notation)
    if damage.strength or damage.armor_divisor != 1 or damage.dice.highest < 1:
        raise Refusal("bad_damage", text=notation[:40])
    return damage.dice


@dataclass(frozen=True, kw_only=True)
class Repeat:
    """Injury or healing that comes at the end of each interval."""

    # A number, or dice.
    amount: Name
    every: Seconds
    heals: bool = False
    pool: Literal["hp", "fp"] = "hp"
    # The id of an attribute that is rolled against each time, if any.
    roll: Name = ""
    modifier: Modifier = 0
    # Whether a success spares its bearer that once, or ends the effect.
    success: Literal["resists", "ends"] = "resists"

    def __post_init__(self) -> None:
        parse_amount(self.amount)

    @property
    def dice(self) -> Dice:
        return parse_amount(self.amount)


@dataclass(frozen=True, kw_only=True)
class Effect(Entry):
    """Something that a character is under for a time, such as a poison or a blessing."""

    condition: Condition | None = None
    repeat: Repeat | None = None
    # How long it lasts. None is until someone ends it.
    seconds: Seconds | None = None

    @property
    def is_helpful(self) -> bool:
        """Whether it does some good, and no harm."""
        gains = [each.amount > 0 for each in self.bonuses]
        gains += [self.repeat.heals] if self.repeat else []
        return bool(gains) and all(gains) and not self.condition
