"""Finding and locking characters, and opening their sheets."""

from collections.abc import Collection, Sequence

from django.db.models import Q, prefetch_related_objects

from charsheet.characters import models
from charsheet.characters.store import cache
from charsheet.characters.store.campaign_terms import terms_of
from charsheet.characters.store.rows import load_many
from charsheet.core.errors import get_or_raise
from rules.sheet import Sheet, compute

_TO_LOCK = (
    models.Character.objects.select_related("campaign")
    .order_by("pk")
    .select_for_update(of=["self"])
)


def records(allowed: Q) -> models.Characters:
    return models.Character.objects.filter(allowed).select_related("campaign")


def lock(pks: Collection[int]) -> list[models.Character]:
    """Lock and return characters, and give their campaigns a new revision.

    Campaigns come first and then characters by id, so that two actions can't deadlock.
    """
    models.Character.objects.filter(pk__in=pks).lock_campaigns()
    return list(_TO_LOCK.filter(pk__in=pks))


def open_sheet(allowed: Q, pk: int) -> tuple[models.Character, Sheet]:
    """Return an `allowed` character's record and sheet, or raise NotFound."""
    record = get_or_raise(records(allowed), pk=pk)
    return record, load_sheets([record])[pk]


def load_sheets(found: Sequence[models.Character]) -> dict[int, Sheet]:
    """Return the records' sheets by id, loading and computing those that aren't cached."""
    known = {record.pk: cache.recall(record) for record in found}
    missing = [record for record in found if known[record.pk] is None]
    if missing:
        prefetch_related_objects(missing, "campaign__supplements", "approved")
        characters = load_many(missing)
        for record in missing:
            character = characters[record.pk]
            sheet = compute(character, terms_of(record, character))
            known[record.pk] = cache.remember(record, sheet)
    return {pk: sheet for pk, sheet in known.items() if sheet}
