"""The attack table: level, damage, reach or range, Parry and Block."""

from collections.abc import Iterable, Iterator, Mapping
from dataclasses import dataclass, replace
from decimal import Decimal
from fractions import Fraction

from rules.bonuses import Bonuses
from rules.character import Character
from rules.defaults import Default
from rules.dice import success_chance
from rules.figures import Figure, Part, Tally
from rules.sheet.attributes import Attributes
from rules.sheet.items import ItemLine, rounds_of
from rules.sheet.physique import Physique
from rules.sheet.skills import SkillLine, attribute_default
from rules.text import Text
from rules.weapons import reach
from rules.weapons.ammunition import Rounds, most_rounds
from rules.weapons.attacks import Attack
from rules.weapons.damage import Damage
from rules.weapons.qualities import stepped_up

DEFENSE_BASE = 3


@dataclass(frozen=True)
class AttackLine:
    key: str
    name: Text
    attack: Attack
    item: ItemLine | None
    level: Figure[int] | None
    damage: Damage | None
    reach: Decimal | None
    range: Decimal | None
    parry: Figure[int] | None
    block: Figure[int] | None
    rounds: Rounds | None

    @property
    def chance(self) -> Fraction | None:
        return success_chance(self.level.value) if self.level else None

    @property
    def ready(self) -> bool:
        return self.item is None or self.item.ready

    @property
    def unarmed(self) -> bool:
        return self.key.startswith("unarmed-")

    @property
    def burst(self) -> int:
        return most_rounds(self.attack)


@dataclass(frozen=True)
class Fighter:
    """All that a character's attacks depend on."""

    character: Character
    attributes: Attributes
    bonuses: Bonuses
    physique: Physique
    skills: Mapping[str, SkillLine]
    items: Mapping[str, ItemLine]

    def attack_lines(self, unarmed: Iterable[Attack]) -> dict[str, AttackLine]:
        return {line.key: line for line in self._lines(unarmed)}

    def _lines(self, unarmed: Iterable[Attack]) -> Iterator[AttackLine]:
        for item in self.items.values():
            for index, attack in enumerate(item.item.attacks):
                yield self._line(f"{item.key}-{index}", item.name, attack, item)
        for key, row in self.character.build.traits.items():
            for index, attack in enumerate(row.entry.attacks if row.enabled else ()):
                yield self._line(f"{key}-{index}", row.name, attack, None)
        for index, attack in enumerate(unarmed):
            yield self._line(f"unarmed-{index}", None, attack, None)

    def _line(
        self, key: str, owner: Text | None, attack: Attack, item: ItemLine | None
    ) -> AttackLine:
        level = self._level(attack)
        return AttackLine(
            key=key,
            name=owner.qualified(attack.usage) if owner else attack.usage,
            attack=attack,
            item=item,
            level=level,
            damage=self._damage(attack, item),
            reach=self._reach(attack, item),
            range=reach.max_range(attack, self.physique.striking_st.value),
            parry=self._defense("parry", attack.parry, level),
            block=self._defense("block", attack.block, level),
            rounds=rounds_of(item, self.items) if item and attack.ranged else None,
        )

    def _level(self, attack: Attack) -> Figure[int] | None:
        candidates = (tally for default in attack.defaults for tally in self._candidates(default))
        tally = max(candidates, key=lambda each: each.total, default=None)
        if tally is None:
            return None
        muscle = not attack.ranged or attack.range_per_st
        st = self.physique.striking_st if muscle else self.physique.lifting_st
        needed = attack.minimum_st or 0
        tally.add("too_weak", min(st.value - needed, 0), Text(str(needed)))
        tally.become("minimum", max(tally.total, 0))
        return tally.rounded_down()

    def _candidates(self, default: Default) -> Iterator[Tally]:
        if not default.skill:
            yield attribute_default(default, self.attributes)
            return
        for line in self.skills.values():
            if line.level and default.accepts(line.row.entry.name, line.row.specialization):
                tally = Tally(Part("attribute", line.level.value, line.name))
                tally.add("modifier", default.modifier)
                yield tally

    def _defense(
        self, kind: str, modifier: int | None, level: Figure[int] | None
    ) -> Figure[int] | None:
        if modifier is None or level is None:
            return None
        half = Part("half_level", level.value // 2, Text(str(level.value)))
        tally = Tally(half, Part("base", DEFENSE_BASE))
        tally.add("modifier", modifier)
        tally.extend(self.bonuses.to_attribute(kind))
        tally.become("minimum", max(tally.total, 0))
        return tally.rounded_down()

    def _damage(self, attack: Attack, item: ItemLine | None) -> Damage | None:
        damage = attack.base_damage(item.item.quality if item else None)
        if damage is None:
            return None
        swung = damage.strength.endswith("sw")
        damage = damage.wielded(self.physique.swing if swung else self.physique.thrust)
        if item and item.two_handed and attack.has("versatile") and not item.broken:
            return replace(damage, dice=stepped_up(damage.dice))
        return damage

    def _reach(self, attack: Attack, item: ItemLine | None) -> Decimal | None:
        length = item.item.length if item else None
        if attack.ranged or (attack.reach and length is None):
            return None
        ruleset = self.character.build.ruleset
        return reach.reach(length, ruleset.leg if attack.limb == "leg" else ruleset.arm)


def best_defense(kind: str, attacks: Mapping[str, AttackLine]) -> AttackLine | None:
    """The attack line to parry or block with, of what is in hand."""
    able = (line for line in attacks.values() if line.ready and getattr(line, kind))
    return max(able, key=lambda line: getattr(line, kind).value, default=None)
