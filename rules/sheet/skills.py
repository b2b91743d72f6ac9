"""The level of each skill, technique and spell."""

from collections import defaultdict
from collections.abc import Iterator, Mapping
from dataclasses import dataclass, replace
from math import floor
from typing import NamedTuple

from rules.attributes.defaults import DEFENSE_BASE, HIGHEST_DEFAULTING_ATTRIBUTE, Default
from rules.core.figures import Part, Tally
from rules.core.text import NO_TEXT, Text
from rules.entries import RowTree
from rules.entries.bonuses import Bonuses, SkillBonus, SpellBonus
from rules.sheet.attributes import Attributes
from rules.sheet.items import ItemLine
from rules.sheet.prerequisites import lacks_equipment
from rules.sheet.skill_lines import SkillLine
from rules.skills import SkillRow
from rules.skills.cost_curves import CostCurve, TableCurve, TechniqueCurve

MOST_ROUNDS = 10
# How many skills of one name a default looks at. Without a bound the work grows as their cube.
MOST_NAMESAKES = 25
WITHOUT_EQUIPMENT, WITHOUT_TECHNOLOGY = -5, -10
DODGE = Text("Dodge", "Esquiva")


class Basis(NamedTuple):
    """One way to meet a default: an attribute, a number or a skill, with its level."""

    default: Default
    tally: Tally
    line: SkillLine | None = None


