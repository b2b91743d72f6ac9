"""Sheets whose rows depend on one another, which is where work could grow as their square."""

from collections.abc import Callable
from decimal import Decimal

from rules.attributes.defaults import Default
from rules.character import Build
from rules.core.criteria import Bound, Match
from rules.core.text import Text
from rules.entries.bonuses import SkillBonus
from rules.entries.prerequisites import Prerequisite
from rules.gear import Item, ItemRow
from rules.skills import Skill, SkillRow
from rules.traits import Trait, TraitRow
from rules.weapons.attacks import Attack


def spells(count: int) -> Build:
    """Each needs the three before it."""

    def spell(at: int) -> Skill:
        needs = (
            Prerequisite(kind="spell", name=Match(f"Spell {before}"), bound=Bound(Decimal(1)))
            for before in range(max(at - 3, 0), at)
        )
        return Skill(
            name=Text(f"Spell {at}"), kind="spell", attribute="iq", prerequisites=(*needs,)
        )

    return Build(skills={f"s{at}": SkillRow(entry=spell(at), position=at) for at in range(count)})


def ring(count: int) -> Build:
    """Each defaults to the next, and the last to the first."""

    def skill(at: int) -> Skill:
        default = Default(skill=Text(f"Skill {(at + 1) % count}"), modifier=-2)
        return Skill(name=Text(f"Skill {at}"), attribute="dx", defaults=(default,))

    return Build(skills={f"s{at}": SkillRow(entry=skill(at), position=at) for at in range(count)})


def armory(count: int) -> Build:
    """Each weapon has its own skill, talent and ammunition."""
    skills, traits, items = {}, {}, {}
    for at in range(count // 2):
        name, rounds = Text(f"Gun {at}"), Text(f"Calibre {at}")
        bonus = SkillBonus(to="skill", name=Match(name.en), amount=Decimal(1))
        attack = Attack(ranged=True, damage="1d6", defaults=(Default(skill=name),))
        skills[f"s{at}"] = SkillRow(entry=Skill(name=name, attribute="dx"))
        traits[f"t{at}"] = TraitRow(entry=Trait(name=name, bonuses=(bonus,)))
        items[f"w{at}"] = ItemRow(entry=Item(name=name, ammunition=rounds, attacks=(attack,)))
        items[f"a{at}"] = ItemRow(entry=Item(name=rounds, kind="ammunition"))
    return Build(skills=skills, traits=traits, items=items)


BUILDS: dict[str, Callable[[int], Build]] = {
    "spells with three prerequisites": spells,
    "skills that default in a ring": ring,
    "weapons, talents and ammunition": armory,
}
