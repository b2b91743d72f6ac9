"""The attack table: level, damage, reach or range, Parry and Block."""

from collections import defaultdict
from collections.abc import Iterable, Iterator, Mapping
from dataclasses import dataclass, replace
from decimal import Decimal
from functools import cached_property
from math import floor, trunc

from rules.attributes import strength
from rules.attributes.defaults import DEFENSE_BASE, Default, skill_spellings
from rules.character import Ruleset
from rules.core.figures import Figure, Part, Tally
from rules.core.text import NO_TEXT, Text
from rules.dice import Dice
from rules.entries import Entry
from rules.entries.bonuses import Bonuses, WeaponBonus
from rules.gear.ammunition import kinds_fired, kinds_of
from rules.sheet.attack_lines import AttackLine
from rules.sheet.items import ItemLine, rounds_of
from rules.sheet.physique import Physique
from rules.sheet.skill_lines import SkillLine
from rules.sheet.skills import Basis, Skills
from rules.sheet.traits import TraitLine
from rules.sheet.weapon_bonuses import AttackBonuses, Weapon
from rules.skills.spells import HeldSpell
from rules.weapons import reach
from rules.weapons.ammunition import Rounds
from rules.weapons.attacks import Attack
from rules.weapons.damage import Damage, parse_damage
from rules.weapons.qualities import step_up_dice

CROSSBOW = Text("Crossbow", "Ballesta")
MOST_ST_PER_MINIMUM = 3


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
        # An attack that names nothing to roll against is rolled against the spell. Until it is
        # cast, only a ranged one shows that level: as in GCS, an area or a touch has none.
        own = (Default(str(line.level.value)),) if line.level else ()
        attacks = tuple(
            replace(
                each,
                damage=(held and held.damage) or each.damage,
                defaults=each.defaults or (own if held or each.ranged else ()),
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
        self.bonuses = AttackBonuses(weapon, attack, self.bases, fighter.skills, fighter.bonuses)
        self.attack = self.bonuses.apply_to(attack) if self.bonuses.granted else attack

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

    def _range(self, figure: str, listed: Decimal | None) -> Decimal | None:
        if not listed:
            return listed
        st = self._st("throwing_st") if self.attack.range_per_st else 1
        return max(Decimal(self.bonuses.plus(figure, listed * st)), Decimal(0))

    @cached_property
    def _level_modifiers(self) -> list[Part]:
        """The penalty for too little ST, and the weapon bonuses to the level."""
        attack, body = self.attack, self.fighter.physique
        wound_up = any(default.skill.matches(CROSSBOW) for default in attack.defaults)
        muscle = not attack.ranged or (attack.range_per_st and not wound_up)
        st, needed = body.striking_st if muscle else body.lifting_st, attack.minimum_st or 0
        shortfall = max(needed - st.value, 0) if needed else 0
        return [Part("too_weak", -shortfall, Text(str(needed))), *self.bonuses.parts("level")]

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
            flat = sum(part.amount for part in self.bonuses.parts(kind))
            tally.extend(self.bonuses.parts(kind, tally.total + flat))
            tallies.append(tally)
        return _best_figure(tallies)

    def _st(self, use: str) -> int:
        """Return the effective ST for a use, at most three times the weapon's minimum ST."""
        rated = self.item.item.rated_st if self.item else None
        st = rated or getattr(self.fighter.physique, use).value
        st = max(floor(self.bonuses.plus("effective_st", st)), 0)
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
        if damage is None and not self.bonuses.parts("damage"):
            return None, bonus
        damage = damage or Damage(Dice(0))
        if not self.bonuses.granted and not self.attack.damage_per_die:
            return self._fold_adds(damage), bonus
        count = damage.dice.total_count
        bonus.add("per_die", trunc(self.attack.damage_per_die * count))
        bonus.extend(
            p._replace(amount=trunc(p.amount)) for p in self.bonuses.parts("damage", 0, count)
        )
        dice = replace(damage.dice, adds=damage.dice.adds + int(bonus.total))
        percent = sum(
            p.amount for b, p in self.bonuses.granted if b.figure == "damage" and b.percent
        )
        divisor = Decimal(self.bonuses.plus("divisor", damage.armor_divisor))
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


def _best_figure(tallies: list[Tally]) -> Figure[int] | None:
    """Return the highest tally as a figure, rounded down and at least 0."""
    best = max(tallies, key=lambda tally: tally.total, default=None)
    if best:
        best.adjust_to("minimum", max(best.total, 0))
    return best.rounded_down() if best else None
