"""The one way to read a character: every figure that any page shows is worked out here."""

from collections.abc import Callable, Mapping
from dataclasses import dataclass, field
from decimal import Decimal
from functools import cached_property, partial
from typing import cast

from rules.bonuses import Bonuses, SituationBonus
from rules.campaigns import ON_ITS_OWN, Terms
from rules.character import Character
from rules.figures import Figure, Number
from rules.refusals import Problem
from rules.sheet.attack_lines import AttackLine, best_defense
from rules.sheet.attacks import Fighter
from rules.sheet.attributes import AttributeLine, Attributes
from rules.sheet.campaign_problems import campaign_problems
from rules.sheet.items import ItemLine, item_bonuses, item_lines
from rules.sheet.physique import Physique, physique
from rules.sheet.points import Points, points
from rules.sheet.prerequisites import prerequisite_problems
from rules.sheet.problems import find_problems
from rules.sheet.protection import PlaceLine, place_lines
from rules.sheet.questions import PREFIX, questions
from rules.sheet.skill_lines import SkillLine
from rules.sheet.skills import Skills
from rules.sheet.traits import TraitLine, trait_bonuses, trait_lines
from rules.skills import SkillRow

MOST_ROUNDS = 5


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
    size: Figure[int]
    situations: list[tuple[SituationBonus, Number]]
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
        return (
            *self.faults,
            *find_problems(self),
            *prerequisite_problems(self),
            *campaign_problems(self),
        )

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
    ruleset = character.build.ruleset
    traits, items = trait_lines(character.build), item_lines(character)
    bonuses, attributes, body, skills = _settle(character, traits, items)
    fighter = Fighter(ruleset, bonuses, body, skills, traits, items)
    return Sheet(
        character=character,
        terms=terms,
        attributes=attributes.lines,
        traits=traits,
        skills=skills.lines,
        items=items,
        attacks=fighter.attack_lines(terms.rules.unarmed_attacks),
        places=place_lines(ruleset.places, bonuses),
        physique=body,
        size=attributes.size,
        situations=bonuses.situations(),
        points=points(character, terms, attributes.lines, traits, skills.lines),
        faults=tuple(attributes.problems),
        try_skill=partial(skills.line, ""),
    )


def _settle(
    character: Character, traits: Mapping[str, TraitLine], items: Mapping[str, ItemLine]
) -> tuple[Bonuses, Attributes, Physique, Skills]:
    """Formulas can read skills, and skills can grant bonuses: go round until nothing moves."""
    ruleset, rows = character.build.ruleset, character.build.skills
    granting = {key: row for key, row in rows.items() if row.entry.bonuses}
    feeds_back = any(PREFIX in each.base for each in ruleset.definitions) or any(
        bonus.per_level for row in granting.values() for bonus in row.entry.bonuses
    )
    lasting = trait_bonuses(traits).including(item_bonuses(items))
    lines: Mapping[str, SkillLine] = {}
    body: Physique | None = None
    for _ in range(MOST_ROUNDS):
        bonuses = Bonuses().including(lasting)
        for key, row in granting.items():
            level = lines[key].level if lines else None
            bonuses.grant(row.entry.bonuses, row.name, level.value if level else 0)
        attributes = Attributes(character, bonuses, questions(traits, lines, body))
        before: object = (body, lines)
        body = physique(attributes, bonuses, items, ruleset.progression)
        skills = Skills(attributes, bonuses, items, body.skill_encumbrance, ruleset.tech_level)
        skills.work_out(rows)
        lines = skills.lines
        if not feeds_back or (body, lines) == before:
            return bonuses, attributes, body, skills
    attributes.problems.append(Problem("never_settles"))
    return bonuses, attributes, cast(Physique, body), skills
