"""What a purchase would do to a character's levels, without working out the whole sheet.

A big sheet has a hundred purchases, and most of them move one skill or a few.
"""

from collections import defaultdict
from collections.abc import Collection, Iterable, Iterator, Mapping
from dataclasses import replace
from functools import cached_property
from typing import NamedTuple

from rules.character import Build
from rules.core import formulas, limits
from rules.core.criteria import NameIndex
from rules.core.refusals import Refusal
from rules.core.text import Text, fold
from rules.edits.best_buys.purchases import Purchase
from rules.entries import bonuses_of
from rules.entries.bonuses import AttributeBonus, Bonuses, SkillBonus, SpellBonus, TraitBonus
from rules.sheet import Sheet
from rules.sheet.attributes import AttributeLine
from rules.sheet.skill_lines import SkillLine
from rules.sheet.traits import trait_bonuses, trait_lines
from rules.skills import SkillRow
from rules.traits import TraitRow

# The most rows to work out, over all the whole sheets that are tried. No real sheet needs so many.
MOST_WORK = 40_000
# Among more skills than this that default to one another, each is forecast as if it stood alone.
LARGEST_FAMILY = 40


class Forecast(NamedTuple):
    """A purchase's price, and the lines that it may move, as they would be."""

    purchase: Purchase
    cost: int
    skills: Mapping[str, SkillLine]
    attributes: Mapping[str, AttributeLine]
    # The whole sheet, if it had to be worked out.
    sheet: Sheet | None = None


def level_of(line: SkillLine) -> int:
    """Return a skill's level. With none, it is below any other."""
    return line.level.value if line.level else -limits.MEASURE


