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
    name = "name_es" if get_language() == "es" else "name_en"
    found = Entry.objects.filter(supplement__in=supplements, kind__in=kinds)
    for word in words.split()[:MAX_WORDS]:
        found = found.filter(keywords__contains=word)
    rank = Case(
        When(Q(name_en=words) | Q(name_es=words), then=0),
        When(Q(**{f"{name}__startswith": words}), then=1),
        When(Q(name_en__startswith=words) | Q(name_es__startswith=words), then=2),
        default=3,
    )
    return found.prefetch_related("supplement").order_by(rank, name, "pk")
