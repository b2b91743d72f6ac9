"""Database rows to a `rules` character, and back."""

from collections import defaultdict
from collections.abc import Iterable, Mapping, Sequence
from dataclasses import fields
from typing import Any

from django.db.models import Q, QuerySet
from django.shortcuts import get_object_or_404

from charsheet.campaigns.models import new_revision
from charsheet.characters import models
from charsheet.characters.terms import terms_of
from charsheet.formats import values
from rules.character import Award, Character, Profile
from rules.equipment import ItemRow
from rules.sheet import Sheet, compute
from rules.skills import SkillRow
from rules.traits import TraitRow

# Where each model's rows stand in a character, and the value whose fields are its columns.
_TABLES: dict[Any, tuple[str, str, Any]] = {
    models.Skill: ("build", "skills", SkillRow),
    models.Trait: ("build", "traits", TraitRow),
    models.Item: ("build", "items", ItemRow),
    models.Award: ("ledger", "awards", Award),
}


def records(allowed: Q) -> QuerySet[models.Character]:
    """With all that their sheets need."""
    found = models.Character.objects.filter(allowed).select_related("campaign", "approved")
    return found.prefetch_related("campaign__supplements")


def open_sheet(allowed: Q, pk: int) -> tuple[models.Character, Sheet]:
    record = get_object_or_404(records(allowed), pk=pk)
    return record, sheets([record])[pk]


def sheets(found: Sequence[models.Character]) -> dict[int, Sheet]:
    characters = load_many(found)
    return {record.pk: compute(characters[record.pk], terms_of(record)) for record in found}


def load(record: models.Character) -> Character:
    return load_many([record])[record.pk]


def load_many(found: Iterable[models.Character]) -> dict[int, Character]:
    """Takes the same number of queries for any number of characters."""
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


def save(record: models.Character, before: Character, after: Character) -> None:
    """Write what differs between the two."""
    for field in fields(Profile):
        setattr(record, field.name, getattr(after.profile, field.name))
    record.in_play = after.in_play
    record.starting_points = after.ledger.starting_points
    record.ruleset = values.dump(after.build.ruleset)
    record.adjustments = {id: str(amount) for id, amount in after.build.adjustments.items()}
    record.waivers = {id: str(size) for id, size in after.waivers.items()}
    record.wishes = {key: values.dump(wish) for key, wish in after.wishes.items()}
    record.play = values.dump(after.play)
    record.revision = new_revision()
    record.save()
    for model, (state, section, _) in _TABLES.items():
        old, new = (getattr(getattr(each, state), section) for each in (before, after))
        _save_rows(model, record, old, new)


def _document(record: models.Character) -> dict[str, Any]:
    return {
        "profile": {field.name: getattr(record, field.name) for field in fields(Profile)},
        "build": {"ruleset": record.ruleset, "adjustments": record.adjustments},
        "play": record.play,
        "ledger": {"starting_points": record.starting_points},
        "in_play": record.in_play,
        "waivers": record.waivers,
        "wishes": record.wishes,
    }


def _save_rows(
    model: Any, record: models.Character, old: Mapping[str, Any], new: Mapping[str, Any]
) -> None:
    stored = model.objects.filter(character=record)
    if removed := old.keys() - new.keys():
        stored.filter(key__in=removed).delete()
    for key in old.keys() & new.keys():
        if old[key] != new[key]:
            stored.filter(key=key).update(**_columns(new[key]))
    model.objects.bulk_create(
        model(character=record, key=key, **_columns(row))
        for key, row in new.items()
        if key not in old
    )


def _columns(row: Any) -> dict[str, Any]:
    # Every column needs a value, but a JSON column is kept free of defaults.
    return {**values.dump(row, defaults=True), **values.dump(row)}
