"""The one way to read a character: every figure that any page shows is worked out here."""

from collections.abc import Callable, Mapping
from dataclasses import dataclass, field
from decimal import Decimal
from functools import cached_property, partial

from rules.bonuses import Bonuses
from rules.campaigns import ON_ITS_OWN, Terms
from rules.character import Character
from rules.refusals import Problem
from rules.sheet.attacks import AttackLine, Fighter, best_defense
from rules.sheet.attributes import AttributeLine, Attributes
from rules.sheet.campaign_problems import campaign_problems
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
    terms: Terms
    attributes: Mapping[str, AttributeLine]
    traits: Mapping[str, TraitLine]
    skills: Mapping[str, SkillLine]
    items: Mapping[str, ItemLine]
    attacks: Mapping[str, AttackLine]
    places: Mapping[str, PlaceLine]
    physique: Physique
    points: Points
    # What went wrong in working it out, such as a circular formula.
    faults: tuple[Problem, ...]
    # The line that a skill would have, though it isn't on the sheet.
    try_skill: Callable[[SkillRow], SkillLine] = field(compare=False, repr=False)

    @cached_property
    def rows(self) -> Mapping[str, TraitLine | SkillLine | ItemLine]:
        return {**self.traits, **self.skills, **self.items}

    @cached_property
    def all_problems(self) -> tuple[Problem, ...]:
        return (*self.faults, *find_problems(self), *campaign_problems(self))

    @cached_property
    def problems(self) -> tuple[Problem, ...]:
        return tuple(each for each in self.all_problems if not self.waives(each))

    def waives(self, problem: Problem) -> bool:
        """A waiver covers a problem as the GM saw it, and not one that has grown."""
        return problem.size <= self.character.waivers.get(problem.id, 0)

    @property
    def parry(self) -> AttackLine | None:
        return best_defense("parry", self.attacks)

    @property
    def block(self) -> AttackLine | None:
        return best_defense("block", self.attacks)

    @property
    def total_value(self) -> Decimal:
        return sum((line.value.value for line in self.items.values() if not line.depth), Decimal())

    def after(self, edited: Character) -> "Sheet":
        """The sheet of an edited character, under the same terms."""
        return compute(edited, self.terms)


def compute(character: Character, terms: Terms = ON_ITS_OWN) -> Sheet:
    bonuses = Bonuses()
    traits = trait_lines(character.build.traits, bonuses)
    items = item_lines(character, bonuses)
    attributes = Attributes(character, bonuses)
    body = physique(attributes, bonuses, items)
    skills = {
        key: skill_line(key, row, attributes, bonuses)
        for key, row in character.build.skills.items()
    }
    fighter = Fighter(character, attributes, bonuses, body, skills, items)
    return Sheet(
        character=character,
        terms=terms,
        attributes=attributes.lines,
        traits=traits,
        skills=skills,
        items=items,
        attacks=fighter.attack_lines(terms.rules.unarmed_attacks),
        places=place_lines(character.build.ruleset.places, bonuses),
        physique=body,
        points=points(character, terms, attributes.lines, traits, skills),
        faults=tuple(attributes.problems),
        try_skill=partial(skill_line, "", attributes=attributes, bonuses=bonuses),
    )
