"""Making a template of a sheet, and putting choices into it."""

from collections.abc import Collection, Sequence
from dataclasses import replace
from typing import Any

from rules.catalogue.templates.template import SECTIONS, Choice, Template
from rules.core.refusals import Refusal
from rules.core.text import Text
from rules.gear import Item, ItemRow
from rules.sheet import Sheet
from rules.skills import Skill, SkillRow
from rules.traits import Trait, TraitRow


def from_sheet(sheet: Sheet, name: Text, open_to_all: Collection[str]) -> Template:
    """Make a template of a sheet's build.

    A row from any supplement but those `open_to_all` becomes the template's own.
    """

    def own(key: str, row: Any) -> Any:
        if row.source in open_to_all:
            return row
        return replace(row, source="", edition="", entry=replace(row.entry, id=key))

    build, profile = sheet.character.build, sheet.character.profile
    return Template(
        name=name,
        description=Text(profile.description),
        adjustments=build.adjustments,
        in_use=tuple(key for key, line in sheet.items.items() if line.ready),
        body=build.ruleset.body,
        traits={key: own(key, row) for key, row in build.traits.items()},
        skills={key: own(key, row) for key, row in build.skills.items()},
        items={key: own(key, row) for key, row in build.items.items()},
    )


def with_choice(
    template: Template, key: str, name: Text, choice: Choice, options: Sequence[str]
) -> Template:
    """Return a copy in which the rows `options` are grouped into a new choice.

    They go into a new container, which stands where the first of them did.
    """
    rows = [template.rows.get(each) for each in options]
    first = rows[0] if rows else None
    places = {(type(row), row.parent) for row in rows if row}
    if first is None or len(places) > 1:
        raise Refusal("options_apart")
    section = template.section_of(options[0])
    if choice.by == "points" and section == "items":
        raise Refusal("items_cost_no_points")
    container = {
        "traits": TraitRow(entry=Trait(name=name, container="group")),
        "skills": SkillRow(entry=Skill(name=name, kind="group"), points=0),
        "items": ItemRow(entry=Item(name=name, container=True)),
    }[section]
    listed = dict(getattr(template, section))
    listed |= {k: replace(row, parent=key) for k, row in listed.items() if k in options}
    listed[key] = replace(container, parent=first.parent, position=first.position)
    changes: dict[str, Any] = {section: listed, "choices": {**template.choices, key: choice}}
    return replace(template, **changes)


def with_choice_rule(template: Template, key: str, choice: Choice) -> Template:
    """Return a copy in which the existing container `key` is a choice, under that rule."""
    if key not in template.rows or not template.rows[key].entry.container:
        raise Refusal("row_gone")
    if choice.by == "points" and key in template.items:
        raise Refusal("items_cost_no_points")
    return replace(template, choices={**template.choices, key: choice})


def without_rows(template: Template, keys: Collection[str]) -> Template:
    """Return a copy without those rows, whose contents move one level up.

    So the options of a removed choice are then all given.
    """

    def parent_of(row: Any) -> str:
        return next((each for each in template.path_to_top(row.parent) if each not in keys), "")

    changes: dict[str, Any] = {}
    for section in SECTIONS:
        kept = {key: row for key, row in getattr(template, section).items() if key not in keys}
        changes[section] = {key: replace(row, parent=parent_of(row)) for key, row in kept.items()}
    changes["choices"] = {key: each for key, each in template.choices.items() if key not in keys}
    return replace(template, in_use=tuple(k for k in template.in_use if k not in keys), **changes)


def as_trait(template: Template, key: str) -> Trait:
    """Return a trait row as a catalogue entry, with the rows inside it as its contents."""
    row = template.traits[key]
    contents = tuple(as_trait(template, each) for each in template.children(key))
    return replace(
        row.entry, contents=contents, first_level=row.levels, first_number=row.control_number
    )
