"""Where a character breaks its campaign's limits."""

from collections.abc import Iterator
from typing import TYPE_CHECKING

from rules.attributes import CAPPED
from rules.refusals import Problem
from rules.traits import QUIRK_COST

if TYPE_CHECKING:
    from rules.sheet import Sheet


def campaign_problems(sheet: "Sheet") -> Iterator[Problem]:
    yield from _limits(sheet)
    yield from _caps(sheet)
    allowed = sheet.terms.supplements
    for key, line in sheet.rows.items():
        if allowed is not None and line.row.source and line.row.source not in allowed:
            yield Problem("supplement_excluded", key, {"name": line.name})


def _limits(sheet: "Sheet") -> Iterator[Problem]:
    rules, costs = sheet.terms.rules, sheet.points.trait_costs
    taken, limit = -sum(cost for cost in costs if cost < QUIRK_COST), rules.disadvantage_limit
    if limit is not None and taken > limit:
        yield Problem(
            "over_disadvantage_limit", "", {"taken": taken, "limit": limit}, taken - limit
        )
    taken, limit = costs.count(QUIRK_COST), rules.quirk_limit
    if limit is not None and taken > limit:
        yield Problem("over_quirk_limit", "", {"taken": taken, "limit": limit}, taken - limit)


def _caps(sheet: "Sheet") -> Iterator[Problem]:
    rules = sheet.terms.rules
    primary = (line for line in sheet.attributes.values() if line.key in CAPPED)
    capped = [(a.key, a.name, a.value, rules.attribute_cap) for a in primary]
    capped += [
        (s.key, s.name, s.level.value, rules.skill_cap) for s in sheet.skills.values() if s.level
    ]
    for key, name, level, cap in capped:
        if cap is not None and level > cap:
            yield Problem("over_cap", key, {"name": name, "cap": cap}, level - cap)