class Forecaster:
    """A forecaster of purchases for one sheet. `weighed` are the keys of the lines that matter."""

    def __init__(self, sheet: Sheet, weighed: Collection[str]) -> None:
        self.sheet, self.weighed = sheet, weighed
        self._sheets_left = MOST_WORK // (len(sheet.rows) + 1)

    def forecast(self, purchase: Purchase) -> Forecast | None:
        """Return what a purchase would do, or None if it can move nothing that matters."""
        key, wish = purchase.key, purchase.wish
        if wish.section == "skills":
            return self._raise_skill(purchase)
        if wish.trait:
            return self._add_talent(purchase, wish.trait)
        if wish.section == "attributes":
            return self.forecast_in_full(purchase) if key in self._attributes_used else None
        line = self.sheet.traits[key]
        granted = bonuses_of(line.row.entry, line.name, line.level)
        reaches = self._acts_indirectly(granted, line.name) or self._skills_lifted(granted)
        return self.forecast_in_full(purchase) if reaches else None

    def forecast_in_full(self, purchase: Purchase) -> Forecast | None:
        """Work out the whole sheet after a purchase. Return None if it is refused."""
        self._sheets_left -= 1
        if self._sheets_left < 0:
            return None
        try:
            after = self.sheet.after(purchase.buy(self.sheet))
        except Refusal:
            return None
        cost = after.points.spent - self.sheet.points.spent
        return Forecast(purchase, cost, after.skills, after.attributes, after)

    def _raise_skill(self, purchase: Purchase) -> Forecast | None:
        rows = self._with_relatives([purchase.key])
        if not self._skills_read_elsewhere.isdisjoint(rows):
            return self.forecast_in_full(purchase)
        row, points = rows[purchase.key], int(purchase.wish.target or 0)
        raised, skills = replace(row, points=points), self.sheet.workings.skills
        if not 1 < len(rows) <= LARGEST_FAMILY:
            lines = {purchase.key: skills.line(purchase.key, raised)}
            return Forecast(purchase, points - row.points, lines, {})
        skills = replace(skills)
        skills.work_out({**rows, purchase.key: raised})
        return Forecast(purchase, points - row.points, skills.lines, {})

    def _add_talent(self, purchase: Purchase, row: TraitRow) -> Forecast | None:
        own = bonuses_of(row.entry, row.name, row.level)
        rows = self._with_relatives(self._skills_lifted(own))
        if self._acts_indirectly(own, row.name) or not self._skills_read_elsewhere.isdisjoint(rows):
            return self.forecast_in_full(purchase)
        if not rows:
            return None
        workings, lines = self.sheet.workings, trait_lines(Build(traits={purchase.key: row}))
        bonuses = Bonuses().merge(workings.bonuses).merge(trait_bonuses(lines))
        skills = replace(workings.skills, bonuses=bonuses)
        skills.work_out(rows)
        return Forecast(purchase, lines[purchase.key].points.value, skills.lines, {})

    def _skills_lifted(self, granted: Bonuses) -> list[str]:
        """Return the keys of the skills and spells that the bonuses may apply to."""
        lines, named = self.sheet.skills, (x for x, _ in granted.of_kind(SkillBonus))
        spells = (key for key, line in lines.items() if line.row.entry.is_magic)
        return [
            *(
                key
                for bonus in named
                for key in self._by_name.matching(bonus.name)
                if bonus.tags.accepts_tags(lines[key].row.entry.tags)
            ),
            *(spells if granted.of_kind(SpellBonus) else ()),
        ]

    def _acts_indirectly(self, granted: Bonuses, name: Text) -> bool:
        """Return whether a trait may move skills by way of an attribute or another trait."""
        raised = (bonus.attribute for bonus, _ in granted.of_kind(AttributeBonus))
        return (
            not self._attributes_used.isdisjoint(raised)
            or bool(granted.of_kind(TraitBonus))
            or self._is_in_a_formula(name)
        )

    def _with_relatives(self, keys: Iterable[str]) -> dict[str, SkillRow]:
        """Return those skills' rows, with all that default to them or that they default to."""
        rows: dict[str, SkillRow] = {}
        for key in keys:
            if key not in rows:
                rows |= self._families[key]
        return rows

    @cached_property
    def _families(self) -> dict[str, dict[str, SkillRow]]:
        """For each skill, the rows that defaults link it to, in the order of the sheet."""
        lines, named, linked = self.sheet.skills, defaultdict(list), defaultdict(set)
        for key, line in lines.items():
            for spelling in line.row.entry.name.spellings:
                named[spelling].append(key)
        # Each is linked to a name's first skill, which links the others of that name.
        used = {name for line in lines.values() for name in line.row.entry.skills_used}
        for key, line in lines.items():
            entry = line.row.entry
            for name in (entry.skills_used | (entry.name.spellings & used)) & named.keys():
                linked[key].add(named[name][0])
                linked[named[name][0]].add(key)
        families: dict[str, dict[str, SkillRow]] = {}
        for position, (key, line) in enumerate(lines.items()):
            if key not in families:
                family: dict[str, SkillRow] = {}
                families |= dict.fromkeys(_reachable([key], linked), family)
            # Out of their groups, skills must keep the order in which they are worked out.
            in_order = replace(line.row, parent="", position=position) if linked[key] else line.row
            families[key][key] = in_order
        return families

    @cached_property
    def _by_name(self) -> NameIndex[str]:
        return NameIndex((line.row.entry.name, key) for key, line in self.sheet.skills.items())

    @cached_property
    def _skills_read_elsewhere(self) -> set[str]:
        """The keys of the skills whose level a bonus or a formula reads."""
        return {
            key
            for key, line in self.sheet.skills.items()
            if any(each.per_level for each in line.row.entry.bonuses)
            or self._is_in_a_formula(line.row.entry.name)
        }

    def _is_in_a_formula(self, name: Text) -> bool:
        return any(
            each in formula for formula in self._formulas_with_names for each in name.spellings
        )

    @cached_property
    def _formulas_with_names(self) -> list[str]:
        """The formulas that name a skill or a trait."""
        definitions = self.sheet.character.build.ruleset.definitions
        listed = (f for x in definitions for f in (x.base, *(t.at for t in x.thresholds)))
        return [fold(formula) for formula in listed if "entity." in formula]

    @cached_property
    def _attributes_used(self) -> set[str]:
        """The attributes that a skill or a roll that matters rests on, however indirectly."""
        sheet = self.sheet
        used = {id for line in sheet.skills.values() for id in line.row.entry.attributes_used}
        used |= {id for id in sheet.attributes if id in self.weighed}
        rests_on = {
            id: formulas.REFERENCE.findall(line.attribute.base)
            for id, line in sheet.attributes.items()
        }
        rests_on.setdefault("dodge", []).append("basic_speed")
        used = set(_reachable(used, rests_on))
        if sheet.physique.encumbrance or "dodge" in used:
            wounded = (id for id, line in sheet.attributes.items() if line.state)
            used |= {"st", "lifting_st", *wounded}
        return set(_reachable(used, rests_on))


def _reachable(starts: Iterable[str], links: Mapping[str, Iterable[str]]) -> Iterator[str]:
    """Yield the `starts`, and all that can be reached from them, once each."""
    seen, waiting = set(), list(starts)
    while waiting:
        if (key := waiting.pop()) not in seen:
            seen.add(key)
            yield key
            waiting += links.get(key, ())
