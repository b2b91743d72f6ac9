"""What a trait or an item adds to the rest of the sheet."""

from collections import defaultdict
from collections.abc import Iterable
from dataclasses import dataclass
from decimal import Decimal
from typing import Annotated, Any, Literal, TypeVar

from rules.criteria import ANYTHING, Match
from rules.figures import Number, Part
from rules.limits import Amount, Name, Short
from rules.text import Text


@dataclass(frozen=True, kw_only=True)
class BaseBonus:
    amount: Amount = Decimal(0)
    per_level: bool = False


@dataclass(frozen=True, kw_only=True)
class AttributeBonus(BaseBonus):
    to: Literal["attribute"]
    # Or one of dodge, parry, block, lifting_st and striking_st.
    attribute: Name


@dataclass(frozen=True, kw_only=True)
class SkillBonus(BaseBonus):
    to: Literal["skill"]
    name: Match = ANYTHING
    specialization: Match = ANYTHING


@dataclass(frozen=True, kw_only=True)
class DRBonus(BaseBonus):
    to: Literal["dr"]
    # Ids of places, or "all".
    places: Annotated[tuple[Name, ...], Short] = ()
    # A kind of damage, if it only stops that.
    against: Name = ""


Bonus = AttributeBonus | SkillBonus | DRBonus
B = TypeVar("B", bound=BaseBonus)


class Bonuses:
    """The bonuses in effect on one character, each with its amount and source."""

    def __init__(self) -> None:
        self._granted: dict[type, list[tuple[Any, Part]]] = defaultdict(list)

    def grant(self, bonuses: Iterable[Bonus], source: Text, levels: Number = 0) -> None:
        for bonus in bonuses:
            amount = bonus.amount * levels if bonus.per_level else bonus.amount
            self._granted[type(bonus)].append((bonus, Part("bonus", amount, source)))

    def of_kind(self, kind: type[B]) -> list[tuple[B, Part]]:
        return self._granted[kind]

    def to_attribute(self, attribute: str) -> list[Part]:
        return [part for b, part in self.of_kind(AttributeBonus) if b.attribute == attribute]

    def to_skill(self, name: Text, specialization: Text) -> list[Part]:
        return [
            part
            for bonus, part in self.of_kind(SkillBonus)
            if bonus.name.accepts(name) and bonus.specialization.accepts(specialization)
        ]
