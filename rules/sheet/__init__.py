"""The one way to read a character: every figure that any page shows is worked out here."""

from collections.abc import Callable, Mapping
from dataclasses import dataclass, field
from decimal import Decimal
from functools import partial

from rules.bonuses import Bonuses
from rules.character import Character
from rules.refusals import Problem
from rules.sheet.attacks import AttackLine, Fighter, best_defense
from rules.sheet.attributes import AttributeLine, Attributes
from rules.sheet.items import ItemLine, item_lines
from rules.sheet.physique import Physique, physique
from rules.sheet.points import Points, points
from rules.sheet.problems import find_problems
from rules.sheet.protection import PlaceLine, place_lines
from rules.sheet.skills import SkillLine, skill_line
from rules.sheet.traits import TraitLine, trait_lines
from rules.skills import SkillRow


@dataclass(frozen=True)
class Sheet:
    character: Character
    attributes: Mapping[str, AttributeLine]
    traits: Mapping[str, TraitLine]
    skills: Mapping[str, SkillLine]
    items: Mapping[str, ItemLine]
    attacks: Mapping[str, AttackLine]
    places: Mapping[str, PlaceLine]
    physique: Physique
    points: Points
    problems: tuple[Problem, ...]
    # The line that a skill would have, though it isn't on the sheet.
    try_skill: Callable[[SkillRow], SkillLine] = field(compare=False, repr=False)

    @property
    def parry(self) -> AttackLine | None:
        return best_defense("parry", self.attacks)

    @property
    def block(self) -> AttackLine | None:
        return best_defense("block", self.attacks)

    @property
    def total_value(self) -> Decimal:
        return sum((line.value.value for line in self.items.values() if not line.depth), Decimal())


def compute(character: Character) -> Sheet:
    bonuses = Bonuses()
    traits = trait_lines(character.build.traits, bonuses)
    items = item_lines(character, bonuses)
    attributes = Attributes(character, bonuses)
    body = physique(attributes, bonuses, items)
    skills = {
        key: skill_line(key, row, attributes, bonuses)
        for key, row in character.build.skills.items()
    }
    totals = points(character, attributes.lines, traits, skills)
    return Sheet(
        character=character,
        attributes=attributes.lines,
        traits=traits,
        skills=skills,
        items=items,
        attacks=Fighter(character, attributes, bonuses, body, skills, items).attack_lines(),
        places=place_lines(character.build.ruleset.places, bonuses),
        physique=body,
        points=totals,
        problems=(
            *attributes.problems,
            *find_problems(attributes.lines, traits, skills, items, totals),
        ),
        try_skill=partial(skill_line, "", attributes=attributes, bonuses=bonuses),
    )
