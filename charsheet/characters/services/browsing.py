"""The filters of the catalogue's browser."""

from collections.abc import Hashable
from threading import Lock
from typing import Any

from cachetools import LRUCache, cached
from cachetools.keys import hashkey
from django.db.models import Q, QuerySet

from charsheet.characters.services.searching import Catalogue
from charsheet.formats import values
from charsheet.supplements.models import Entry
from charsheet.supplements.store.indexing import as_lines
from rules import entries
from rules.character.bans import Bans
from rules.core.text import Text, fold
from rules.entries.prerequisites import Prerequisite
from rules.sheet import Sheet
from rules.sheet.prerequisites import Checker

KINDS = ("traits", "skills", "items")
MOST_CHOICES = 300
_FILTER_COLUMNS = ("tags", "colleges", "attribute")


def _filter_category(found: QuerySet[Entry], category: str) -> QuerySet[Entry]:
    """Keep the entries of a category or, for "all-" and a kind, all those of that kind."""
    if category.startswith("all-"):
        return found.filter(kind=category.removeprefix("all-"))
    return found.filter(category=category) if category else found


def _cache_key(catalogue: Catalogue, category: str) -> Hashable:
    return hashkey(category, *((each.pk, each.revision) for each in catalogue.supplements))


@cached(LRUCache(100), key=_cache_key, lock=Lock())
def filter_choices(catalogue: Catalogue, category: str) -> dict[str, list[str]]:
    """Return the tags, the colleges and the attributes that any entry of a category has."""
    rows = (
        _filter_category(catalogue.search(KINDS, ""), category)
        .order_by()
        .values(*_FILTER_COLUMNS)
        .distinct()
    )
    names = {
        x: {name for row in rows for name in row[x].split("\n") if name} for x in _FILTER_COLUMNS
    }
    return {column: sorted(each, key=fold)[:MOST_CHOICES] for column, each in names.items()}


def matching_ids(
    catalogue: Catalogue, sheet: Sheet, filters: dict[str, Any]
) -> list[int] | QuerySet[Entry, int]:
    """Return the ids of all the entries that pass the filters, in order."""
    found = _filter_category(catalogue.search(KINDS, filters.get("q", "")), filters.get("kind", ""))
    tests = {
        "supplement": lambda slug: Q(supplement__slug=slug),
        "tag": lambda tag: Q(tags__contains=as_lines([tag])),
        "college": lambda college: Q(colleges__contains=as_lines([college])),
        "attribute": lambda id: Q(attribute=id),
        "cost": _costs_at_most,
    }
    for name, test in tests.items():
        if filters.get(name) not in (None, ""):
            found = found.filter(test(filters[name]))
    if filters.get("available"):
        return _available_ids(found, sheet)
    return found.values_list("pk", flat=True)


def _costs_at_most(most: int) -> Q:
    """Match entries that cost up to `most`: in points of either sign, or for an item in money."""
    is_cheap = Q(kind="items") & (Q(price=None) | Q(price__lte=most))
    return Q(points__range=(-most, most)) | is_cheap


def _banned_ids(found: QuerySet[Entry], bans: Bans) -> set[int]:
    """Return the ids of the banned entries, going by their columns so as to load none whole."""
    if not bans:
        return set()
    columns = ("pk", "kind", "supplement__slug", "key", "data__name", "name_en", "name_es", "tags")
    return {
        pk
        for pk, kind, source, key, name, en, es, tags in found.values_list(*columns)
        if bans.cover(
            kind,
            source,
            entries.Entry(id=key, name=values.load(Text, name), tags=tuple(tags.split("\n"))),
            Text(en, es),
        )
    }


def _available_ids(found: QuerySet[Entry], sheet: Sheet) -> list[int]:
    """Return the ids of those that the character lacks, may take, can afford and qualifies for."""
    checker, left = Checker(sheet), max(sheet.points.unspent, 0)
    held = {
        (kind, spelling)
        for kind in ("traits", "skills")
        for line in getattr(sheet, kind).values()
        for spelling in line.name.spellings
    }
    affordable = found
    if sheet.points.has_budget:
        affordable = affordable.filter(Q(points=None) | Q(points__lte=left))
    if sheet.terms.keeps_accounts:
        affordable = affordable.filter(Q(price=None) | Q(price__lte=max(sheet.spendable_money, 0)))
    banned = _banned_ids(affordable, sheet.terms.rules.bans)
    return [
        pk
        for pk, kind, name, needs in affordable.values_list(
            "pk", "kind", "name_en", "data__prerequisites"
        )
        if (kind, name) not in held
        and pk not in banned
        and not (needs and checker.missing(values.load(tuple[Prerequisite, ...], needs)))
    ]
