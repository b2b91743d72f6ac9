"""Making, finding and ending share links."""

from django.db.models import QuerySet

from charsheet.access import sharing
from charsheet.accounts.models import User
from charsheet.characters import store
from charsheet.characters.services.roster import get_managed
from charsheet.core.idempotency import atomic
from charsheet.sharing.models import ShareLink


def working() -> QuerySet[ShareLink]:
    found = ShareLink.objects.filter(sharing.links_that_work())
    return found.select_related("character__campaign", "maker")


@atomic()
def share(*, user: User, pk: int) -> None:
    """Give a character a share link, unless it has one that works."""
    store.lock([pk])
    record = get_managed(user, pk)
    if not working().filter(character=record).exists():
        ShareLink.objects.filter(character=record).delete()
        ShareLink.objects.create(character=record, maker=user)


@atomic()
def end_link(*, user: User, pk: int) -> None:
    store.lock([pk])
    ShareLink.objects.filter(character=get_managed(user, pk)).delete()
