"""The JSON schema of all that is stored as a `rules` value, and how two such schemas differ.

For a new folder in released/, print today's with
`manage.py shell -v 0 -c "from tests import schemas; schemas.show()"`.
"""

import json
from dataclasses import is_dataclass

from pydantic import TypeAdapter
from pydantic.json_schema import GenerateJsonSchema

from charsheet.characters.services.files import FileReport
from charsheet.formats import values
from charsheet.formats.preview import Choices
from rules.catalogue.supplements import Supplement
from rules.character import Build, Character
from rules.character.terms import CampaignRules
from rules.combat.rolls.called_rolls import Demand
from rules.combat.state.events import Event
from rules.combat.state.fight import Fight
from rules.sheet.differences import Difference
from rules.skills.spells import Casting

# Each root, and the JSON columns that hold it or parts of it.
ROOTS = {
    Character: """Character.ruleset Character.adjustments Character.wishes Character.play
        Character.templates Character.waivers
        Skill.entry Skill.answers Skill.specialization Skill.chosen_default
        Trait.entry Trait.answers Item.entry Item.answers Change.patch Proposal.patch""",
    Build: "Version.build",
    Difference: "Change.differences Proposal.differences",
    CampaignRules: "Campaign.settings",
    Supplement: "Supplement.details Entry.data",
    Choices: "Draft.choices Supplement.layouts",
    FileReport: "ImportReport.files",
    Fight: "Encounter.fight Move.fight_before Move.steps",
    Demand: "RollCall.demand",
    Casting: "Challenge.casting",
    Event: "LogEntry.events Challenge.roll",
}


class _StoredSchema(GenerateJsonSchema):
    def get_default_value(self, schema):
        factory = schema.get("default_factory")
        return factory() if factory else super().get_default_value(schema)

    def encode_default(self, default):
        # Without its own defaults, which its own definition gives.
        return values.dump(default) if is_dataclass(default) else super().encode_default(default)

    def field_title_should_be_set(self, schema):
        return False


def current():
    adapters = [(root.__name__, "validation", TypeAdapter(root)) for root in ROOTS]
    roots, schema = TypeAdapter.json_schemas(adapters, schema_generator=_StoredSchema)
    for definition in schema["$defs"].values():
        definition.pop("description", None)
    return {"roots": {name: reference for (name, _), reference in roots.items()}, **schema}


def changes(old, new):
    """Each as the path to it. A new field with a default is none."""
    return sorted(_changes(old, new, ()))


def _changes(old, new, path):
    if old == new:
        return
    if not (isinstance(old, dict) and isinstance(new, dict)) or path[-1:] == ("default",):
        yield ".".join(step for step in path if step not in ("$defs", "properties"))
        return
    for name in {**old, **new}:
        is_new = name not in old
        if is_new and path in (("$defs",), ("roots",)):
            continue
        if is_new and path[-1:] == ("properties",) and "default" in new[name]:
            continue
        yield from _changes(old.get(name, ...), new.get(name, ...), (*path, name))


def show():
    print(json.dumps(current(), indent=1))
