"""What an item or a spell does to the one that it is used on."""

from dataclasses import dataclass
from typing import Annotated, Literal

from rules.core.limits import Modifier, Name, Short
from rules.core.text import Text
from rules.dice import Dice
from rules.entries.effects import Effect, parse_amount


@dataclass(frozen=True, kw_only=True)
class Use:
    """Healing or injury, an effect to put on, and effects to end. With none, it is just used up."""

    # A number, or dice.
    amount: Name = ""
    heals: bool = False
    pool: Literal["hp", "fp"] = "hp"
    # Whether the amount is for each FP that a spell is cast with.
    per_fp: bool = False
    # One with no name goes by that of the item or the spell.
    effect: Effect | None = None
    # The names of the effects that it ends.
    cures: Annotated[tuple[Text, ...], Short] = ()
    # The id of an attribute that the target rolls against to escape all of it, if any.
    roll: Name = ""
    modifier: Modifier = 0
    # Whether an item is still there afterwards.
    reusable: bool = False

    def __post_init__(self) -> None:
        if self.amount:
            parse_amount(self.amount)

    @property
    def dice(self) -> Dice | None:
        return parse_amount(self.amount) if self.amount else None

    @property
    def has_target(self) -> bool:
        return bool(self.amount or self.effect or self.cures or self.roll)

    @property
    def is_harmful(self) -> bool:
        """Whether its target would resist it, or be the worse for it in any way."""
        if self.roll or (self.amount and not self.heals):
            return True
        if (effect := self.effect) is None:
            return False
        hurts = effect.repeat is not None and not effect.repeat.heals
        weakens = any(each.amount < 0 for each in effect.bonuses)
        return bool(effect.condition) or hurts or weakens
