"""Where a character breaks its campaign's limits, bans and requirements."""

from collections.abc import Iterable, Iterator
from typing import TYPE_CHECKING

from rules.attributes import CAPPED_ATTRIBUTES
from rules.character import ROW_TYPES
from rules.core.refusals import Problem
from rules.sheet.folders import is_folder
from rules.skills import SkillRow
from rules.traits import QUIRK_COST, TraitRow

if TYPE_CHECKING:
    from rules.sheet import Sheet


def campaign_problems(sheet: "Sheet") -> Iterator[Problem]:
    yield from _limit_problems(sheet)
    yield from _cap_problems(sheet)
    yield from _supplement_problems(sheet)
    yield from _ban_problems(sheet)
    yield from _requirement_problems(sheet)
    if sheet.terms.keeps_accounts and (excess := -sheet.spendable_money) > 0:
        yield Problem("money_overspent", "money", {"excess": excess}, excess)


def _supplement_problems(sheet: "Sheet") -> Iterator[Problem]:
    """Yield a problem for each row from a supplement that the campaign excludes.

    What a GM approved or handed out stays allowed, whatever becomes of its supplement.
    """
    allowed, approved = sheet.terms.supplements, sheet.terms.approved
    for key, line in sheet.rows.items():
        row = line.row
        if allowed is None or not row.source or row.source in allowed:
            continue
        if getattr(row, "approval", "") == "not_needed":
            continue
        was = approved and (
            approved.skills.get(key) or approved.traits.get(key) or approved.items.get(key)
        )
        if not was or (was.source, was.entry.id) != (row.source, row.entry.id):
            yield Problem("supplement_excluded", key, {"name": line.name})


def _ban_problems(sheet: "Sheet") -> Iterator[Problem]:
    """Yield a problem for each banned row, apart from gear that a GM handed out."""
    bans = sheet.terms.rules.bans
    for section in ROW_TYPES if bans else ():
        for key, line in getattr(sheet, section).items():
            row = line.row
            if getattr(row, "approval", "") == "not_needed":
                continue
            if bans.cover(section, row.source, row.entry, line.name) and not is_folder(row.entry):
                yield Problem("entry_banned", key, {"name": line.name})


def _requirement_problems(sheet: "Sheet") -> Iterator[Problem]:
    """Yield a problem for each required trait that isn't on, or skill that has no points."""
    for needed in sheet.terms.rules.required:
        rows: Iterable[TraitRow | SkillRow]
        if needed.section == "traits":
            rows = (x.row for x in sheet.traits.values() if x.active and not is_folder(x.row.entry))
        else:
            rows = (x.row for x in sheet.skills.values() if x.row.points)
        if not any(needed.matches(needed.section, x.source, x.entry, x.name) for x in rows):
            yield Problem("entry_required", needed.key, {"name": needed.name})


def disadvantage_points(sheet: "Sheet") -> int:
    """Return the points that disadvantages give back, as a campaign's limit counts them."""
    return -sum(cost for cost in sheet.points.trait_costs if cost < QUIRK_COST)


def quirk_count(sheet: "Sheet") -> int:
    return sheet.points.trait_costs.count(QUIRK_COST)


def _limit_problems(sheet: "Sheet") -> Iterator[Problem]:
    """Yield a problem if disadvantages or quirks are over the campaign's limit."""
    rules = sheet.terms.rules
    taken, limit = disadvantage_points(sheet), rules.disadvantage_limit
    if limit is not None and taken > limit:
        yield Problem(
            "over_disadvantage_limit", "", {"taken": taken, "limit": limit}, taken - limit
        )
    taken, limit = quirk_count(sheet), rules.quirk_limit
    if limit is not None and taken > limit:
        yield Problem("over_quirk_limit", "", {"taken": taken, "limit": limit}, taken - limit)


def _cap_problems(sheet: "Sheet") -> Iterator[Problem]:
    """Yield a problem for each attribute or skill above the campaign's cap."""
    rules = sheet.terms.rules
    primary = (line for line in sheet.attributes.values() if line.key in CAPPED_ATTRIBUTES)
    capped = [(a.key, a.name, a.value, rules.attribute_cap) for a in primary]
    capped += [
        (s.key, s.name, s.level.value, rules.skill_cap) for s in sheet.skills.values() if s.level
    ]
    for key, name, level, cap in capped:
        if cap is not None and level > cap:
            yield Problem("over_cap", key, {"name": name, "cap": cap}, level - cap)
