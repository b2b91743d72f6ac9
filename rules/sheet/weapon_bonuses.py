"""Which weapon bonuses apply to an attack, and what they add to its figures."""

from collections.abc import Iterator, Sequence
from dataclasses import replace
from decimal import Decimal
from math import trunc
from typing import Any, NamedTuple

from rules.core import limits
from rules.core.criteria import ANYTHING
from rules.core.figures import Number, Part
from rules.core.text import NO_TEXT, Text
from rules.entries import Entry, bonuses_of
from rules.entries.bonuses import Bonuses, WeaponBonus
from rules.sheet.items import ItemLine
from rules.sheet.skill_lines import SkillLine
from rules.sheet.skills import Basis, Skills
from rules.weapons import reach
from rules.weapons.attacks import Attack, balance_of

# For each figure that a property's number holds: that property, and the value without it.
_NUMBERED_FIGURES = {
    "minimum_range": ("minimum_range", 0),
    "rate_of_fire": ("burst", 1),
    "reload": ("reload", 1),
}
_PARRY_MARKS = {"fencing": "F", "unbalanced": "U"}


class Weapon(NamedTuple):
    """What an attack belongs to: an item, a trait, a skill, a spell or the bare body."""

    key: str
    name: Text
    entry: Entry
    level: Decimal | None = None
    item: ItemLine | None = None
    active: bool = True
    is_spell: bool = False
    uncast: bool = False


class AttackBonuses:
    """The bonuses `granted` to one attack. `bases` are all that it may be rolled against."""

    def __init__(
        self,
        weapon: Weapon,
        attack: Attack,
        bases: Sequence[Basis],
        skills: Skills,
        bonuses: Bonuses,
    ) -> None:
        self._weapon, self._bases = weapon, bases
        self._skills, self._all_bonuses = skills, bonuses
        self.granted = list(self._find(attack))

    def _find(self, attack: Attack) -> Iterator[tuple[WeaponBonus, Part]]:
        """Yield the weapon bonuses that apply to this attack, each with its amount."""
        weapon = self._weapon
        # A weapon's own bonuses count even while it is put away.
        own = bonuses_of(weapon.entry, weapon.name, weapon.level).of_kind(WeaponBonus)
        in_use = weapon.item.ready if weapon.item else weapon.active
        by_name = [(b, p) for b, p in own if b.chosen_by == "name" and b.figure != "level"]
        yield from (
            each
            for each in own
            if each[0].chosen_by == "own" and each[0].usage.accepts(attack.usage)
        )
        skills = self._skills_used() if self._all_bonuses.of_kind(WeaponBonus) else []
        names = [weapon.name, *(skill.name for skill in skills)]
        granted = self._all_bonuses.candidates(WeaponBonus, names)
        for bonus, part in granted if in_use else (*granted, *by_name):
            if not bonus.usage.accepts(attack.usage) or not bonus.tags.accepts_tags(
                weapon.entry.tags
            ):
                continue
            named = bonus.chosen_by == "name" and bonus.name.accepts(weapon.name)
            if named or (
                bonus.chosen_by == "skill" and any(skill.earns(bonus) for skill in skills)
            ):
                yield bonus, part

    def _skills_used(self) -> list["_SkillUsed"]:
        """Return the attack's best skill and, for a technique, its base skill.

        A skill that only lends its Parry or its Block is not used.
        """
        rolled = (basis for basis in self._bases if basis.line and not basis.default.defense)
        best = max(rolled, key=lambda b: b.tally.total + b.default.modifier, default=None)
        if best is None or best.line is None:
            return []
        skills = self._skills
        used = [_SkillUsed.of(best.line, skills)]
        if best.default.specialization is None and best.default.among == ANYTHING:
            used = [used[0]._replace(specialization=NO_TEXT)]
        if best.line.row.entry.kind == "technique" and best.line.leans_on:
            used.append(_SkillUsed.of(skills.lines[best.line.leans_on], skills))
        return used

    def parts(self, figure: str, of: Number = 0, dice: int = 1) -> list[Part]:
        """Return the bonuses to one figure. `of` is what a percentage is taken of."""
        if not self.granted:
            return []
        return [
            part._replace(
                amount=part.amount
                * (dice if b.per_die else 1)
                * (Decimal(of) / 100 if b.percent else 1)
            )
            for b, part in self.granted
            if b.figure == figure
        ]

    def plus(self, figure: str, number: Number) -> Number:
        """Return `number` plus the bonuses to that figure."""
        return number + sum(part.amount for part in self.parts(figure, number))

    def apply_to(self, attack: Attack) -> Attack:
        """Return the attack with the bonuses that change its own figures, such as Accuracy."""
        changes: dict[str, Any] = {}
        for name in ("minimum_st", "accuracy"):
            if self.parts(name):
                changes[name] = max(trunc(self.plus(name, getattr(attack, name) or 0)), 0)
        for bonus, _ in self.granted:
            on, figure = bonus.amount > 0, bonus.figure
            if figure in ("can_parry", "can_block"):
                defense = figure.removeprefix("can_")
                changes[defense] = (getattr(attack, defense) or 0) if on else None
            elif figure in _PARRY_MARKS:
                marks, mark = replace(attack, **changes).parry_mark, _PARRY_MARKS[figure]
                changes["balance"] = balance_of(marks + mark if on else marks.replace(mark, ""))
            elif figure == "close_combat":
                beyond = attack.reach.removeprefix("C").strip(",")
                changes["reach"] = f"C,{beyond}".strip(",") if on else beyond
        return self._with_properties(self._with_reach(replace(attack, **changes)))

    def _with_reach(self, attack: Attack) -> Attack:
        if attack.ranged or not (self.parts("shortest_reach") or self.parts("longest_reach")):
            return attack
        hexes = reach.HexReach.read(attack.reach)
        shortest = trunc(self.plus("shortest_reach", hexes.shortest))
        longest = trunc(self.plus("longest_reach", hexes.longest))
        return replace(attack, reach=str(hexes._replace(shortest=shortest, longest=longest)))

    def _with_properties(self, attack: Attack) -> Attack:
        for figure, (id, usual) in _NUMBERED_FIGURES.items():
            if attack.ranged and self.parts(figure):
                number = trunc(self.plus(figure, attack.number(id) or usual))
                attack = attack.with_number(id, Decimal(number if number > usual else 0))
        return attack


class _SkillUsed(NamedTuple):
    """The skill behind an attack, as the attack names it."""

    name: Text
    specialization: Text
    relative_level: int

    @classmethod
    def of(cls, line: SkillLine, skills: Skills) -> "_SkillUsed":
        """Describe a skill. Without points, it is below any level that a bonus may ask for."""
        level = (line.relative_level or 0) if skills.has_points(line.row) else -limits.MEASURE
        return cls(line.row.entry.name, line.row.specialization, level)

    def earns(self, bonus: WeaponBonus) -> bool:
        return (
            bonus.name.accepts(self.name)
            and bonus.specialization.accepts(self.specialization)
            and bonus.relative_level.accepts(self.relative_level)
        )
