"""Which prerequisites a sheet doesn't meet."""

from collections import Counter, defaultdict
from collections.abc import Iterable, Iterator, Mapping
from dataclasses import replace
from functools import cached_property
from typing import TYPE_CHECKING

from rules.core.criteria import Match, NameIndex
from rules.core.figures import Number
from rules.core.refusals import Problem
from rules.core.text import Text, fold
from rules.entries.prerequisites import Prerequisite
from rules.sheet.items import ItemLine
from rules.sheet.skill_lines import SkillLine
from rules.sheet.traits import TraitLine
from rules.skills import Skill
from rules.traits import TraitRow
from rules.traits.copies import with_synonyms

if TYPE_CHECKING:
    from rules.sheet import Sheet


def prerequisite_problems(sheet: "Sheet") -> Iterator[Problem]:
    checker = Checker(sheet)
    for key, line in sheet.rows.items():
        needs = line.row.entry.prerequisites
        counts = needs and not (isinstance(line, TraitLine) and not line.active)
        if counts and (missing := checker.missing(needs, key)):
            arguments = {"name": line.name, "missing": missing}
            yield Problem("unmet_prerequisite", key, arguments, len(missing.parts))


def lacks_equipment(prerequisites: Iterable[Prerequisite], items: Mapping[str, ItemLine]) -> bool:
    """Return whether any "equipped" prerequisite, at any depth, is unmet."""
    return any(
        not _is_equipped(each, items)
        if each.kind == "equipped"
        else lacks_equipment(each.parts, items)
        for each in prerequisites
    )


class Checker:
    """A tester of prerequisites against one sheet.

    A row never meets its own prerequisites, so each method takes the key of the row to leave out.
    """

    def __init__(self, sheet: "Sheet") -> None:
        self.sheet = sheet.without_effects
        self._spells_that: dict[tuple[str, Match], set[str]] = {}

    def missing(self, needs: tuple[Prerequisite, ...], key: str = "") -> Prerequisite | None:
        """Return what is unmet of all an entry's `needs`. Off the sheet, it has no `key`."""
        return self.unmet(Prerequisite(kind="all", parts=needs), key) if needs else None

    def unmet(self, need: Prerequisite, key: str) -> Prerequisite | None:
        """Return the prerequisite cut down to the parts that fail, or None if it is met."""
        if need.kind not in ("all", "any"):
            return None if self._holds(need, key) == need.has else need
        if not need.tech_level.accepts(self.sheet.character.build.ruleset.tech_level):
            return None
        failing = tuple(filter(None, (self.unmet(part, key) for part in need.parts)))
        met = not failing or (need.kind == "any" and len(failing) < len(need.parts))
        return None if met else replace(need, parts=failing)

    def _holds(self, need: Prerequisite, key: str) -> bool:
        """Return whether the sheet has what a single prerequisite describes."""
        match need.kind:
            case "trait":
                traits = self._traits.matching(need.name)
                return any(line.key != key and _matches_trait(need, line) for line in traits)
            case "skill":
                skills = self._skills.matching(need.name)
                return any(line.key != key and _matches_skill(need, line) for line in skills)
            case "equipped":
                return _is_equipped(need, self.sheet.items)
        return need.bound.accepts(self._amount(need, key))

    def _amount(self, need: Prerequisite, key: str) -> Number:
        """Return the number that a prerequisite bounds: a score, a weight or a count."""
        attributes = self.sheet.attributes
        match need.kind:
            case "attribute":
                return sum(attributes[id].value for id in need.attributes if id in attributes)
            case "contained_weight":
                return sum(line.weight.value for line in self._contents.get(key, ()))
            case "contained_quantity":
                return sum(line.count for line in self._contents.get(key, ()))
            case "colleges":
                own = {*map(fold, self._spells[key].colleges)} if key in self._spells else ()
                return len(self._colleges) - sum(self._colleges[each] == 1 for each in own)
        asked = need.kind, need.name
        if asked not in self._spells_that:
            self._spells_that[asked] = self._find_spells(*asked)
        return len(self._spells_that[asked]) - (key in self._spells_that[asked])

    def _find_spells(self, kind: str, test: Match) -> set[str]:
        if kind == "spell":
            return set(self._spell_keys.matching(test))
        lists = self._spells_by_list[kind]
        return {key for names, keys in lists.items() if test.accepts_tags(names) for key in keys}

    @cached_property
    def _spells_by_list(self) -> dict[str, dict[tuple[str, ...], list[str]]]:
        """For each kind of prerequisite, spells' keys by their list of tags or of colleges.

        Hundreds of spells share a few dozen lists of colleges, so each list is tested once.
        """
        by_tags, by_colleges = defaultdict(list), defaultdict(list)
        for key, spell in self._spells.items():
            by_tags[spell.tags].append(key)
            by_colleges[spell.colleges].append(key)
        return {"spell_tag": by_tags, "spell_college": by_colleges}

    @cached_property
    def _traits(self) -> NameIndex[TraitLine]:
        lines = (line for line in self.sheet.traits.values() if line.active)
        return NameIndex((name, x) for x in lines for name in with_synonyms(x.row.entry.name))

    @cached_property
    def _skills(self) -> NameIndex[SkillLine]:
        lines = self.sheet.skills.values()
        return NameIndex((x.row.entry.name, x) for x in lines if not x.row.entry.is_magic)

    @cached_property
    def _spells(self) -> dict[str, Skill]:
        rows = self.sheet.character.build.skills.items()
        return {key: row.entry for key, row in rows if row.points and row.entry.is_magic}

    @cached_property
    def _spell_keys(self) -> NameIndex[str]:
        return NameIndex((spell.name, key) for key, spell in self._spells.items())

    @cached_property
    def _colleges(self) -> Counter[str]:
        return Counter(c for spell in self._spells.values() for c in {*map(fold, spell.colleges)})

    @cached_property
    def _contents(self) -> dict[str, list[ItemLine]]:
        contents = defaultdict(list)
        for line in (line for line in self.sheet.items.values() if line.row.parent):
            contents[line.row.parent].append(line)
        return contents


def _matches_trait(need: Prerequisite, line: TraitLine) -> bool:
    return need.bound.accepts(line.level or 0) and has_detail(need, line.row)


def has_detail(need: Prerequisite, row: TraitRow) -> bool:
    """Return whether a trait has the notes or the modifiers that a prerequisite asks for."""
    modifiers = (each.name.qualified(each.description) for each in row.entry.active_modifiers)
    pieces = [each for each in (row.entry.description, Text(row.notes), *modifiers) if each]
    return need.detail.accepts(Text.joined("; ", pieces))


def _matches_skill(need: Prerequisite, line: SkillLine) -> bool:
    level = line.level.value if line.level else 0
    return (
        any(map(need.detail.accepts, line.row.specializations))
        and need.optional_specialization.accepts(Text(line.row.entry.optional_specialization))
        and need.bound.accepts(level)
    )


def _is_equipped(need: Prerequisite, items: Mapping[str, ItemLine]) -> bool:
    in_use = (line.item for line in items.values() if line.ready)
    return any(need.name.accepts(x.name) and need.detail.accepts_tags(x.tags) for x in in_use)
