"""A page of a journal, as one reader sees it."""

from collections import defaultdict
from collections.abc import Sequence
from datetime import timedelta

from django.db.models import Exists, F, OuterRef, Q, QuerySet, Subquery
from django.utils import timezone

from charsheet.access import journal as access
from charsheet.accounts.models import User
from charsheet.journal.models import Entry, Reveal

# How long an entry stays on top once it is opened, so that it doesn't move while it is being read.
NEW_FOR = timedelta(hours=1)


def entries_for(user: User, pk: int) -> QuerySet[Entry]:
    """Return what a user may read of a journal: what is new to them, and then the latest first.

    Each entry has the id of any `new_reveal`, and whether the user `may_edit`, `may_reveal` and
    `may_delete` it.
    """
    recent = Q(opened_at=None) | Q(opened_at__gt=timezone.now() - NEW_FOR)
    reveals = Reveal.objects.filter(recent, entry=OuterRef("pk"), member__user=user)
    entry = Entry.objects.filter(pk=OuterRef("pk"))
    readable = Entry.objects.filter(access.entries_to_read(user), campaign=pk)
    return (
        readable.select_related("author")
        .annotate(
            new_reveal=Subquery(reveals.values("pk")),
            may_edit=Exists(entry.filter(access.entries_to_edit(user))),
            may_reveal=Exists(entry.filter(access.entries_to_reveal(user))),
            may_delete=Exists(entry.filter(access.entries_to_delete(user))),
        )
        .order_by(F("new_reveal").desc(nulls_last=True), "-date", "-pk")
    )


def with_readers(entries: Sequence[Entry], is_gm: bool) -> list[tuple[Entry, list[str]]]:
    """Pair each entry with the names of the players chosen to read it. Only a GM is told those."""
    names = defaultdict(list)
    if is_gm:
        reveals = Reveal.objects.filter(entry__in=entries, entry__for_party=False)
        for pk, name in reveals.order_by("member").values_list("entry", "member__user__username"):
            names[pk].append(name)
    return [(entry, names[entry.pk]) for entry in entries]
