"""Skills and techniques."""

from dataclasses import replace

from charsheet.formats.tables.cells.facts import Facts
from charsheet.formats.tables.cells.skills import DIFFICULTY_WORDS, READERS, split_specialization
from charsheet.formats.tables.kinds.kind import Cell, Kind, apply_changes
from charsheet.formats.tables.vocabulary.words import first_words
from rules.attributes import STANDARD_NAMES
from rules.attributes.defaults import Default
from rules.core.refusals import Refusal
from rules.core.text import NO_TEXT, Text
from rules.skills import Skill, usual_defaults

_DIFFICULTIES = first_words(DIFFICULTY_WORDS)


def basis_cells(skill: Skill) -> dict[str, Cell]:
    """Return the attribute and difficulty cells of a skill or a spell."""
    attribute = STANDARD_NAMES.get(skill.attribute, Text(skill.attribute))
    return {"attribute": attribute, "difficulty": _DIFFICULTIES[skill.difficulty]}


def _skill_cells(skill: Skill) -> dict[str, Cell]:
    defaults = Text.joined(", ", [each.label for each in skill.defaults])
    return {"specialization": skill.specialization, **basis_cells(skill), "defaults": defaults}


def _make_skill(old: Skill, facts: Facts) -> Skill:
    """Apply a row to a skill, splitting off a specialization and filling in usual defaults."""
    skill: Skill = apply_changes(old, facts.entry)
    # "Guns (Pistol)" is a name and a specialization.
    may_hold_both = facts.is_new or (old.specialization and not facts.is_exported)
    is_whole = old.name.read("en").endswith(")") and not facts.entry.get("specialization")
    if may_hold_both and is_whole:
        (en, special_en), (es, special_es) = map(split_specialization, (old.name.en, old.name.es))
        special = Text(special_en.en, special_es.en)
        skill = replace(skill, name=Text(en.en, es.en), specialization=special)
    if facts.is_new and not {"attribute", "difficulty"} <= facts.entry.keys():
        basis = Text.format("{}/{}", *basis_cells(skill).values())
        facts.warnings.append(Refusal("basis_assumed", basis=basis))

    # For a new skill, "None" means none, and a blank cell the usual one.
    if "defaults" in facts.entry and not (facts.is_new and "defaults" in facts.blank):
        return replace(skill, defaults=_merge_defaults(skill, old))
    was_usual = facts.is_new or old.defaults == usual_defaults(old.attribute, old.difficulty)
    if was_usual and (facts.is_new or "defaults" not in facts.columns):
        return replace(skill, defaults=usual_defaults(skill.attribute, skill.difficulty))
    return skill


def _make_technique(old: Skill, facts: Facts) -> Skill:
    skill: Skill = apply_changes(old, facts.entry)
    if facts.is_new and not any(each.skill or each.attribute for each in skill.defaults):
        raise Refusal("technique_without_base")
    return replace(skill, defaults=_merge_defaults(skill, old))


def _merge_defaults(skill: Skill, old: Skill) -> tuple[Default, ...]:
    """Return a skill's new defaults, reusing each old one that is written the same.

    An old one may hold more than a cell can say. A bare modifier gets the skill's attribute.
    """
    if skill.defaults == old.defaults:
        return old.defaults
    read = (
        x if x.skill or x.attribute else replace(x, attribute=skill.attribute)
        for x in skill.defaults
    )
    return tuple(next((x for x in old.defaults if x.label.matches(new.label)), new) for new in read)


SKILL = Kind(
    tab=Text("Skills", "Habilidades"),
    blank=Skill(name=NO_TEXT, attribute="iq"),
    readers=READERS,
    cells=_skill_cells,
    make=_make_skill,
)
TECHNIQUE = Kind(
    tab=Text("Techniques", "Técnicas"),
    blank=Skill(name=NO_TEXT, kind="technique"),
    readers={field: READERS[field] for field in ("difficulty", "defaults")},
    cells=_skill_cells,
    make=_make_technique,
    aliases={"skill": "defaults"},
)
