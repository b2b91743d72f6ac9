"""Supplements as database rows."""

from charsheet.formats import values
from charsheet.supplements.models import KINDS, Entry, Supplement
from rules import entries, supplements
from rules.skills import Skill
from rules.text import fold

_COPIED = ["data", "name_en", "name_es", "keywords"]


def save(record: Supplement, supplement: supplements.Supplement) -> None:
    """Make the rows hold exactly this supplement."""
    document = values.dump(supplement)
    record.details = {name: value for name, value in document.items() if name not in KINDS}
    record.save()
    for kind in KINDS:
        kept = getattr(supplement, kind)
        save_entries(record, kind, kept)
        keys = {entry.id for entry in kept}
        stored = record.entries.filter(kind=kind).values_list("key", "pk")
        Entry.objects.filter(pk__in=[pk for key, pk in stored if key not in keys]).delete()


def save_entries(record: Supplement, kind: str, added: list[entries.Entry]) -> None:
    """Add entries, replacing those of the same ids."""
    Entry.objects.bulk_create(
        [_row(record, kind, entry) for entry in added],
        batch_size=500,
        update_conflicts=True,
        unique_fields=["supplement", "kind", "key"],
        update_fields=_COPIED,
    )


def _row(record: Supplement, kind: str, entry: entries.Entry) -> Entry:
    names = [entry.name, *(entry.specializations if isinstance(entry, Skill) else ())]
    return Entry(
        supplement=record,
        kind=kind,
        key=entry.id,
        data=values.dump(entry),
        name_en=fold(entry.name.read("en")),
        name_es=fold(entry.name.read("es")),
        keywords=" ".join(spelling for name in names for spelling in sorted(name.spellings)),
    )
