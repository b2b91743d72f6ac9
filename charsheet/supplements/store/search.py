"""Finding entries by name, in either language and without case or accents."""

from collections.abc import Iterable, Sequence

from django.db.models import Case, Q, QuerySet, When
from django.utils.translation import get_language

from charsheet.supplements.models import Entry, Supplement
from rules.text import fold

MAX_WORDS = 10


def search(supplements: Iterable[Supplement], kinds: Sequence[str], typed: str) -> QuerySet[Entry]:
    """Entries that hold every word. Names that start with them come first."""
    words = fold(typed[:200].replace("\0", ""))
    name, other = ("name_es", "name_en") if get_language() == "es" else ("name_en", "name_es")
    found = Entry.objects.filter(supplement__in=supplements, kind__in=kinds)
    for word in words.split()[:MAX_WORDS]:
        found = found.filter(keywords__contains=word)
    rank = Case(
        When(Q(name_en=words) | Q(name_es=words), then=0),
        When(**{f"{name}__startswith": words}, then=1),
        When(**{f"{other}__startswith": words}, then=2),
        default=3,
    )
    return found.prefetch_related("supplement").order_by(*[rank] * bool(words), name, "pk")


def best(supplements: Iterable[Supplement], kind: str, typed: str, most: int) -> list[Entry]:
    """The first of them. Only those are fetched whole."""
    owners = {each.pk: each for each in supplements}
    pks = list(search(owners.values(), [kind], typed).values_list("pk", flat=True)[:most])
    found = Entry.objects.only("supplement", "kind", "data").in_bulk(pks)
    for entry in found.values():
        entry.supplement = owners[entry.supplement_id]
    return [found[pk] for pk in pks if pk in found]
