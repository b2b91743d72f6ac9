"""Prerequisites: what a character must have, or lack, to take an entry."""

from collections.abc import Iterable, Iterator
from dataclasses import dataclass
from typing import Annotated, Literal

from rules.core.criteria import ANY_NUMBER, ANYTHING, Bound, Match
from rules.core.limits import Name, Short


@dataclass(frozen=True, kw_only=True)
class Prerequisite:
    kind: Literal[
        "all",
        "any",
        "trait",
        "skill",
        "attribute",
        "spell",
        "spell_tag",
        "spell_college",
        "colleges",
        "equipped",
        "contained_weight",
        "contained_quantity",
    ]
    has: bool = True
    name: Match = ANYTHING
    # A skill's specialization, a trait's notes and modifiers, or an item's tags.
    detail: Match = ANYTHING
    optional_specialization: Match = ANYTHING
    # On the level, the sum of the attributes, the number of spells, or the contents.
    bound: Bound = ANY_NUMBER
    attributes: Annotated[tuple[Name, ...], Short] = ()
    # For "all" and "any". Outside these tech levels, the list doesn't apply.
    parts: Annotated[tuple["Prerequisite", ...], Short] = ()
    tech_level: Bound = ANY_NUMBER


def leaves(prerequisites: Iterable[Prerequisite]) -> Iterator[Prerequisite]:
    """Yield the single prerequisites inside any lists of them."""
    for each in prerequisites:
        yield from leaves(each.parts) if each.parts else (each,)
