"""Buying what a row's prerequisites ask for, and what that asks for in turn."""

from collections.abc import Callable, Iterable, Iterator
from dataclasses import replace
from decimal import Decimal
from itertools import islice

from rules.character import Character, Section
from rules.core.adjustments import parse_adjustment
from rules.core.refusals import Refusal
from rules.core.text import fingerprint, fold
from rules.edits import attributes, rows, skills, traits
from rules.entries.prerequisites import Prerequisite
from rules.sheet import Sheet
from rules.sheet.prerequisites import Checker, has_detail
from rules.skills import SkillRow
from rules.traits import TraitRow, initial_cost
from rules.traits.copies import with_synonyms

# The rows that might meet a need, with those of the preferred supplement first.
Catalogue = Callable[[Prerequisite], Iterable[SkillRow | TraitRow]]

# Changes tried, times the rows of the sheet. Past it, the rest stays unmet.
MOST_WORK = 12_000
# Of the entries that would do, how many are tried before it gives up on a need.
MOST_TRIED = 3
MOST_DEPTH = 30
SPELL_KINDS = ("spell", "spell_tag", "spell_college", "colleges")


def meet(sheet: Sheet, keys: Iterable[str], catalogue: Catalogue) -> Character:
    """Buy as many of those rows' prerequisites as can be bought: of alternatives, the cheapest."""
    sheet, buyer = sheet.without_effects, _Buyer(catalogue)
    for key in keys:
        entry = rows.find(sheet.rows, key).row.entry
        buyer.power_source, buyer.seed = getattr(entry, "power_source", ""), key
        for need in _flatten(Checker(sheet).missing(entry.prerequisites, key)):
            sheet = buyer.meet(sheet, need, key, 0) or sheet
    return sheet.character


def _flatten(need: Prerequisite | None) -> Iterator[Prerequisite]:
    """Yield the separate needs inside nested "all" prerequisites."""
    if need and need.kind == "all":
        for part in need.parts:
            yield from _flatten(part)
    elif need:
        yield need


class _Buyer:
    """A bounded search for purchases that meet a need. A method returns None if it finds none."""

    def __init__(self, catalogue: Catalogue) -> None:
        self.catalogue, self.work = catalogue, 0
        # From the row being served: the power source to prefer in spells, and a seed for keys.
        self.power_source = self.seed = ""

    def meet(self, sheet: Sheet, need: Prerequisite, key: str, depth: int) -> Sheet | None:
        """Return the sheet with a need of the row `key` met."""
        if Checker(sheet).unmet(need, key) is None:
            return sheet
        if not need.has or depth > MOST_DEPTH or self.work > MOST_WORK:
            return None
        if need.kind == "any":
            return _cheapest(self.meet(sheet, each, key, depth + 1) for each in need.parts)
        if need.kind == "all":
            return self._meet_all(sheet, need.parts, key, depth)
        if need.bound.compare in ("at_most", "is_not"):
            return None
        after = self._buy_one(sheet, need, key, depth)
        return after and self.meet(after, need, key, depth)

    def _meet_all(
        self, sheet: Sheet, needs: Iterable[Prerequisite], key: str, depth: int
    ) -> Sheet | None:
        for need in needs:
            if (after := self.meet(sheet, need, key, depth + 1)) is None:
                return None
            sheet = after
        return sheet

    def _buy_one(self, sheet: Sheet, need: Prerequisite, key: str, depth: int) -> Sheet | None:
        """Return the sheet with one more thing raised or added towards a need."""
        try:
            if raised := _raise_existing(sheet, need, key):
                return self._after(sheet, raised)
        except Refusal:
            return None
        ways = []
        for row in islice(self._offers(sheet, need), MOST_TRIED):
            section: Section = "skills" if isinstance(row, SkillRow) else "traits"
            new_key = fingerprint(f"{self.seed} {len(sheet.rows)} {row.name.en} {row.name.es}")
            try:
                added = self._after(sheet, rows.add(sheet, section, new_key, row))
            except Refusal:
                continue
            whole = self._meet_all(added, row.entry.prerequisites, new_key, depth)
            # Entries of one name are in the order that they are wanted. Others go by their cost.
            if whole and (
                whole is added or (need.kind != "spell_college" and need.name.exact_name)
            ):
                return whole
            ways.append(whole)
        return _cheapest(ways)

    def _offers(self, sheet: Sheet, need: Prerequisite) -> Iterator[SkillRow | TraitRow]:
        """Return the catalogue's rows that would help, best first.

        They go by supplement, then by power source, then by how little more they need, and by cost.
        """
        checker, held = Checker(sheet), _known_names(sheet, need)
        fitting = (_fit_row(sheet, need, row) for row in self.catalogue(need))
        offers = [row for row in fitting if row and held.isdisjoint(row.name.spellings)]
        self.work += len(offers) // 10
        sources = list(dict.fromkeys(row.source for row in offers))

        def rank(row: SkillRow | TraitRow) -> tuple[int, bool, int, int]:
            is_another_version = getattr(row.entry, "power_source", "") != self.power_source
            missing = checker.missing(row.entry.prerequisites)
            lacking = sum(1 for _ in _flatten(missing))
            cost = initial_cost(row.entry) if isinstance(row, TraitRow) else row.points
            return sources.index(row.source), is_another_version, lacking, cost

        return iter(sorted(offers, key=rank))

    def _after(self, sheet: Sheet, edited: Character) -> Sheet:
        """Compute the edited sheet, and count the work that it took."""
        self.work += len(sheet.rows) + len(sheet.attributes)
        return sheet.after(edited)


