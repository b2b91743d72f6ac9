"""Bonuses: what a trait, a skill or an item adds to the rest of the sheet."""

from collections import defaultdict
from collections.abc import Iterable
from dataclasses import dataclass
from decimal import Decimal
from typing import Annotated, Any, Literal, TypeVar

from rules.core.criteria import ANY_NUMBER, ANYTHING, Bound, Match
from rules.core.figures import Number, Part
from rules.core.limits import Amount, Name, Prose, Short
from rules.core.text import NO_TEXT, Text


@dataclass(frozen=True, kw_only=True)
class BaseBonus:
    amount: Amount = Decimal(0)
    per_level: bool = False
    # Whether it counts only while its entry is switched on.
    switchable: bool = False


@dataclass(frozen=True, kw_only=True)
class AttributeBonus(BaseBonus):
    to: Literal["attribute"]
    # An attribute's id, or one of dodge, parry, block, sm, lifting_st, striking_st and throwing_st.
    # Or cover, which comes off the ranged attacks at its bearer.
    attribute: Name


@dataclass(frozen=True, kw_only=True)
class Discount(BaseBonus):
    """A percentage off what an attribute costs."""

    to: Literal["discount"]
    attribute: Name


@dataclass(frozen=True, kw_only=True)
class SkillBonus(BaseBonus):
    to: Literal["skill", "skill_points"]
    name: Match = ANYTHING
    specialization: Match = ANYTHING
    tags: Match = ANYTHING
    optional_specialization: Match = ANYTHING


@dataclass(frozen=True, kw_only=True)
class SpellBonus(BaseBonus):
    to: Literal["spell", "spell_points"]
    name: Match = ANYTHING
    college: Match = ANYTHING
    power_source: Match = ANYTHING
    tags: Match = ANYTHING


@dataclass(frozen=True, kw_only=True)
class TraitBonus(BaseBonus):
    """Free levels of another trait."""

    to: Literal["trait"]
    name: Match = ANYTHING
    tags: Match = ANYTHING


@dataclass(frozen=True, kw_only=True)
class DRBonus(BaseBonus):
    to: Literal["dr"]
    # Ids of places, or "all". With none, it covers what the rest of its item covers.
    places: Annotated[tuple[Name, ...], Short] = ()
    # A kind of damage, if it only stops that.
    against: Name = ""


WeaponFigure = Literal[
    "level",
    "damage",
    "divisor",
    "parry",
    "block",
    "minimum_st",
    "effective_st",
    "accuracy",
    "range",
    "half_range",
    "minimum_range",
    "shortest_reach",
    "longest_reach",
    "rate_of_fire",
    "magazine",
    "reload",
]
# These are switched on by an amount above 0, and otherwise off.
WeaponSwitch = Literal["can_parry", "can_block", "fencing", "unbalanced", "close_combat"]


@dataclass(frozen=True, kw_only=True)
class WeaponBonus(BaseBonus):
    to: Literal["weapon"]
    figure: WeaponFigure | WeaponSwitch = "damage"
    # The attacks of whatever grants it, of weapons with a name, or of those that use a skill.
    chosen_by: Literal["own", "name", "skill"] = "own"
    name: Match = ANYTHING
    specialization: Match = ANYTHING
    relative_level: Bound = ANY_NUMBER
    usage: Match = ANYTHING
    tags: Match = ANYTHING
    per_die: bool = False
    percent: bool = False


@dataclass(frozen=True, kw_only=True)
class Lightening(BaseBonus):
    """A reduction, in kilograms or as a percentage, of what a container's contents weigh."""

    to: Literal["contents"]
    percent: bool = False


@dataclass(frozen=True, kw_only=True)
class SituationBonus(BaseBonus):
    """A reaction or conditional modifier. It is only shown: the players apply it."""

    to: Literal["reaction", "situation"]
    situation: Prose = ""
    # Bilingual text in place of `situation`, for a bonus that the rules themselves give.
    words: Text = NO_TEXT


Bonus = (
    AttributeBonus
    | Discount
    | SkillBonus
    | SpellBonus
    | TraitBonus
    | DRBonus
    | WeaponBonus
    | Lightening
    | SituationBonus
)
# Up to this many bonuses, a scan is quicker than an index.
_INDEX_THRESHOLD = 4
B = TypeVar("B", bound=BaseBonus)


class Bonuses:
    """The bonuses in effect on one character, each with its amount and source."""

    def __init__(self) -> None:
        self._granted: dict[type, list[tuple[Any, Part]]] = defaultdict(list)
        self._positions: dict[type, dict[str, list[int]]] = {}

    def __eq__(self, other: object) -> bool:
        return isinstance(other, Bonuses) and self._granted == other._granted

    def __bool__(self) -> bool:
        return any(self._granted.values())

    def grant(self, bonuses: Iterable[Bonus], source: Text, levels: Number = 0) -> None:
        """Add bonuses from `source`, multiplying the per-level ones by `levels`."""
        self._positions = {}
        for bonus in bonuses:
            amount = bonus.amount * levels if bonus.per_level else bonus.amount
            self._granted[type(bonus)].append((bonus, Part("bonus", amount, source)))

    def merge(self, other: "Bonuses") -> "Bonuses":
        """Add another collection's bonuses to this one, in place, and return it."""
        self._positions = {}
        for kind, granted in other._granted.items():
            self._granted[kind] += granted
        return self

    def of_kind(self, kind: type[B]) -> list[tuple[B, Part]]:
        return self._granted.get(kind, [])

    def candidates(self, kind: type[B], names: Iterable[Text]) -> list[tuple[B, Part]]:
        """Return the bonuses of a kind that may apply to any of `names`, in order.

        This only narrows the search: the caller must still test each one.
        """
        granted = self._granted.get(kind, [])
        if len(granted) <= _INDEX_THRESHOLD:
            return granted
        if kind not in self._positions:
            positions = defaultdict(list)
            for position, (bonus, _) in enumerate(granted):
                if getattr(bonus, "chosen_by", "") != "own":
                    positions[bonus.name.exact_name].append(position)
            self._positions[kind] = positions
        spellings = {"", *(spelling for name in names for spelling in name.spellings)}
        found = (at for each in spellings for at in self._positions[kind].get(each, ()))
        return [granted[at] for at in sorted(found)]

    def to_attribute(self, attribute: str) -> list[Part]:
        return [part for b, part in self.of_kind(AttributeBonus) if b.attribute == attribute]

    def situations(self) -> list[tuple[SituationBonus, Number]]:
        """Return each distinct situation, with the sum of its bonuses."""
        sums: dict[SituationBonus, Number] = defaultdict(int)
        for bonus, part in self.of_kind(SituationBonus):
            sums[SituationBonus(to=bonus.to, situation=bonus.situation, words=bonus.words)] += (
                part.amount
            )
        return list(sums.items())
