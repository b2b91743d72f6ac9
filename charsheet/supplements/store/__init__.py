"""Supplements as database rows, and back."""

import json
from collections.abc import Iterable
from dataclasses import replace
from hashlib import sha256
from typing import Any

from charsheet.formats import values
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


def save(record: Supplement, supplement: supplements.Supplement) -> None:
    """Make the rows hold exactly this supplement."""
    save_outline(record, supplement)
    for kind in LISTS:
        kept = getattr(supplement, kind)
        keys = {entry.id for entry in kept}
        stored = record.entries.filter(kind=kind).values_list("key", "pk")
        Entry.objects.filter(pk__in=[pk for key, pk in stored if key not in keys]).delete()
        save_entries(record, kind, kept)


def save_outline(record: Supplement, supplement: supplements.Supplement) -> None:
    empty: dict[str, Any] = dict.fromkeys(LISTS, ())
    record.details = values.dump(replace(supplement, id=record.slug, **empty))
    record.outline = values.load(supplements.Supplement, record.details)
    record.save()


def save_entries(record: Supplement, kind: str, added: Iterable[entries.Entry]) -> None:
    """Add entries, replacing those of the same ids. Call it in a transaction."""
    columns = [field.name for field in Entry._meta.fields]
    Entry.objects.bulk_create(
        [_row(record, kind, entry) for entry in added],
        batch_size=500,
        update_conflicts=True,
        unique_fields=_IDENTITY,
        update_fields=[name for name in columns if name not in ("id", *_IDENTITY)],
    )
    if record.entries.filter(kind=kind).count() > limits.ENTRIES:
        raise Refusal("too_many_rows", limit=limits.ENTRIES)


def _row(record: Supplement, kind: str, entry: entries.Entry) -> Entry:
    data = values.dump(entry)
    # Read back first: what could not be loaded again must never be stored.
    values.load(type(entry), data)
    complete = record.outline.complete(entry)
    copied = data if complete == entry else values.dump(complete)
    names = [entry.title, *(entry.specializations if isinstance(entry, Skill) else ())]
    row = Entry(
        supplement=record,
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
