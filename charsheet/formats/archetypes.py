"""The bundled archetypes. Their files name catalogue entries by id, and hold no copies."""

from collections.abc import Callable, Iterator, Mapping
from dataclasses import dataclass, field, replace
from decimal import Decimal
from typing import Any, Literal

from charsheet.formats import values
from charsheet.formats.decoding import read_json
from rules.catalogue.templates.template import SECTIONS, Choice, Template
from rules.core.criteria import Bound
from rules.core.text import Text
from rules.gear import ItemRow
from rules.skills import Skill, SkillRow
from rules.traits import Trait, TraitRow

MAX_VALUES = 20_000

# From a section and an id to a new row of that entry, with its source and edition.
Find = Callable[[str, str], Any]


@dataclass(frozen=True, kw_only=True)
class Listing:
    """A named list of entry ids, each with a trait's levels, a skill's points or a quantity.

    An id such as "guns/Pistol" gives a specialization.
    """

    name: Text
    traits: Mapping[str, int] = field(default_factory=dict)
    skills: Mapping[str, int] = field(default_factory=dict)
    items: Mapping[str, int] = field(default_factory=dict)


@dataclass(frozen=True, kw_only=True)
class Options(Listing):
    """A choice among the listed entries: so many of them, or so many points' worth."""

    by: Literal["count", "points"]
    compare: Literal["is", "at_least"] = "is"
    number: int


@dataclass(frozen=True, kw_only=True)
class Archetype(Listing):
    id: str
    description: Text
    attributes: Mapping[str, Decimal]
    in_use: tuple[str, ...]
    choices: tuple[Options, ...]


def read_archetypes(content: bytes, find: Find) -> tuple[Template, ...]:
    listed = read_json(content.decode(), MAX_VALUES)
    return tuple(_build_template(values.load(Archetype, each), find) for each in listed)


def _build_template(archetype: Archetype, find: Find) -> Template:
    rows, choices = dict(build_rows(archetype, "", find)), {}
    for at, options in enumerate(archetype.choices):
        key = f"choice-{at}"
        choices[key] = Choice(options.by, Bound(Decimal(options.number), options.compare))
        if options.skills:
            rows[key] = SkillRow(entry=Skill(name=options.name, kind="group"), points=0)
        else:
            rows[key] = TraitRow(entry=Trait(name=options.name, container="group"))
        rows |= build_rows(options, key, find)
    return Template(
        id=archetype.id,
        name=archetype.name,
        description=archetype.description,
        archetype=True,
        adjustments=archetype.attributes,
        **place_in_sections(rows),
        choices=choices,
        in_use=tuple(row_key("items", id) for id in archetype.in_use),
    )


def build_rows(listing: Listing, parent: str, find: Find) -> Iterator[tuple[str, Any]]:
    """Yield the key and a new row for each entry of a listing."""
    for section in SECTIONS:
        for named, amount in getattr(listing, section).items():
            id, _, specialization = named.partition("/")
            row = replace(find(section, id), parent=parent)
            if isinstance(row, SkillRow):
                known = row.entry.specialization_named(Text(specialization))
                row = replace(row, points=amount, specialization=known)
            elif isinstance(row, TraitRow):
                row = replace(row, levels=Decimal(amount))
            else:
                row = replace(row, quantity=Decimal(amount))
            yield row_key(section, named), row


def place_in_sections(rows: Mapping[str, Any]) -> dict[str, Any]:
    """Number the rows in order, and sort them into traits, skills and items."""
    placed = {key: replace(row, position=at) for at, (key, row) in enumerate(rows.items())}
    return {
        section: {key: row for key, row in placed.items() if isinstance(row, kind)}
        for section, kind in zip(SECTIONS, (TraitRow, SkillRow, ItemRow), strict=True)
    }


def row_key(section: str, named: str) -> str:
    return f"{section}-{named}".replace("/", "-").replace(" ", "-")
