"""The rules that a character breaks, apart from prerequisites and a campaign's limits."""

from collections.abc import Iterator, Mapping
from itertools import combinations, product
from typing import TYPE_CHECKING, Any

from rules.core.refusals import Problem
from rules.core.text import Text, fold
from rules.gear import HANDS
from rules.sheet.attributes import AttributeLine, Attributes
from rules.sheet.items import ItemLine
from rules.sheet.skill_lines import SkillLine
from rules.sheet.traits import TraitLine
from rules.skills import Skill

if TYPE_CHECKING:
    from rules.sheet import Sheet


def find_problems(sheet: "Sheet") -> Iterator[Problem]:
    if (excess := -sheet.points.unspent) > 0:
        yield Problem("overspent", "points", {"excess": excess}, excess)
    yield from _key_problems(sheet)
    yield from _attribute_problems(sheet.attributes)
    yield from _trait_problems(sheet.traits)
    yield from _skill_problems(sheet.skills, sheet.workings.attributes)
    yield from _hand_problems(sheet.items)


def _key_problems(sheet: "Sheet") -> Iterator[Problem]:
    """Yield a problem for each key of two lines, since one would hide the other's cost."""
    lists: tuple[Mapping[str, Any], ...] = (
        sheet.attributes,
        sheet.traits,
        sheet.skills,
        sheet.items,
    )
    for one, other in combinations(lists, 2):
        for key in sorted(one.keys() & other.keys()):
            names = {"name": one[key].name, "other": other[key].name}
            yield Problem("key_taken", key, names, tolerated=False)


def _attribute_problems(attributes: Mapping[str, AttributeLine]) -> Iterator[Problem]:
    for line in attributes.values():
        minimum = line.attribute.minimum
        if minimum is not None and line.value < minimum:
            arguments = {"name": line.name, "minimum": minimum}
            shortfall = minimum - line.value
            yield Problem("attribute_too_low", line.key, arguments, shortfall, tolerated=False)


def _trait_problems(traits: Mapping[str, TraitLine]) -> Iterator[Problem]:
    seen = set()
    for line in traits.values():
        row = line.row
        identity = row.source, row.entry.id, fold(row.detail), line.name, row.parent
        if row.source and identity in seen:
            yield Problem("duplicate_trait", line.key, {"name": line.name}, tolerated=False)
        seen.add(identity)
        level, maximum = row.level, row.entry.max_level
        if level is not None and maximum is not None and level > maximum:
            arguments = {"name": line.name, "maximum": maximum}
            yield Problem("trait_too_high", line.key, arguments, level - maximum, tolerated=False)


def _skill_problems(skills: Mapping[str, SkillLine], attributes: Attributes) -> Iterator[Problem]:
    seen: set[tuple[str, str, object]] = set()
    for line in skills.values():
        skill, specialization = line.row.entry, line.row.specialization
        named = {"name": line.name}
        if skill.kind == "group":
            continue
        if skill.needs_specialization and not specialization:
            yield Problem("needs_specialization", line.key, named, tolerated=False)
        if skill.kind in ("skill", "spell") and skill.attribute not in attributes:
            yield Problem("unknown_attribute", line.key, {**named, "attribute": skill.attribute})
        spellings = set(product(skill.name.spellings, specialization.spellings, [_family(skill)]))
        if spellings & seen:
            yield Problem("duplicate_skill", line.key, named, tolerated=False)
        seen |= spellings


def _family(skill: Skill) -> object:
    """Return what tells two skills of one name apart.

    A spell and a skill may share a name, and so may the techniques of two skills.
    """
    return skill.is_magic, skill.tech_level, skill.kind == "technique" and skill.defaults


def _hand_problems(items: Mapping[str, ItemLine]) -> Iterator[Problem]:
    held = [line for line in items.values() if line.hands]
    if (excess := sum(line.hands for line in held) - HANDS) > 0:
        names = Text.joined(", ", [line.name for line in held])
        yield Problem("hands_full", "items", {"names": names}, excess, tolerated=False)
    if (shields := sum(line.item.kind == "shield" for line in held)) > 1:
        yield Problem("two_shields", "items", size=shields, tolerated=False)
