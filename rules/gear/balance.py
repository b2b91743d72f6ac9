"""Balance checks: whether weapons are worth their price and weight, beside one another."""

from collections import defaultdict
from collections.abc import Hashable, Mapping, Sequence
from dataclasses import dataclass, field
from decimal import Decimal
from fractions import Fraction
from operator import ge
from statistics import quantiles
from typing import Generic, Literal, NamedTuple, TypeVar

from rules.gear import Item, comparing
from rules.weapons import reach
from rules.weapons.attacks import Attack
from rules.weapons.properties import Property

K = TypeVar("K", bound=Hashable)

MAX_WEAPONS = 1_000
FEWEST_FOR_OUTLIERS = 8
# Tukey's fence for outliers, in interquartile ranges.
FENCE = Decimal("1.5")
# Where prices vary widely the fence is far off, so this many times the next best is an outlier too.
LEAD = Decimal(5)

_DRS = (0, 1, 2, 3, 5, 8, 13, 21, 34)
_NUMBERED_BENEFITS = ("burst", "crushing", "piercing", "shieldbreaker", "area", "incendiary")
_PLAIN_BENEFITS = ("thrown", "versatile", "silent", "compact")
_DRAWBACKS = ("reload", "minimum_range")


class _Scores(NamedTuple):
    # Only two weapons of the same kind can be compared.
    kind: Hashable
    # More is better in each. Floats compare much faster, and rank the same.
    figures: tuple[float, ...]


class Value(NamedTuple):
    """The mean damage that a weapon gives, for its price or its weight."""

    ranged: bool
    cost: Decimal
    # Against no DR, and against the one that is asked about.
    unarmored: Fraction
    damage: Fraction


@dataclass
class Verdict(Generic[K]):
    """Which weapons stand out, and which could not be judged among their own."""

    # True if it gives far more than the rest, and False if far less.
    outliers: dict[K, bool] = field(default_factory=dict)
    # Judged among the reference weapons too, for want of enough of their own.
    by_reference: set[K] = field(default_factory=set)
    unjudged: set[K] = field(default_factory=set)


def value_of(item: Item, cost: Literal["price", "weight"], dr: int) -> Value | None:
    """Return what an item's first attack gives for its cost, or None if it lacks either."""
    blow, amount = comparing.typical_blow(item), getattr(item, cost)
    if not blow or not amount or amount < 0:
        return None
    return Value(blow.attack.ranged, amount, blow.expected(0), blow.expected(dr))


def judge_values(weapons: Mapping[K, Value | None], reference: Sequence[Value]) -> Verdict[K]:
    """Find the weapons that give far more or far less damage for their cost than the rest.

    Too few are judged beside the `reference` weapons of their kind, melee or ranged. DR leaves few
    weapons to compare and spreads them wide, so what stands out against none stands out anyway.
    """
    known = {key: value for key, value in weapons.items() if value}
    verdict: Verdict[K] = Verdict(unjudged=set(weapons))
    for figure in ("unarmored", "damage"):
        own = {key: value for key, value in known.items() if getattr(value, figure)}
        groups: list[tuple[dict[K, Value], list[Value]]] = [(own, [])]
        if len(own) < FEWEST_FOR_OUTLIERS:
            groups = [
                (
                    {key: value for key, value in own.items() if value.ranged == ranged},
                    [x for x in reference if x.ranged == ranged and getattr(x, figure)],
                )
                for ranged in (False, True)
            ]
        for judged, others in groups:
            peers = [(getattr(x, figure), x.cost) for x in (*judged.values(), *others)]
            if len(peers) < FEWEST_FOR_OUTLIERS:
                continue
            found = find_outliers(dict(enumerate(peers)))
            verdict.outliers |= {key: found[at] for at, key in enumerate(judged) if at in found}
            verdict.by_reference |= judged.keys() if others else set()
            verdict.unjudged -= judged.keys()
    return verdict


def find_outclassed(weapons: Mapping[K, Item]) -> dict[K, K]:
    """Map each outclassed weapon to the best one that outclasses it.

    One outclasses another if it is as good in every way, and better in at least one.
    """
    groups: dict[Hashable, dict[K, tuple[float, ...]]] = defaultdict(dict)
    for key, item in weapons.items():
        kind, figures = _item_scores(item)
        groups[kind][key] = figures
    found = {}
    for group in groups.values():
        best_first = sorted(group.items(), key=lambda each: each[1], reverse=True)
        for key, own in group.items():
            better = (k for k, other in best_first if other != own and all(map(ge, other, own)))
            if (winner := next(better, None)) is not None:
                found[key] = winner
    return found


def find_outliers(damage_and_cost: Mapping[K, tuple[Fraction, Decimal]]) -> dict[K, bool]:
    """Find the outliers in damage for each unit of cost: True if above the rest, False if below.

    Prices span orders of magnitude, so it is the logarithms that are fenced.
    """
    ratios = {
        key: (Decimal(damage.numerator) / damage.denominator / cost).ln()
        for key, (damage, cost) in damage_and_cost.items()
        if damage > 0 and cost > 0
    }
    if len(ratios) < FEWEST_FOR_OUTLIERS:
        return {}
    low, _, high = quantiles(ratios.values(), method="inclusive")
    margin = FENCE * (high - low)
    ceiling = min(high + margin, sorted(ratios.values())[-2] + LEAD.ln())
    return {k: x > ceiling for k, x in ratios.items() if not low - margin <= x <= ceiling}


def _item_scores(item: Item) -> _Scores:
    attacks = [_attack_scores(item, each) for each in item.attacks]
    stated = (item.price, item.weight, item.magazine)
    kind = (
        tuple(each.kind for each in attacks),
        tuple(each is None for each in stated),
        item.bonuses,
        item.rated_st,
    )
    # One that lists no Integrity never wears.
    integrity = float("inf") if item.integrity is None else item.integrity
    own = (-(item.price or 0), -(item.weight or 0), -item.hands, item.magazine or 0, integrity)
    return _Scores(kind, (*(x for each in attacks for x in each.figures), *map(float, own)))


def _attack_scores(item: Item, attack: Attack) -> _Scores:
    blow = comparing.blow_of(item, attack)
    listed = attack.base_damage(item.quality)
    # Properties that are neither good nor bad, or that a supplement defines, must be the same.
    others = frozenset(each.id for each in attack.properties if not _is_ranked(each))
    kind = (attack.ranged, attack.skill.en, listed and listed.strength, attack.reach, others)
    figures = (
        *(blow.expected(dr) if blow else 0 for dr in _DRS),
        item.length or 0,
        reach.max_range(attack, comparing.ORDINARY_ST) or 0,
        attack.accuracy or 0,
        -(attack.minimum_st or 0),
        *(-float("inf") if each is None else each for each in (attack.parry, attack.block)),
        not attack.unbalanced,
        attack.fencing,
        *(attack.number(id) for id in (*_NUMBERED_BENEFITS, *_PLAIN_BENEFITS)),
        *(-attack.number(id) for id in _DRAWBACKS),
    )
    return _Scores(kind, tuple(map(float, figures)))


def _is_ranked(property: Property) -> bool:
    return property.id in (*_NUMBERED_BENEFITS, *_PLAIN_BENEFITS, *_DRAWBACKS)
