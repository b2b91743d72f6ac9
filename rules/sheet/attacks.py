"""The attack table: level, damage, reach or range, Parry and Block."""

from collections import defaultdict
from collections.abc import Iterable, Iterator, Mapping
from dataclasses import dataclass, replace
from decimal import Decimal
from functools import cached_property
from math import floor, trunc
from typing import Any, NamedTuple

from rules.attributes import strength
from rules.attributes.defaults import DEFENSE_BASE, Default, skill_spellings
from rules.character import Ruleset
from rules.core import limits
from rules.core.criteria import ANYTHING
from rules.core.figures import Figure, Number, Part, Tally
from rules.core.text import NO_TEXT, Text
from rules.dice import Dice
from rules.entries import Entry, bonuses_of
from rules.entries.bonuses import Bonuses, WeaponBonus
from rules.gear.ammunition import kinds_fired, kinds_of
from rules.sheet.attack_lines import AttackLine
from rules.sheet.items import ItemLine, rounds_of
from rules.sheet.physique import Physique
from rules.sheet.skill_lines import SkillLine
from rules.sheet.skills import Basis, Skills
from rules.sheet.traits import TraitLine
from rules.skills.spells import HeldSpell
from rules.weapons import reach
from rules.weapons.ammunition import Rounds
from rules.weapons.attacks import Attack, balance_of
from rules.weapons.damage import Damage, parse_damage
from rules.weapons.qualities import step_up_dice

CROSSBOW = Text("Crossbow", "Ballesta")
MOST_ST_PER_MINIMUM = 3
# For each figure that a property's number holds: that property, and the value without it.
_NUMBERED_FIGURES = {
    "minimum_range": ("minimum_range", 0),
    "rate_of_fire": ("burst", 1),
    "reload": ("reload", 1),
}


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


@dataclass(frozen=True)
class Fighter:
    """All that a character's attacks depend on."""

    ruleset: Ruleset
    bonuses: Bonuses
    physique: Physique
    skills: Skills
    traits: Mapping[str, TraitLine]
    items: Mapping[str, ItemLine]
    held: HeldSpell | None = None

    def attack_lines(
        self, unarmed: Iterable[Attack], kept: Mapping[str, AttackLine]
    ) -> dict[str, AttackLine]:
        """Return a line for every attack, reusing those in `kept`."""
        return {
            key: kept.get(key) or _AttackCalculator(self, weapon, attack).line(key)
            for weapon in self._weapons(tuple(unarmed))
            for index, attack in enumerate(weapon.entry.attacks)
            for key in [f"{weapon.key}-{index}"]
        }

    def reusable_lines(
        self, attacks: Mapping[str, AttackLine], skills: Mapping[str, SkillLine]
    ) -> dict[str, AttackLine]:
        """Return the earlier `attacks` that use no skill that has changed.

        `attacks` and `skills` are from a sheet that differs from this one only in its skills.
        """
        now = self.skills.lines
        pairs = ((skills.get(key), now.get(key)) for key in {*skills, *now})
        changed = [
            x for old, new in pairs if old is not new and old != new for x in (old, new) if x
        ]
        by_skill = any(b.chosen_by == "skill" for b, _ in self.bonuses.of_kind(WeaponBonus))
        if by_skill or any(line.row.entry.attacks for line in changed):
            return {}
        names = {name for line in changed for name in line.row.entry.name.spellings}
        return {
            key: line
            for key, line in attacks.items()
            if names.isdisjoint(skill_spellings(line.attack.defaults))
        }

    def rounds(self, weapon: ItemLine) -> Rounds | None:
        """Count a weapon's loaded and spare rounds.

        For speed, it looks only at items that share the rarest word of the ammunition's name.
        """
        if not weapon.item.ammunition:
            kinds = kinds_fired(weapon.item)
            fitting = (line for kind in kinds for line in self._items_by_kind.get(kind, ()))
            return rounds_of(weapon, {line.key: line for line in fitting})
        rarest = (
            min((self._items_by_word.get(word, []) for word in name.split()), key=len, default=[])
            for name in weapon.item.ammunition.spellings
        )
        return rounds_of(weapon, {line.key: line for lines in rarest for line in lines})

    @cached_property
    def _items_by_word(self) -> dict[str, list[ItemLine]]:
        lines = defaultdict(list)
        for line in self.items.values():
            for word in " ".join(line.item.name.spellings).split():
                lines[word].append(line)
        return lines

    @cached_property
    def _items_by_kind(self) -> dict[str, list[ItemLine]]:
        lines = defaultdict(list)
        for line in self.items.values():
            for kind in kinds_of(line.item):
                lines[kind].append(line)
        return lines

    def _weapons(self, unarmed: tuple[Attack, ...]) -> Iterator[Weapon]:
        for item in self.items.values():
            yield Weapon(item.key, item.name, item.item, item.item.level or None, item)
        for trait in (line for line in self.traits.values() if line.row.entry.attacks):
            yield Weapon(
                trait.key, trait.leveled_name, trait.row.entry, trait.level, active=trait.active
            )
        for skill in (line for line in self.skills.lines.values() if line.row.entry.attacks):
            is_spell = skill.row.entry.is_magic
            yield self._spell(skill) if is_spell else Weapon(skill.key, skill.name, skill.row.entry)
        yield Weapon("unarmed", NO_TEXT, Entry(name=NO_TEXT, attacks=unarmed))

    def _spell(self, line: SkillLine) -> Weapon:
        """Return a spell as a weapon, with the damage that it was cast with if it is held."""
        entry = line.row.entry
        held = self.held if self.held and self.held.spell == line.key else None
        # An attack that names nothing to roll against is rolled against the spell.
        own = (Default(str(line.level.value)),) if line.level else ()
        attacks = tuple(
            replace(
                each, damage=(held and held.damage) or each.damage, defaults=each.defaults or own
            )
            for each in entry.attacks
        )
        entry = replace(entry, attacks=attacks)
        return Weapon(line.key, line.name, entry, is_spell=True, uncast=held is None)


