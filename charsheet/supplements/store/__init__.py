"""Supplements as database rows, and back."""

from dataclasses import replace
from functools import partial
from typing import Any, NamedTuple

from django.db import transaction
from django.db.models import Count

from charsheet.core.revisions import new_revision
from charsheet.formats import values
from charsheet.formats.preview import Track
from charsheet.supplements.models import Entry, Supplement
from charsheet.supplements.signals import supplement_changed
from charsheet.supplements.store import indexing
from rules import entries
from rules.catalogue import supplements
from rules.catalogue.supplements import LISTS
from rules.core import limits
from rules.core.refusals import Refusal

BATCH = 500


def load(record: Supplement) -> supplements.Supplement:
    document: dict[str, Any] = {**record.details, **{kind: [] for kind in LISTS}}
    for kind, data in record.entries.order_by("pk").values_list("kind", "data"):
        document[kind].append(data)
    return values.load(supplements.Supplement, document)


class Rows(NamedTuple):
    """A supplement as unsaved rows. Making them is slow, so it is done before taking a lock."""

    details: dict[str, Any]
    entries: list[Entry]

    @classmethod
    def of(cls, supplement: supplements.Supplement, track: Track = iter) -> "Rows":
        empty: dict[str, Any] = dict.fromkeys(LISTS, ())
        details = values.dump(replace(supplement, **empty))
        outline = values.load(supplements.Supplement, details)
        listed = [(kind, entry) for kind in LISTS for entry in getattr(supplement, kind)]
        return cls(details, [_build_row(outline, kind, entry) for kind, entry in track(listed)])

    @classmethod
    def of_changes(
        cls, before: supplements.Supplement, after: supplements.Supplement, track: Track = iter
    ) -> "Rows":
        """Make rows of the entries that differ, if only in a material or a property they use."""
        old = {(type(each), each.id): each for each in before.entries}

        def differs(entry: entries.Entry) -> bool:
            was = old.get((type(entry), entry.id))
            return was != entry or before.complete(entry) != after.complete(entry)

        lists: dict[str, Any] = {x: tuple(filter(differs, getattr(after, x))) for x in LISTS}
        return cls.of(replace(after, **lists), track)


def replace_rows(record: Supplement, rows: Rows) -> None:
    """Make a supplement hold exactly these rows. Call it in a transaction."""
    kept = {(entry.kind, entry.key) for entry in rows.entries}
    stored = record.entries.values_list("kind", "key", "pk") if record.pk else ()
    Entry.objects.filter(
        pk__in=[pk for kind, key, pk in stored if (kind, key) not in kept]
    ).delete()
    add_rows(record, rows)


def add_rows(record: Supplement, rows: Rows) -> None:
    """Save a supplement's details, and add or replace these entries. Call it in a transaction."""
    record.details = {**rows.details, "id": record.slug}
    record.outline = values.load(supplements.Supplement, record.details)
    record.save()
    for entry in rows.entries:
        entry.supplement_id = record.pk
    _upsert(rows.entries)
    if record.entries.values("kind").annotate(n=Count("pk")).filter(n__gt=limits.ENTRIES):
        raise Refusal("too_many_rows", limit=limits.ENTRIES)
    announce_change(record)


def announce_change(record: Supplement) -> None:
    """Give a supplement a new revision, and send `supplement_changed` after the commit."""
    record.revision = new_revision()
    record.save(update_fields=["revision"])
    # After the commit, so that no campaign or character is locked while the supplement is.
    transaction.on_commit(partial(supplement_changed.send, Supplement, slug=record.slug))


def index_older_entries() -> None:
    """Fill in the search columns of entries that an earlier release stored without them."""
    older = Entry.objects.filter(category="").prefetch_related("supplement")
    while batch := [indexing.fill_columns(row, row.value) for row in older[:BATCH]]:
        for row in batch:
            # The upsert finds the stored row by its key, and leaves its primary key as it is.
            row.pk = None
        _upsert(batch)
        touched = {row.supplement_id for row in batch}
        Supplement.objects.filter(pk__in=touched).update(revision=new_revision())


def _upsert(rows: list[Entry]) -> None:
    Entry.objects.bulk_create(
        rows,
        batch_size=BATCH,
        update_conflicts=True,
        unique_fields=["supplement", "kind", "key"],
        update_fields=["data", "edition", *indexing.COLUMNS],
    )


def _build_row(outline: supplements.Supplement, kind: str, entry: entries.Entry) -> Entry:
    data = values.dump(entry)
    # Read back first: what could not be loaded again must never be stored.
    values.load(type(entry), data)
    complete = outline.complete(entry)
    copied = data if complete == entry else values.dump(complete)
    row = Entry(kind=kind, key=entry.id, data=data, edition=indexing.edition_of(copied))
    return indexing.fill_columns(row, complete)
