"""Database rows to a `rules` character, and back."""

from collections import defaultdict
from collections.abc import Iterable, Mapping
from dataclasses import fields
from typing import Any

from charsheet.characters import models
from charsheet.core.revisions import new_revision
from charsheet.formats import values
from rules.character import Award, Character, Profile
from rules.gear import ItemRow
from rules.skills import SkillRow
from rules.traits import TraitRow

# Where each model's rows stand in a character, and the value whose fields are its columns.
_TABLES: dict[Any, tuple[str, str, Any]] = {
    models.Skill: ("build", "skills", SkillRow),
    models.Trait: ("build", "traits", TraitRow),
    models.Item: ("build", "items", ItemRow),
    models.Award: ("ledger", "awards", Award),
}


def load_many(found: Iterable[models.Character]) -> dict[int, Character]:
    """Load characters by id, in the same number of queries however many there are."""
    documents = {record.pk: _document(record) for record in found}
    for model, (state, section, kind) in _TABLES.items():
        rows: dict[int, dict[str, Any]] = defaultdict(dict)
        columns = [field.name for field in fields(kind)]
        stored = model.objects.filter(character__in=documents)
        for row in stored.values("character", "key", *columns):
            pk, key = row.pop("character"), row.pop("key")
            rows[pk][key] = row
        for pk, document in documents.items():
            document[state][section] = rows[pk]
    return {pk: values.load(Character, document) for pk, document in documents.items()}


def save(record: models.Character, before: Character, after: Character, **columns: Any) -> None:
    """Write what differs between `before` and `after`, and give the record a new revision."""
    was, changed = _own_columns(before), ["revision", "changed_at", *columns]
    for name, value in columns.items():
        setattr(record, name, value)
    for name, value in _own_columns(after).items():
        if value != was[name]:
            setattr(record, name, values.dump(value))
            changed.append(name)
    record.revision = new_revision()
    record.save(update_fields=changed if record.pk else None)
    for model, (state, section, _) in _TABLES.items():
        old, new = (getattr(getattr(each, state), section) for each in (before, after))
        if old != new:
            _save_rows(model, record, old, new)


def _own_columns(character: Character) -> dict[str, Any]:
    """Return the values that are stored on the character's own row, by column."""
    return {
        **{field.name: getattr(character.profile, field.name) for field in fields(Profile)},
        "ruleset": character.build.ruleset,
        "adjustments": character.build.adjustments,
        "templates": character.build.templates,
        "play": character.play,
        "starting_points": character.ledger.starting_points,
        "held_money": character.ledger.held_money,
        "in_play": character.in_play,
        "waivers": character.waivers,
        "wishes": character.wishes,
        "kept": character.kept,
    }


def _document(record: models.Character) -> dict[str, Any]:
    """Return a record's own columns, nested as in a dumped `rules` character."""
    return {
        "profile": {field.name: getattr(record, field.name) for field in fields(Profile)},
        "build": {
            "ruleset": record.ruleset,
            "adjustments": record.adjustments,
            "templates": record.templates,
        },
        "play": record.play,
        "ledger": {
            "starting_points": record.starting_points,
            "held_money": record.held_money,
        },
        "in_play": record.in_play,
        "waivers": record.waivers,
        "wishes": record.wishes,
        "kept": record.kept,
    }


def _save_rows(
    model: Any, record: models.Character, old: Mapping[str, Any], new: Mapping[str, Any]
) -> None:
    stored = model.objects.filter(character=record)
    if removed := old.keys() - new.keys():
        stored.filter(key__in=removed).delete()
    for key in old.keys() & new.keys():
        if old[key] is not new[key] and (names := _changed_fields(old[key], new[key])):
            columns = _columns(new[key])
            stored.filter(key=key).update(**{name: columns[name] for name in names})
    if added := [key for key in new if key not in old]:
        model.objects.bulk_create(model(character=record, key=k, **_columns(new[k])) for k in added)


def _changed_fields(old: Any, new: Any) -> list[str]:
    return [each.name for each in fields(new) if getattr(old, each.name) != getattr(new, each.name)]


def _columns(row: Any) -> dict[str, Any]:
    # Every column needs a value, but a JSON column is kept free of defaults.
    return {**values.dump(row, defaults=True), **values.dump(row)}