class _AttackCalculator:
    """The working out of one attack of one weapon, in one character's hands."""

    def __init__(self, fighter: Fighter, weapon: Weapon, attack: Attack) -> None:
        self.fighter, self.weapon, self.item = fighter, weapon, weapon.item
        self.bases = [basis for each in attack.defaults for basis in fighter.skills.bases(each)]
        self.granted = list(self._bonuses(attack))
        self.attack = self._with_bonuses(attack) if self.granted else attack

    def line(self, key: str) -> AttackLine:
        attack, item, name = self.attack, self.item, self.weapon.name
        damage, bonus = self._damage()
        return AttackLine(
            key=key,
            name=name.qualified(attack.usage) if name else attack.usage,
            attack=attack,
            item=item,
            active=self.weapon.active,
            level=self._level(),
            damage=damage,
            damage_bonus=bonus.rounded_down(),
            fragments=self._fold_adds(parse_damage(attack.fragments)) if attack.fragments else None,
            reach=self._reach(),
            range=self._range("range", attack.max_range),
            half_range=self._range("half_range", attack.half_range),
            parry=self._defense("parry", attack.parry),
            block=self._defense("block", attack.block),
            rounds=self.fighter.rounds(item) if item and attack.ranged else None,
            spell=self.weapon.key if self.weapon.is_spell else "",
            uncast=self.weapon.uncast,
        )

    def _bonuses(self, attack: Attack) -> Iterator[tuple[WeaponBonus, Part]]:
        """Yield the weapon bonuses that apply to this attack, each with its amount."""
        weapon = self.weapon
        # A weapon's own bonuses count even while it is put away.
        own = bonuses_of(weapon.entry, weapon.name, weapon.level).of_kind(WeaponBonus)
        in_use = weapon.item.ready if weapon.item else weapon.active
        by_name = [(b, p) for b, p in own if b.chosen_by == "name" and b.figure != "level"]
        yield from (
            each
            for each in own
            if each[0].chosen_by == "own" and each[0].usage.accepts(attack.usage)
        )
        skills = self._skills() if self.fighter.bonuses.of_kind(WeaponBonus) else []
        names = [weapon.name, *(skill.name for skill in skills)]
        granted = self.fighter.bonuses.candidates(WeaponBonus, names)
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

    def _skills(self) -> list["_SkillUsed"]:
        """Return the attack's best skill and, for a technique, its base skill.

        A skill that only lends its Parry or its Block is not used.
        """
        rolled = (basis for basis in self.bases if basis.line and not basis.default.defense)
        best = max(rolled, key=lambda b: b.tally.total + b.default.modifier, default=None)
        if best is None or best.line is None:
            return []
        skills = self.fighter.skills
        used = [_SkillUsed.of(best.line, skills)]
        if best.default.specialization is None and best.default.among == ANYTHING:
            used = [used[0]._replace(specialization=NO_TEXT)]
        if best.line.row.entry.kind == "technique" and best.line.leans_on:
            used.append(_SkillUsed.of(skills.lines[best.line.leans_on], skills))
        return used

    def _parts(self, figure: str, of: Number = 0, dice: int = 1) -> list[Part]:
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

    def _plus(self, figure: str, number: Number) -> Number:
        """Return `number` plus the bonuses to that figure."""
        return number + sum(part.amount for part in self._parts(figure, number))

    def _with_bonuses(self, attack: Attack) -> Attack:
        """Return the attack with the bonuses that change its own figures, such as Accuracy."""
        changes: dict[str, Any] = {}
        for name in ("minimum_st", "accuracy"):
            if self._parts(name):
                changes[name] = max(trunc(self._plus(name, getattr(attack, name) or 0)), 0)
        for bonus, _ in self.granted:
            on, figure = bonus.amount > 0, bonus.figure
            if figure in ("can_parry", "can_block"):
                changes[figure[4:]] = (getattr(attack, figure[4:]) or 0) if on else None
            elif figure in ("fencing", "unbalanced"):
                marks, mark = replace(attack, **changes).parry_mark, figure[0].upper()
                changes["balance"] = balance_of(marks + mark if on else marks.replace(mark, ""))
            elif figure == "close_combat":
                beyond = attack.reach.removeprefix("C").strip(",")
                changes["reach"] = f"C,{beyond}".strip(",") if on else beyond
        return self._with_properties(self._with_reach(replace(attack, **changes)))

    def _with_reach(self, attack: Attack) -> Attack:
        if attack.ranged or not (self._parts("shortest_reach") or self._parts("longest_reach")):
            return attack
        hexes = reach.HexReach.read(attack.reach)
        shortest = trunc(self._plus("shortest_reach", hexes.shortest))
        longest = trunc(self._plus("longest_reach", hexes.longest))
        return replace(attack, reach=str(hexes._replace(shortest=shortest, longest=longest)))

    def _with_properties(self, attack: Attack) -> Attack:
        for figure, (id, usual) in _NUMBERED_FIGURES.items():
            if attack.ranged and self._parts(figure):
                number = trunc(self._plus(figure, attack.number(id) or usual))
                attack = attack.with_number(id, Decimal(number if number > usual else 0))
        return attack

    def _range(self, figure: str, listed: Decimal | None) -> Decimal | None:
        if not listed:
            return listed
        st = self._st("throwing_st") if self.attack.range_per_st else 1
        return max(Decimal(self._plus(figure, listed * st)), Decimal(0))

    @cached_property
    def _level_modifiers(self) -> list[Part]:
        """The penalty for too little ST, and the weapon bonuses to the level."""
        attack, body = self.attack, self.fighter.physique
        wound_up = any(default.skill.matches(CROSSBOW) for default in attack.defaults)
        muscle = not attack.ranged or (attack.range_per_st and not wound_up)
        st, needed = body.striking_st if muscle else body.lifting_st, attack.minimum_st or 0
        shortfall = max(needed - st.value, 0) if needed else 0
        return [Part("too_weak", -shortfall, Text(str(needed))), *self._parts("level")]

    def _fencing_penalty(self) -> int:
        """Return the encumbrance penalty, which only a fencing weapon takes."""
        fencing = self.attack.fencing and self.attack.parry is not None
        return -self.fighter.skills.encumbrance if fencing else 0

    def _level(self) -> Figure[int] | None:
        tallies = []
        for basis in self.bases:
            tally = Tally(*basis.tally.parts)
            self.fighter.skills.convert_to_defense(Basis(basis.default, tally))
            untrained = not basis.line and basis.default.modifier <= -4
            tally.add("untrained" if untrained else "modifier", basis.default.modifier)
            tally.extend(self._level_modifiers)
            tally.add("encumbrance", self._fencing_penalty())
            tallies.append(tally)
        return _best_figure(tallies)

    def _defense(self, kind: str, modifier: int | None) -> Figure[int] | None:
        """Return the best Parry or Block, or None if the attack gives none."""
        tallies = []
        for basis in self.bases if modifier is not None else ():
            default = basis.default
            before = 0 if default.defense else default.modifier
            level = floor(basis.tally.total + before + sum(p.amount for p in self._level_modifiers))
            tally = Tally(
                Part("half_level", level // 2, Text(str(level))), Part("base", DEFENSE_BASE)
            )
            tally.add("modifier", (modifier or 0) + default.modifier - before)
            tally.extend(self.fighter.bonuses.to_attribute(kind))
            tally.add("encumbrance", self._fencing_penalty())
            flat = sum(part.amount for part in self._parts(kind))
            tally.extend(self._parts(kind, tally.total + flat))
            tallies.append(tally)
        return _best_figure(tallies)

    def _st(self, use: str) -> int:
        """Return the effective ST for a use, at most three times the weapon's minimum ST."""
        rated = self.item.item.rated_st if self.item else None
        st = rated or getattr(self.fighter.physique, use).value
        st = max(floor(self._plus("effective_st", st)), 0)
        needed = self.attack.minimum_st
        return min(st, MOST_ST_PER_MINIMUM * needed) if needed else st

    def _dice(self) -> Damage | None:
        """Return the damage from the weapon, its levels and ST, before bonuses to damage."""
        attack, item = self.attack, self.item
        levels = None if self.weapon.level is None else int(self.weapon.level)
        damage = attack.base_damage(item.item.quality if item else None)
        if attack.damage_per_level:
            each = parse_damage(attack.damage_per_level)
            dice = each.dice.times(levels or 0)
            damage = replace(damage or each, dice=dice.plus(damage.dice) if damage else dice)
            damage = replace(damage, gurps=damage.gurps or each.gurps)
        if damage and damage.strength:
            progression = strength.swing if damage.strength.endswith("sw") else strength.thrust
            st = self._st("lifting_st" if damage.strength.startswith("lift") else "striking_st")
            basic = progression(floor(st * attack.st_multiplier), self.fighter.ruleset.progression)
            damage = damage.with_basic_damage(
                basic.times(levels) if attack.strength_per_level and levels is not None else basic
            )
        if damage and item and item.two_handed and attack.has("versatile") and not item.broken:
            return replace(damage, dice=step_up_dice(damage.dice))
        return damage

    def _damage(self) -> tuple[Damage | None, Tally]:
        """Return the final damage, and the bonuses that were added to its dice."""
        damage, bonus = self._dice(), Tally()
        if damage is None and not self._parts("damage"):
            return None, bonus
        damage = damage or Damage(Dice(0))
        if not self.granted and not self.attack.damage_per_die:
            return self._fold_adds(damage), bonus
        count = damage.dice.total_count
        bonus.add("per_die", trunc(self.attack.damage_per_die * count))
        bonus.extend(p._replace(amount=trunc(p.amount)) for p in self._parts("damage", 0, count))
        dice = replace(damage.dice, adds=damage.dice.adds + int(bonus.total))
        percent = sum(p.amount for b, p in self.granted if b.figure == "damage" and b.percent)
        divisor = Decimal(self._plus("divisor", damage.armor_divisor))
        damage = replace(
            damage,
            dice=dice.scaled(percent) if percent else dice,
            armor_divisor=divisor if divisor > 0 else damage.armor_divisor,
        )
        return self._fold_adds(damage), bonus

    def _fold_adds(self, damage: Damage) -> Damage:
        """Turn the adds of d6 damage into dice, if the ruleset says to."""
        if self.fighter.ruleset.adds_into_dice and damage.dice.sides == 6:
            return replace(damage, dice=damage.dice.with_adds_as_dice(), gurps=True)
        return damage

    def _reach(self) -> Decimal | None:
        attack, ruleset = self.attack, self.fighter.ruleset
        length = self.item.item.length if self.item else None
        # An imported attack states its reach, or has none.
        if attack.ranged or ((attack.reach or attack.id) and length is None):
            return None
        return reach.reach(length, ruleset.leg if attack.limb == "leg" else ruleset.arm)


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


def _best_figure(tallies: list[Tally]) -> Figure[int] | None:
    """Return the highest tally as a figure, rounded down and at least 0."""
    best = max(tallies, key=lambda tally: tally.total, default=None)
    if best:
        best.adjust_to("minimum", max(best.total, 0))
    return best.rounded_down() if best else None
