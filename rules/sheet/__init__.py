"""The computed sheet: every figure that any page shows is worked out here."""

from collections.abc import Mapping
from dataclasses import dataclass, field, replace
from decimal import Decimal
from functools import cached_property

from rules.character import Character
from rules.character.terms import NO_CAMPAIGN, Terms
from rules.core import limits
from rules.core.figures import Figure, Number
from rules.core.refusals import Problem
from rules.entries.bonuses import SituationBonus
from rules.sheet.attack_lines import AttackLine, best_defense
from rules.sheet.attacks import Fighter
from rules.sheet.attributes import AttributeLine
from rules.sheet.campaign_problems import campaign_problems
from rules.sheet.creatures import unarmed_attacks
from rules.sheet.effects import effect_bonuses
from rules.sheet.items import ItemLine
from rules.sheet.physique import Physique
from rules.sheet.points import Points, points
from rules.sheet.prerequisites import prerequisite_problems
from rules.sheet.problems import find_problems
from rules.sheet.protection import PlaceLine, place_lines
from rules.sheet.skill_lines import SkillLine
from rules.sheet.traits import TraitLine
from rules.sheet.workings import NO_INFLUENCE, Influence, Workings, work_out
from rules.skills import SkillRow


@dataclass(frozen=True)
class Sheet:
    """A character with all its figures worked out, under one campaign's terms or none."""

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
    workings: Workings = field(compare=False, repr=False)
    # Under effects with bonuses, the same sheet without them. That one `ignores_effects`.
    plain: "Sheet | None" = field(default=None, repr=False)
    ignores_effects: bool = False

    @property
    def without_effects(self) -> "Sheet":
        """The sheet that costs, limits, reviews and exports go by."""
        return self.plain or self

    def try_skill(self, row: SkillRow) -> SkillLine:
        """Return the line that a skill would have, without adding it to the sheet."""
        return self.workings.skills.line("", row)

    @cached_property
    def rows(self) -> Mapping[str, TraitLine | SkillLine | ItemLine]:
        """The trait, skill and item lines together, by key."""
        return {**self.traits, **self.skills, **self.items}

    @cached_property
    def all_problems(self) -> tuple[Problem, ...]:
        """Every rule that the character breaks, even where a GM has waived it."""
        if self.plain:
            return self.plain.all_problems
        finders = find_problems, prerequisite_problems, campaign_problems
        return self.faults + tuple(problem for find in finders for problem in find(self))

    @cached_property
    def problems(self) -> tuple[Problem, ...]:
        """The problems that no GM has waived."""
        return tuple(each for each in self.all_problems if not self.waives(each))

    def waives(self, problem: Problem) -> bool:
        """Return whether a GM has waived a problem, and it has not grown since."""
        return min(problem.size, limits.MEASURE) <= self.character.waivers.get(problem.id, 0)

    @property
    def parry(self) -> AttackLine | None:
        return best_defense("parry", self.attacks)

    @property
    def block(self) -> AttackLine | None:
        return best_defense("block", self.attacks)

    @property
    def total_value(self) -> Decimal:
        return sum((line.value.value for line in self.items.values() if not line.depth), Decimal())

    @property
    def spendable_money(self) -> Decimal:
        """Its money, less what came from elsewhere and awaits a GM's approval."""
        held = self.character.ledger.held_money if self.terms.keeps_accounts else 0
        return self.character.play.money - held

    def after(self, edited: Character) -> "Sheet":
        """Compute the sheet of an edited character, under the same terms."""
        sheet = compute(edited, self.terms, self)
        return sheet.without_effects if self.ignores_effects else sheet


def compute(
    character: Character, terms: Terms = NO_CAMPAIGN, earlier: Sheet | None = None
) -> Sheet:
    """Work out a character's sheet.

    An `earlier` sheet under the same terms only saves work: the result is the same.
    """
    ruleset = character.build.ruleset
    if earlier and earlier.character.build.ruleset != ruleset:
        earlier = None
    plain = _work_out_sheet(character, terms, earlier and earlier.without_effects, NO_INFLUENCE)
    bonuses = effect_bonuses(character.play.effects)
    if not bonuses:
        return plain
    sheet = _work_out_sheet(
        character, terms, earlier, Influence(bonuses, plain.workings.attributes)
    )
    return replace(sheet, points=plain.points, plain=replace(plain, ignores_effects=True))


def _work_out_sheet(
    character: Character, terms: Terms, earlier: Sheet | None, influence: Influence
) -> Sheet:
    ruleset = character.build.ruleset
    done = work_out(character, earlier.workings if earlier else None, influence)
    held = character.play.held_spell
    fighter = Fighter(ruleset, done.bonuses, done.body, done.skills, done.traits, done.items, held)
    kept, places = {}, None
    if earlier and earlier.workings.attributes is done.attributes:
        kept, places = fighter.reusable_lines(earlier.attacks, earlier.skills), earlier.places
        kept = kept if earlier.character.play.held_spell == held else {}
    return Sheet(
        character=character,
        terms=terms,
        attributes=done.attributes.lines,
        traits=done.traits,
        skills=done.skills.lines,
        items=done.items,
        attacks=fighter.attack_lines(unarmed_attacks(terms, done.traits), kept),
        places=places or place_lines(ruleset.places, done.bonuses),
        physique=done.body,
        size=done.attributes.size,
        situations=done.bonuses.situations(),
        points=points(character, terms, done.attributes.lines, done.traits, done.skills.lines),
        faults=tuple(done.attributes.problems),
        workings=done,
    )