@dataclass
class Skills:
    """A character's skill `lines`, which `work_out` fills in, and all that they depend on."""

    attributes: Attributes
    bonuses: Bonuses
    items: Mapping[str, ItemLine]
    encumbrance: int
    tech_level: int
    dodge: int

    def __post_init__(self) -> None:
        self.lines: dict[str, SkillLine] = {}
        self._rows: Mapping[str, SkillRow] = {}
        self._named: dict[str, list[str]] = defaultdict(list)
        self._matching: dict[Default, list[str]] = {}
        self._leans_on: dict[str, str | None] = {}
        self._leaned_on: set[str | None] = set()

    def work_out(self, rows: Mapping[str, SkillRow], earlier: "Skills | None" = None) -> None:
        """Compute a line for each row, reusing those of `earlier` that can't have changed.

        It goes in list order, each seeing those already done, and again until no level moves.
        """
        nest = RowTree(rows)
        self._rows = {key: rows[key] for top in nest.top for key in nest.with_contents(top)}
        for key, row in self._rows.items():
            for spelling in row.entry.name.spellings if not row.entry.is_magic else ():
                self._named[spelling].append(key)
        for key, row in self._rows.items():
            first = next(iter(self._keys(row.valid_choice)), None) if row.valid_choice else None
            if first and row.points and not self._leads_to(first, key):
                self._lean(key, first)

        pending, kept = list(self._rows), self._reusable_lines(earlier) if earlier else {}
        for _ in range(MOST_ROUNDS):
            before = {key: self.lines.get(key) for key in pending}
            for key in pending:
                self.lines[key] = kept.get(key) or self.line(key, self._rows[key])
                if not self._rows[key].valid_choice or self.lines[key].leans_on:
                    self._lean(key, self.lines[key].leans_on)
            pending = [key for key in pending if key not in kept]
            pending = [key for key in pending if self._depends_on_others(self._rows[key])]
            if all(before[key] == self.lines[key] for key in pending):
                break

    def line(self, key: str, row: SkillRow) -> SkillLine:
        if row.entry.kind in ("technique", "ritual"):
            return self._technique(key, row)
        if row.entry.kind == "group" or row.entry.attribute not in self.attributes:
            return SkillLine(key, row, NO_TEXT, None, None, 0, None)
        return self._from_table(key, row)

    def bases(self, default: Default, capped: bool = True) -> Iterator[Basis]:
        """Yield each way to meet a default, trained or not, before its modifier."""
        if not default.tech_level.accepts(self.tech_level):
            return
        if not default.skill:
            if default.attribute.isdecimal():
                yield Basis(default, Tally(Part("base", int(default.attribute[:4]))))
            elif default.attribute in self.attributes.lines:
                tally = Tally(self.attributes.part(default.attribute))
                cap = HIGHEST_DEFAULTING_ATTRIBUTE if capped else tally.total
                tally.adjust_to("default_cap", min(tally.total, cap))
                yield Basis(default, tally)
            elif default.attribute == "dodge":
                yield Basis(default, Tally(Part("attribute", self.dodge, DODGE)))
        for key in self._keys(default):
            if (line := self.lines.get(key)) and line.level:
                yield Basis(default, Tally(Part("attribute", line.level.value, line.name)), line)

    def has_points(self, row: SkillRow) -> bool:
        """Return whether a skill has any points, bought or granted."""
        return bool(row.points) or self._granted_points(row) > 0

    def _granted_points(self, row: SkillRow) -> int:
        return floor(sum(part.amount for part in self._bonuses(row, "_points")))

    def convert_to_defense(self, basis: Basis) -> None:
        """Turn a basis's level into a Parry or a Block, in place, if its default is one."""
        if basis.default.defense:
            basis.tally.adjust_to("as_defense", floor(basis.tally.total) // 2 + DEFENSE_BASE)
            basis.tally.extend(self.bonuses.to_attribute(basis.default.defense))

    def _reusable_lines(self, earlier: "Skills") -> dict[str, SkillLine]:
        """Return the earlier lines that depend on no other skill, nor on anything changed."""
        if (self.bonuses, self.encumbrance) != (earlier.bonuses, earlier.encumbrance):
            return {}
        was = earlier.attributes.lines
        moved = {id for id, line in self.attributes.lines.items() if line.value != was[id].value}
        moved |= {"dodge"} if self.dodge != earlier.dodge else set()
        named = self._named.keys() | earlier._named.keys()
        return {
            key: line
            for key, line in earlier.lines.items()
            if line.row is self._rows.get(key)
            and moved.isdisjoint(line.row.entry.attributes_used)
            and named.isdisjoint(line.row.entry.skills_used)
            and (self.items is earlier.items or not line.row.entry.prerequisites)
        }

    def _from_table(self, key: str, row: SkillRow) -> SkillLine:
        """Return the line of a skill or spell that is bought from the cost table."""
        entry, attribute = row.entry, self.attributes.part(row.entry.attribute)
        has_defaults = entry.kind == "skill" and entry.difficulty != "W"
        best = self._best_default(key, row) if has_defaults else None
        curve = TableCurve(floor(attribute.amount), entry.difficulty)
        gifts = self._granted_points(row)
        worth = curve.default_points(floor(best.tally.total) - curve.origin) if best else 0
        if worth + gifts > 0:
            curve = replace(curve, free_points=worth + gifts)

        tally, bought_level = best.tally if best else None, curve.bought_level(row.points)
        bought = None if bought_level is None else curve.origin + bought_level
        if bought is not None and (tally is None or bought > tally.total):
            start = tally if tally and curve.free_points > gifts else Tally(attribute)
            training = Part("training", bought - start.total, Text(str(row.points)))
            tally = Tally(*start.parts, training)
        line = self._finish_line(key, row, tally, curve, attribute)
        return replace(line, leans_on=best.line.key) if best and best.line else line

    def _technique(self, key: str, row: SkillRow) -> SkillLine:
        """Return the line of a technique or ritual, built on its best default."""
        entry, lines = row.entry, []
        gifts = self._granted_points(row)
        needs_training = entry.kind != "ritual"
        for basis in self._usable_bases(key, entry.defaults, capped=False, trained=needs_training):
            self.convert_to_defense(basis)
            tally = basis.tally
            base = Part("attribute", tally.total, tally.parts[0].detail)
            tally.add("modifier", basis.default.modifier)
            highest = None if entry.limit is None else entry.limit - basis.default.modifier
            curve = TechniqueCurve(floor(tally.total), entry.difficulty != "A", highest)
            tally.add("training", curve.bought_level(row.points + gifts), Text(str(row.points)))
            line = self._finish_line(key, row, tally, curve, base)
            lines.append(replace(line, leans_on=basis.line.key if basis.line else None))
        nothing = SkillLine(key, row, NO_TEXT, None, None, 0, None)
        return max(lines, key=lambda line: line.level.value if line.level else 0, default=nothing)

    def _finish_line(
        self, key: str, row: SkillRow, tally: Tally | None, curve: CostCurve, base: Part
    ) -> SkillLine:
        """Add bonuses and penalties, on top of training or default alike, and return the line.

        `base` is what the relative level is counted from: an attribute, or a technique's base.
        """
        counted_from, zero = base.detail, floor(base.amount)
        entry = row.entry
        bonus, penalty = Tally(*self._bonuses(row, "")), Tally()
        penalty.add("encumbrance", -self.encumbrance * entry.encumbrance_penalty)
        if lacks_equipment(entry.prerequisites, self.items):
            without = WITHOUT_EQUIPMENT if entry.tech_level is None else WITHOUT_TECHNOLOGY
            penalty.add("without_equipment", without)
        if shift := floor(bonus.total + penalty.total):
            curve = replace(curve, origin=curve.origin + shift)
        if tally is None:
            return SkillLine(key, row, counted_from, None, None, 0, curve)
        tally.extend(bonus.parts)
        # A technique's limit holds against bonuses too. A ritual's bonuses go on top of it.
        if entry.kind == "technique" and entry.limit is not None:
            tally.adjust_to("limit", min(tally.total, zero + entry.limit))
        relative = floor(tally.total) - zero
        tally.extend(penalty.parts)
        level = tally.rounded_down()
        return SkillLine(key, row, counted_from, level, relative, floor(bonus.total), curve)

    def _best_default(self, key: str, row: SkillRow) -> Basis | None:
        """Return the default that the player chose, if it is usable, or else the highest."""
        chosen = row.valid_choice if row.points else None
        bases = [*self._usable_bases(key, (chosen,))] if chosen else []
        bases = bases or [*self._usable_bases(key, row.entry.defaults)]
        for basis in bases:
            basis.tally.add("its_bonuses", -basis.line.bonus if basis.line else 0)
            self.convert_to_defense(basis)
            basis.tally.add("default" if basis.line else "untrained", basis.default.modifier)
        return max(bases, key=lambda basis: basis.tally.total, default=None)

    def _usable_bases(
        self, key: str, defaults: tuple[Default, ...], capped: bool = True, trained: bool = True
    ) -> Iterator[Basis]:
        """Yield the bases that make no circle. With `trained`, skip skills without points."""
        for basis in (each for default in defaults for each in self.bases(default, capped)):
            if (line := basis.line) is None:
                yield basis
                continue
            is_known = self.has_points(line.row) or line.row.entry.kind == "technique"
            if (is_known or not trained) and not self._leads_to(line.key, key):
                yield basis

    def _lean(self, key: str, on: str | None) -> None:
        """Record which skill `key` defaults from."""
        self._leans_on[key] = on
        self._leaned_on.add(on)

    def _leads_to(self, start: str | None, key: str) -> bool:
        """Return whether the chain of defaults from `start` comes back to `key`.

        That would let two skills lift each other.
        """
        if key not in self._leaned_on:
            return start == key
        # A skill that this one already leans on can't lean on it, however long its own chain is.
        seen, ahead, behind = set(), start, self._leans_on.get(key)
        while ahead and ahead not in seen and ahead != key and behind != start:
            seen.add(ahead)
            ahead, behind = self._leans_on.get(ahead), self._leans_on.get(behind or "")
        return bool(ahead) and (ahead == key or behind != start)

    def _keys(self, default: Default) -> list[str]:
        """Return the keys of the skills that a default names."""
        if default.skill and default not in self._matching:
            spellings = sorted(default.skill.spellings)
            named = dict.fromkeys(key for each in spellings for key in self._named.get(each, ()))
            rows = ((key, self._rows[key]) for key in named)
            keys = [key for key, row in rows if default.accepts(row.entry.name, row.specialization)]
            self._matching[default] = keys[:MOST_NAMESAKES]
        return self._matching[default] if default.skill else []

    def _depends_on_others(self, row: SkillRow) -> bool:
        return any(map(self._keys, row.entry.defaults))

    def _bonuses(self, row: SkillRow, suffix: str) -> list[Part]:
        """Return the bonuses to a row's level or, with the suffix "_points", to its points."""
        entry = row.entry
        if entry.is_magic:
            return [
                part
                for bonus, part in self.bonuses.candidates(SpellBonus, [entry.name])
                if bonus.to == f"spell{suffix}"
                and bonus.name.accepts(entry.name)
                and bonus.college.accepts_tags(entry.colleges)
                and bonus.power_source.accepts(Text(entry.power_source))
                and bonus.tags.accepts_tags(entry.tags)
            ]
        return [
            part
            for bonus, part in self.bonuses.candidates(SkillBonus, [entry.name])
            if bonus.to == f"skill{suffix}"
            and bonus.name.accepts(entry.name)
            and any(map(bonus.specialization.accepts, row.specializations))
            and bonus.optional_specialization.accepts(Text(entry.optional_specialization))
            and bonus.tags.accepts_tags(entry.tags)
        ]
