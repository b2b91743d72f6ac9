"""Supplements as database rows, and back."""

import json
from dataclasses import replace
from hashlib import sha256
from typing import Any, NamedTuple

from django.db.models import Count

from charsheet.formats import values
from charsheet.formats.catalogue_files import Track
from charsheet.supplements.models import Entry, Supplement
from rules import entries, limits, supplements
from rules.equipment import Item
from rules.refusals import Refusal
from rules.skills import Skill
from rules.supplements import LISTS
from rules.text import fold
from rules.weapons import comparing

_IDENTITY = ["supplement", "kind", "key"]
# A row of a PostgreSQL index holds about 2,700 bytes.
NAME_BYTES, KEYWORD_BYTES = 400, 1_600


def load(record: Supplement) -> supplements.Supplement:
    document: dict[str, Any] = {**record.details, **{kind: [] for kind in LISTS}}
    for kind, data in record.entries.order_by("pk").values_list("kind", "data"):
        document[kind].append(data)
    return values.load(supplements.Supplement, document)


class Rows(NamedTuple):
    """A supplement, ready to be written. Making it is the slow part, so it comes before a lock."""

    details: dict[str, Any]
    entries: list[Entry]

    @classmethod
    def of(cls, supplement: supplements.Supplement, track: Track = iter) -> "Rows":
        empty: dict[str, Any] = dict.fromkeys(LISTS, ())
        details = values.dump(replace(supplement, **empty))
        outline = values.load(supplements.Supplement, details)
        listed = [(kind, entry) for kind in LISTS for entry in getattr(supplement, kind)]
        return cls(details, [_row(outline, kind, entry) for kind, entry in track(listed)])


def state_of(record: Supplement) -> object:
    """Differs after any change to a supplement."""
    return record.details, list(record.entries.order_by("pk").values_list("pk", "edition"))


def save(record: Supplement, rows: Rows) -> None:
    """Make it hold exactly these rows. Call it in a transaction."""
    kept = {(entry.kind, entry.key) for entry in rows.entries}
    stored = record.entries.values_list("kind", "key", "pk") if record.pk else ()
    Entry.objects.filter(
        pk__in=[pk for kind, key, pk in stored if (kind, key) not in kept]
    ).delete()
    add(record, rows)


def add(record: Supplement, rows: Rows) -> None:
    """Add entries, replacing those of the same ids. Call it in a transaction."""
    record.details = {**rows.details, "id": record.slug}
    record.outline = values.load(supplements.Supplement, record.details)
    record.save()
    for entry in rows.entries:
        entry.supplement_id = record.pk
    columns = [field.name for field in Entry._meta.fields]
    Entry.objects.bulk_create(
        rows.entries,
        batch_size=500,
        update_conflicts=True,
        unique_fields=_IDENTITY,
        update_fields=[name for name in columns if name not in ("id", *_IDENTITY)],
    )
    if record.entries.values("kind").annotate(n=Count("pk")).filter(n__gt=limits.ENTRIES):
        raise Refusal("too_many_rows", limit=limits.ENTRIES)


def _row(outline: supplements.Supplement, kind: str, entry: entries.Entry) -> Entry:
    data = values.dump(entry)
    # Read back first: what could not be loaded again must never be stored.
    values.load(type(entry), data)
    complete = outline.complete(entry)
    copied = data if complete == entry else values.dump(complete)
    names = [entry.title, *(entry.specializations if isinstance(entry, Skill) else ())]
    row = Entry(
        kind=kind,
        key=entry.id,
        data=data,
        edition=sha256(json.dumps(copied, sort_keys=True).encode()).hexdigest()[:16],
        shelf=kind,
        name_en=_cut(fold(entry.title.read("en")), NAME_BYTES),
        name_es=_cut(fold(entry.title.read("es")), NAME_BYTES),
        keywords=_cut(" ".join(w for name in names for w in sorted(name.spellings)), KEYWORD_BYTES),
    )
    if isinstance(complete, Item):
        _index_item(row, complete)
    elif isinstance(entry, Skill):
        row.shelf = (
            "spells" if entry.is_magic else "techniques" if entry.kind == "technique" else kind
        )
    elif isinstance(entry, entries.EntryModifier):
        row.tags = entry.of
    return row


def _cut(words: str, most_bytes: int) -> str:
    return words.encode()[:most_bytes].decode(errors="ignore")


def _index_item(row: Entry, item: Item) -> None:
    tags = {"ranged" if attack.ranged else "melee" for attack in item.attacks}
    tags |= {each.id for attack in item.attacks for each in attack.properties}
    row.shelf, row.tags = item.kind, f" {' '.join(sorted(tags))} "
    blow = comparing.typical_blow(item)
    figures = (
        blow.damage.dice.mean if blow else None,
        comparing.farthest(item),
        item.weight,
        item.price,
    )
    row.damage, row.distance, row.weight, row.price = (
        None if figure is None else float(figure) for figure in figures
    )
