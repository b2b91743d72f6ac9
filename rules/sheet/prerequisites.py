"""Which prerequisites a sheet doesn't meet."""

from collections.abc import Iterable, Iterator, Mapping
from dataclasses import replace
from typing import TYPE_CHECKING

from rules.figures import Number
from rules.prerequisites import Prerequisite
from rules.refusals import Problem
from rules.sheet.items import ItemLine
from rules.sheet.traits import TraitLine
from rules.text import Text, fold

if TYPE_CHECKING:
    from rules.sheet import Sheet


def prerequisite_problems(sheet: "Sheet") -> Iterator[Problem]:
    for key, line in sheet.rows.items():
        if line.row.entry.prerequisites and not (isinstance(line, TraitLine) and not line.active):
            whole = Prerequisite(kind="all", parts=line.row.entry.prerequisites)
            if missing := _unmet(whole, sheet, key):
                arguments = {"name": line.name, "missing": missing}
                yield Problem("unmet_prerequisite", key, arguments, len(missing.parts))


def lacks_equipment(prerequisites: Iterable[Prerequisite], items: Mapping[str, ItemLine]) -> bool:
    return any(
        not _equipped(each, items)
        if each.kind == "equipped"
        else lacks_equipment(each.parts, items)
        for each in prerequisites
    )


def _unmet(need: Prerequisite, sheet: "Sheet", key: str) -> Prerequisite | None:
    """The prerequisite, cut down to the parts that fail."""
    if need.kind not in ("all", "any"):
        return None if _holds(need, sheet, key) == need.has else need
    if not need.tech_level.accepts(sheet.character.build.ruleset.tech_level):
        return None
    failing = tuple(filter(None, (_unmet(part, sheet, key) for part in need.parts)))
    met = not failing or (need.kind == "any" and len(failing) < len(need.parts))
    return None if met else replace(need, parts=failing)


def _holds(need: Prerequisite, sheet: "Sheet", key: str) -> bool:
    match need.kind:
        case "trait":
            traits = (line for line in sheet.traits.values() if line.active and line.key != key)
            return any(_is_that_trait(need, line) for line in traits)
        case "skill":
            return any(
                need.name.accepts(line.row.entry.name)
                and need.detail.accepts(line.row.specialization)
                and need.bound.accepts(line.level.value if line.level else 0)
                for line in sheet.skills.values()
                if line.key != key and not line.row.entry.is_magic
            )
        case "equipped":
            return _equipped(need, sheet.items)
    return need.bound.accepts(_amount(need, sheet, key))


def _amount(need: Prerequisite, sheet: "Sheet", key: str) -> Number:
    if need.kind == "attribute":
        return sum(sheet.attributes[id].value for id in need.attributes if id in sheet.attributes)
    if need.kind.startswith("contained"):
        inside = [line for line in sheet.items.values() if line.row.parent == key]
        return sum(x.weight.value if need.kind == "contained_weight" else x.count for x in inside)
    rows = (line.row for line in sheet.skills.values() if line.key != key and line.row.points)
    spells = [row.entry for row in rows if row.entry.is_magic]
    if need.kind == "colleges":
        return len({fold(college) for spell in spells for college in spell.colleges})
    if need.kind == "spell":
        return sum(need.name.accepts(spell.name) for spell in spells)
    listed = (spell.tags if need.kind == "spell_tag" else spell.colleges for spell in spells)
    return sum(map(need.name.accepts_among, listed))


def _is_that_trait(need: Prerequisite, line: TraitLine) -> bool:
    entry = line.row.entry
    if not need.name.accepts(entry.name) or not need.bound.accepts(line.level or 0):
        return False
    modifiers = (each.name.qualified(each.description) for each in entry.modifiers if each.enabled)
    pieces = [each for each in (entry.description, Text(line.row.notes), *modifiers) if each]
    return need.detail.accepts(Text.joined("; ", pieces))


def _equipped(need: Prerequisite, items: Mapping[str, ItemLine]) -> bool:
    return any(
        line.ready
        and need.name.accepts(line.item.name)
        and need.detail.accepts_among(line.item.tags)
        for line in items.values()
    )
