"""The functions that an attribute's formula may call, such as `entity.hasTrait`."""

from collections.abc import Mapping
from fractions import Fraction
from functools import cache

from rules.attributes import encumbrance
from rules.core.formulas import Functions
from rules.core.text import Text
from rules.sheet.physique import Physique
from rules.sheet.skill_lines import SkillLine
from rules.sheet.traits import TraitLine

PREFIX = "entity."


def formula_functions(
    traits: Mapping[str, TraitLine], skills: Mapping[str, SkillLine], body: Physique | None
) -> Functions:
    """Return the functions that formulas may call, by name.

    The skills and the body are those of the round before, since they depend on attributes.
    """

    @cache
    def named(name: object) -> list[TraitLine]:
        wanted = Text(str(name))
        return [x for x in traits.values() if x.active and x.row.entry.name.matches(wanted)]

    def trait_level(name: object) -> Fraction:
        levels = [line.level for line in named(name) if line.level is not None]
        return Fraction(sum(levels)) if levels else Fraction(-1)

    @cache
    def skill_level(name: object, specialization: object = "", relative: object = False) -> int:
        wanted = Text(str(name)).qualified(Text(str(specialization)))
        known = (x for x in skills.values() if x.name.matches(wanted) and not x.row.entry.is_magic)
        levels = (x.relative_level if relative else x.level.value for x in known if x.level)
        return max((level or 0 for level in levels), default=0)

    def current_encumbrance(for_skills: object = False, as_factor: object = False) -> Fraction:
        level = (body.skill_encumbrance if for_skills else body.encumbrance) if body else 0
        return Fraction(encumbrance.move_factor(level) if as_factor else level)

    return {
        f"{PREFIX}hasTrait": lambda name: bool(named(name)),
        f"{PREFIX}traitLevel": trait_level,
        f"{PREFIX}skillLevel": skill_level,
        f"{PREFIX}currentEncumbrance": current_encumbrance,
    }
