"""The fields and defaults of `rules` values are the database's format, and the files'."""

import json
from copy import deepcopy
from importlib import import_module
from pathlib import Path

import pytest
from django.apps import apps
from django.db.models import JSONField

from tests import schemas

RELEASED = sorted(Path(__file__).parent.glob("released/*/schemas.json"))

# A change that stored data would not survive, with the migration that carries the data over and
# the test that shows it: {"Ruleset.size": ("charsheet.….0004_…", "tests.….test_…")}.
MIGRATED = dict.fromkeys(
    # What a character left a campaign with is now read from its history.
    ["Ledger.left_with", "Belongings", "Stock"],
    (
        "charsheet.characters.migrations.0011_forget_belongings",
        "tests.test_released.test_a_character_that_left_under_the_second_release_comes_back",
    ),
)
# Brought up to date wherever it is read: see tests/formats/test_older_play_state.py.
UPGRADED = {"PlayState.conditions", "PlayState.burns", "Burn"}
# Lists of choices that have grown. All that could be stored before is still among them.
GROWN = {"Attack.balance.enum", "WeaponBonus.figure.anyOf", "Fight.steps.items.anyOf"}
# Described otherwise, and stored as before: tests/rules/test_steps.py loads one of each kind.
RETYPED = {"Step", "Fight.steps.items.$ref", "Fight.steps.items.anyOf"}


@pytest.fixture(scope="module")
def current():
    return schemas.current()


def choices_at(schema, path):
    name, *steps = path.split(".")
    found = schema["$defs"][name]["properties"]
    for step in steps:
        found = found[step]
    if step != "anyOf":
        return found
    return [choice for each in found for choice in each.get("enum", [each])]


@pytest.mark.parametrize("file", RELEASED, ids=lambda file: file.parent.name)
def test_nothing_that_a_release_stored_has_changed_its_meaning(file, current):
    released = json.loads(file.read_text())
    changed = set(schemas.changes(released, current))
    retyped = RETYPED if file.parent.name == "1" else set()
    assert changed - MIGRATED.keys() - UPGRADED - GROWN - retyped == set()
    for path in (changed & GROWN) - retyped:
        assert all(each in choices_at(current, path) for each in choices_at(released, path)), path
    for migration, test in MIGRATED.values():
        module, _, name = test.rpartition(".")
        assert import_module(migration).Migration
        assert hasattr(import_module(module), name)


def test_every_json_column_is_in_a_schema():
    fields = (field for model in apps.get_models() for field in model._meta.fields)
    columns = {f"{f.model.__name__}.{f.name}" for f in fields if isinstance(f, JSONField)}
    plain_numbers = {"Version.costs"}
    assert columns - plain_numbers == {
        name for each in schemas.ROOTS.values() for name in each.split()
    }


@pytest.mark.parametrize(
    ("change", "found"),
    [
        (
            lambda fields: fields.update(adds=fields.pop("adds_into_dice")),
            ["Ruleset.adds_into_dice"],
        ),
        (lambda fields: fields["size"].update(default=1), ["Ruleset.size.default"]),
        (lambda fields: fields["size"].update(maximum=5), ["Ruleset.size.maximum"]),
        (lambda fields: fields["progression"]["enum"].pop(), ["Ruleset.progression.enum"]),
        (lambda fields: fields.update(gravity={"type": "integer"}), ["Ruleset.gravity"]),
        (lambda fields: fields.update(gravity={"type": "integer", "default": 1}), []),
    ],
)
def test_any_change_is_found_but_a_new_field_with_a_default(current, change, found):
    changed = deepcopy(current)
    change(changed["$defs"]["Ruleset"]["properties"])
    assert schemas.changes(current, changed) == found