def _cheapest(ways: Iterable[Sheet | None]) -> Sheet | None:
    return min(filter(None, ways), key=lambda way: way.points.spent, default=None)


def _known_names(sheet: Sheet, need: Prerequisite) -> set[str]:
    """Return the spellings of the sheet's traits, skills or spells, whichever is needed."""
    spells = need.kind in SPELL_KINDS
    lines = (x for x in sheet.skills.values() if x.row.entry.is_magic == spells)
    of_traits = (name for line in sheet.traits.values() for name in with_synonyms(line.name))
    names = of_traits if need.kind == "trait" else (line.name for line in lines)
    return {spelling for name in names for spelling in name.spellings}


def _raise_existing(sheet: Sheet, need: Prerequisite, key: str) -> Character | None:
    """Raise something that the sheet already has towards a need, or return None."""
    wanted = need.bound.number
    if need.kind == "attribute":
        lines = [sheet.attributes[id] for id in need.attributes if id in sheet.attributes]
        short = wanted - sum(line.value for line in lines)
        cheapest = min(lines, key=lambda line: line.attribute.cost, default=None)
        if cheapest and short > 0:
            return attributes.set_value(sheet, cheapest.key, cheapest.value + short)
    for other, line in sheet.rows.items():
        row = line.row
        if other == key or not is_named(need, row):
            continue
        if isinstance(row, TraitRow) and (raised := _raise_trait(sheet, need, other)):
            return raised
        if isinstance(row, SkillRow):
            figure = sheet.skills[other].level
            if not row.points:
                return skills.step(sheet, other, 1)
            if need.kind == "skill" and figure and figure.value < wanted:
                return skills.set_level(sheet, other, int(wanted))
    return None


def _raise_trait(sheet: Sheet, need: Prerequisite, key: str) -> Character | None:
    """Give the trait that a need names the modifier or the levels that it lacks, or return None."""
    line = sheet.traits[key]
    detailed = _with_detail(need, line.row) if line.active else None
    if detailed and detailed is not line.row:
        return rows.update(sheet, "traits", key, entry=detailed.entry)
    if detailed and line.level is not None and line.level < need.bound.number:
        return traits.set_level(sheet, key, line.row.levels + need.bound.number - line.level)
    return None


def is_named(need: Prerequisite, row: object) -> bool:
    """Return whether a row is the trait, skill or spell that a need names, at whatever level."""
    if isinstance(row, TraitRow):
        return need.kind == "trait" and any(map(need.name.accepts, with_synonyms(row.entry.name)))
    return (
        isinstance(row, SkillRow)
        and _matches_skill(need, row)
        and need.name.accepts(row.entry.name)
    )


def _with_detail(need: Prerequisite, row: TraitRow) -> TraitRow | None:
    """Return a trait as a need asks for it, such as a language that is written, or None.

    It may switch on one modifier that is bought for points, in place of any of the same name.
    """
    if has_detail(need, row):
        return row
    for wanted in row.entry.modifiers:
        price = parse_adjustment(wanted.cost)
        modifiers = tuple(
            replace(each, enabled=each is wanted) if each.name == wanted.name else each
            for each in row.entry.modifiers
        )
        changed = replace(row, entry=replace(row.entry, modifiers=modifiers))
        if price.kind == "add" and price.amount > 0 and has_detail(need, changed):
            return changed
    return None


def _matches_skill(need: Prerequisite, row: SkillRow) -> bool:
    """Return whether a row is the kind of skill or spell that is needed, whatever its name."""
    if row.entry.is_magic:
        return need.kind == "spell"
    return need.kind == "skill" and need.detail.accepts(row.specialization)


def _fit_row(
    sheet: Sheet, need: Prerequisite, row: SkillRow | TraitRow
) -> SkillRow | TraitRow | None:
    """Return the row with the level or specialization needed, or None if it is of no use."""
    if isinstance(row, TraitRow):
        if not is_named(need, row):
            return None
        levels = need.bound.number if need.bound.compare != "any" else row.levels
        return _with_detail(need, replace(row, levels=max(levels, Decimal(1))))
    entry = row.entry
    if need.kind == "skill" and entry.needs_specialization and not row.specialization:
        named = next(filter(need.detail.accepts, entry.specializations), None)
        if named is None:
            return None
        row = replace(row, specialization=named)
    if need.kind == "colleges":
        spells = (x for x in sheet.character.build.skills.values() if x.points)
        known = {fold(college) for x in spells for college in x.entry.colleges}
        return row if {*map(fold, entry.colleges)} - known else None
    if need.kind in ("spell_tag", "spell_college"):
        among = entry.tags if need.kind == "spell_tag" else entry.colleges
        return row if entry.is_magic and need.name.accepts_tags(among) else None
    return row if is_named(need, row) else None
