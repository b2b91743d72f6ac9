"""The order in which a sheet's figures are worked out, and which of them an edit leaves alone."""

from collections.abc import Mapping
from dataclasses import replace
from typing import NamedTuple

from rules.character import Character
from rules.core.refusals import Problem
from rules.entries.bonuses import Bonuses
from rules.sheet.attributes import Attributes
from rules.sheet.formula_functions import PREFIX, formula_functions
from rules.sheet.items import ItemLine, item_bonuses, item_lines
from rules.sheet.physique import Physique, physique
from rules.sheet.skills import Skills
from rules.sheet.traits import TraitLine, trait_bonuses, trait_lines
from rules.skills import SkillRow

MOST_ROUNDS = 5


class Influence(NamedTuple):
    """The bonuses of a character's effects, and its attributes as they are without them."""

    bonuses: Bonuses
    plain: Attributes | None = None


NO_INFLUENCE = Influence(Bonuses())


class Workings(NamedTuple):
    """The intermediate results behind a sheet, kept so that the next edit can reuse them."""

    character: Character
    traits: Mapping[str, TraitLine]
    items: Mapping[str, ItemLine]
    # `lasting` are from traits, items and effects. `bonuses` adds those from skills.
    lasting: Bonuses
    bonuses: Bonuses
    attributes: Attributes
    body: Physique
    skills: Skills
    influence: Influence


def work_out(
    character: Character, earlier: Workings | None, influence: Influence = NO_INFLUENCE
) -> Workings:
    """Work out traits, items, attributes and skills, reusing what it can of `earlier`.

    `earlier` must have the same ruleset.
    """
    effects = influence.bonuses
    if (
        earlier is None
        or effects != earlier.influence.bonuses
        or _has_feedback(character)
        or _has_feedback(earlier.character)
    ):
        traits = trait_lines(character.build, effects)
        return iterate_until_stable(character, traits, item_lines(character), influence)
    new, old = character, earlier.character
    same_traits = new.build.traits == old.build.traits
    same_gear = new.build.items == old.build.items
    same_items = same_gear and new.play.items == old.play.items
    if not (same_traits and same_items):
        lines = earlier.traits if same_traits else trait_lines(new.build, effects)
        reusable = earlier.items if same_gear else None
        items = earlier.items if same_items else item_lines(new, reusable)
        lasting = _lasting_bonuses(lines, items, effects)
        return _run_round(new, lines, items, lasting, influence, lend=earlier.skills)
    if _attribute_inputs(new) != _attribute_inputs(old):
        return _run_round(
            new, earlier.traits, earlier.items, earlier.lasting, influence, lend=earlier.skills
        )
    # The same inputs, and no lines yet.
    skills = replace(earlier.skills)
    skills.work_out(new.build.skills, earlier.skills)
    return earlier._replace(character=new, skills=skills)


def iterate_until_stable(
    character: Character,
    traits: Mapping[str, TraitLine],
    items: Mapping[str, ItemLine],
    influence: Influence,
) -> Workings:
    """Work everything out from scratch, again and again until nothing moves.

    Formulas can read skills, and skills can grant bonuses, so one round may not be enough.
    """
    lasting = _lasting_bonuses(traits, items, influence.bonuses)
    done = _run_round(character, traits, items, lasting, influence)
    if not _has_feedback(character):
        return done
    for _ in range(MOST_ROUNDS - 1):
        last, done = done, _run_round(character, traits, items, lasting, influence, last=done)
        if (done.body, done.skills.lines) == (last.body, last.skills.lines):
            return done
    done.attributes.problems.append(Problem("never_settles"))
    return done


def _run_round(
    character: Character,
    traits: Mapping[str, TraitLine],
    items: Mapping[str, ItemLine],
    lasting: Bonuses,
    influence: Influence,
    last: Workings | None = None,
    lend: Skills | None = None,
) -> Workings:
    """Work out bonuses, attributes, physique and skills, once.

    `last` is the round before, for its skill levels. `lend` has skill lines that may be reused.
    """
    lines = last.skills.lines if last else {}
    bonuses = Bonuses().merge(lasting)
    for key, row in _skills_with_bonuses(character).items():
        level = lines[key].level if lines else None
        bonuses.grant(row.entry.in_effect(row.entry.bonuses), row.name, level.value if level else 0)
    functions = formula_functions(traits, lines, last and last.body)
    attributes = Attributes(character, bonuses, functions, influence.plain)
    ruleset = character.build.ruleset
    body = physique(attributes, bonuses, items, ruleset)
    skills = Skills(
        attributes, bonuses, items, body.skill_encumbrance, ruleset.tech_level, body.dodge.value
    )
    skills.work_out(character.build.skills, lend)
    return Workings(character, traits, items, lasting, bonuses, attributes, body, skills, influence)


def _lasting_bonuses(
    traits: Mapping[str, TraitLine], items: Mapping[str, ItemLine], effects: Bonuses
) -> Bonuses:
    """Collect the bonuses of traits, items and effects, which are the same in every round."""
    return trait_bonuses(traits).merge(item_bonuses(items)).merge(effects)


def _skills_with_bonuses(character: Character) -> dict[str, SkillRow]:
    return {key: row for key, row in character.build.skills.items() if row.entry.bonuses}


def _attribute_inputs(character: Character) -> object:
    """Return what attributes depend on, apart from the ruleset, traits and items."""
    return character.build.adjustments, character.play.damage, _skills_with_bonuses(character)


def _has_feedback(character: Character) -> bool:
    """Return whether anything but a skill can depend on a skill's level."""
    definitions = character.build.ruleset.definitions
    formulas = (f for each in definitions for f in (each.base, *(t.at for t in each.thresholds)))
    bonuses = (each for row in character.build.skills.values() for each in row.entry.bonuses)
    return any(PREFIX in formula for formula in formulas) or any(b.per_level for b in bonuses)
