"""Finding entries by name, kind, tag or college, in either language and without case or accents."""

from collections.abc import Iterable, Sequence
from functools import reduce
from operator import or_

from django.db.models import Case, F, Q, QuerySet, When
from django.utils.translation import get_language

from charsheet.supplements.models import Entry, Supplement
from charsheet.supplements.store import everyday_words
from rules.core.text import fold, word_start_pattern

MAX_WORDS = 10
# Past so many supplements, their order no longer settles a tie.
MAX_ORDERED = 30


def search(
    supplements: Iterable[Supplement],
    kinds: Sequence[str],
    typed: str,
    first: Sequence[Supplement] = (),
    anywhere: bool = False,
) -> QuerySet[Entry]:
    """Return the entries that match every typed word or a synonym of it, best first.

    A word must start one of the entry's, unless it may be `anywhere`.
    An exact name leads, then the supplements that are to come `first`, then the best matches.
    Where two have the same name, the order of the supplements decides.
    """
    words, pks = fold(typed[:200].replace("\0", "")), [each.pk for each in supplements]
    name, other = ("name_es", "name_en") if get_language() == "es" else ("name_en", "name_es")
    found = Entry.objects.filter(supplement__in=pks, kind__in=kinds)
    for word in words.split()[:MAX_WORDS]:
        found = found.filter(_word_filter(word, anywhere))
    is_exact = Q(name_en=words) | Q(name_es=words)
    order: list[Case | str] = [
        *[_rank(is_exact)] * bool(words),
        *[_rank_by_supplement([each.pk for each in first])] * bool(first),
        *[_rank_by_name(words, name, other)] * bool(words),
        name,
        *[_rank_by_supplement(pks)] * (len(pks) > 1),
    ]
    return found.prefetch_related("supplement").order_by(*order, "pk")


def sort_entries(found: QuerySet[Entry], order: str) -> QuerySet[Entry]:
    """Order entries by a column, descending if "-" precedes it. Those that lack it come last."""
    name = "name_es" if get_language() == "es" else "name_en"
    column = F(name if order.endswith("name") else order.removeprefix("-"))
    direction = column.desc if order.startswith("-") else column.asc
    return found.order_by(direction(nulls_last=True), name, "pk")


def fetch_first(
    found: QuerySet[Entry], supplements: Iterable[Supplement], most: int
) -> list[Entry]:
    """Return the first `most` entries of a search, fetching the data of only those."""
    return fetch_in_order(
        Entry.objects.all(), supplements, list(found.values_list("pk", flat=True)[:most])
    )


def fetch_in_order(
    among: QuerySet[Entry], supplements: Iterable[Supplement], pks: list[int]
) -> list[Entry]:
    """Return the entries with these primary keys, in that order, with their supplements set."""
    owners = {each.pk: each for each in supplements}
    plain = among.order_by().prefetch_related(None)
    whole = plain.only("supplement", "kind", "data", "edition").in_bulk(pks)
    for entry in whole.values():
        entry.supplement = owners[entry.supplement_id]
    return [whole[pk] for pk in pks if pk in whole]


def _rank_by_supplement(pks: list[int]) -> Case:
    return _rank(*(Q(supplement=pk) for pk in pks[:MAX_ORDERED]))


def _word_filter(word: str, anywhere: bool) -> Q:
    """Return a filter for entries that match a word by keyword, synonym or category."""
    starts = (Q(keywords__contains=f" {each}") for each in everyday_words.prefixes(word))
    kinds = Q(category__in=everyday_words.categories(word))
    # The plain test comes first, since on SQLite the other is a call into Python.
    typed = Q(keywords__contains=word)
    typed &= Q() if anywhere else Q(keywords__regex=word_start_pattern(word))
    return reduce(or_, starts, typed | kinds)


def _rank_by_name(words: str, name: str, other: str) -> Case:
    """Rank names that start with the words first, then names that contain them, then the rest."""
    return _rank(
        Q(**{f"{name}__startswith": words}),
        Q(**{f"{other}__startswith": words}),
        Q(**{f"{name}__contains": words}),
        # Entries of a category that the words name come last, unless their names match too.
        ~Q(category__in=everyday_words.categories(words)),
    )


def _rank(*tests: Q) -> Case:
    """Return an expression for the index of the first test that an entry passes."""
    return Case(*(When(test, then=at) for at, test in enumerate(tests)), default=len(tests))
