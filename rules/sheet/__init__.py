"""The one way to read a character: every figure that any page shows is worked out here."""

from collections.abc import Callable, Mapping
from dataclasses import dataclass, field
from functools import partial

from rules.bonuses import Bonuses
from rules.character import Character
from rules.refusals import Problem
from rules.sheet.attributes import AttributeLine, Attributes
from rules.sheet.physique import Physique, physique
from rules.sheet.points import Points, points
from rules.sheet.problems import find_problems
from rules.sheet.skills import SkillLine, skill_line
from rules.sheet.traits import TraitLine, trait_lines
from rules.skills import SkillRow


@dataclass(frozen=True)
class Sheet:
    character: Character
    attributes: Mapping[str, AttributeLine]
    traits: Mapping[str, TraitLine]
    skills: Mapping[str, SkillLine]
    physique: Physique
    points: Points
    problems: tuple[Problem, ...]
    # The line that a skill would have, though it isn't on the sheet.
    try_skill: Callable[[SkillRow], SkillLine] = field(compare=False, repr=False)


def compute(character: Character) -> Sheet:
    bonuses = Bonuses()
    traits = trait_lines(character.build.traits, bonuses)
    attributes = Attributes(character, bonuses)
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
        physique=physique(attributes, bonuses),
        points=totals,
        problems=(*attributes.problems, *find_problems(attributes.lines, traits, skills, totals)),
        try_skill=partial(skill_line, "", attributes=attributes, bonuses=bonuses),
    )
