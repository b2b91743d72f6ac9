"""Writing, revealing, reading and deleting the entries of a journal."""

from collections.abc import Collection
from datetime import date
from typing import NamedTuple

from django.db.models import Q, QuerySet
from django.utils import timezone

from charsheet.access import journal as access
from charsheet.accounts.models import User
from charsheet.campaigns.models import Campaign
from charsheet.characters.services.roster import digest_of
from charsheet.core import quotas
from charsheet.core.conflicts import check_unchanged
from charsheet.core.errors import NotFound, get_or_raise
from charsheet.core.idempotency import atomic
from charsheet.formats.portraits import read_handout
from charsheet.journal.models import Entry, Picture, Reveal
from charsheet.party.services import campaigns
from rules.core.refusals import Refusal


class Words(NamedTuple):
    """What is typed of an entry."""

    title: str
    date: date
    text: str

    @classmethod
    def of(cls, entry: Entry) -> "Words":
        return cls(entry.title, entry.date, entry.text)


class Audience(NamedTuple):
    """Who reads an entry, besides GMs: the party, or some memberships, by id."""

    party: bool = False
    members: Collection[int] = ()

    @classmethod
    def of(cls, entry: Entry) -> "Audience":
        if entry.for_party:
            return cls(party=True)
        return cls(members=sorted(entry.reveals.values_list("member", flat=True)))


class NewPicture(NamedTuple):
    """An upload, or None for no picture, to take the place of the one whose digest is `seen`."""

    content: bytes | None
    seen: str


def get_entry(allowed: Q, pk: int, entry_pk: int) -> Entry:
    """Return an `allowed` entry of the campaign `pk`, or raise NotFound."""
    return get_or_raise(Entry, allowed, campaign=pk, pk=entry_pk)


def write(
    *, user: User, pk: int, words: Words, picture: bytes | None = None, for_party: bool = False
) -> Entry:
    """Add an entry, hidden unless it is `for_party`. Only a GM can add a hidden one."""
    image = None if picture is None else read_handout(picture)
    with atomic():
        campaign = _lock_campaign(user, pk)
        quotas.check(campaign.journal, quotas.ENTRIES_OF_A_JOURNAL)
        by_gm = campaigns.is_gm(user, pk)
        if not (by_gm or for_party):
            raise NotFound
        entry = campaign.journal.create(author=user, by_gm=by_gm, **words._asdict())
        _set_picture(entry, image)
        if for_party:
            _set_audience(user, entry, Audience(party=True))
        return entry


def edit(
    *, user: User, pk: int, entry_pk: int, read: Words, words: Words, picture: NewPicture | None
) -> None:
    """Save an entry, provided that what it replaces is still as it was `read`."""
    image = read_handout(picture.content) if picture and picture.content else None
    with atomic():
        _lock_campaign(user, pk)
        entry = get_entry(access.entries_to_edit(user), pk, entry_pk)
        check_unchanged(read, Words.of(entry))
        Entry.objects.filter(pk=entry.pk).update(**words._asdict())
        if picture:
            if picture.seen != entry.picture_digest:
                raise Refusal("picture_changed_elsewhere")
            _set_picture(entry, image)
        Campaign.objects.filter(pk=pk).notify_members()


@atomic()
def reveal(
    *, user: User, pk: int, entry_pk: int, audience: Audience, read: Audience | None = None
) -> None:
    """Show a GM's entry to exactly `audience`, provided that its audience is as it was `read`."""
    _lock_campaign(user, pk)
    entry = get_entry(access.entries_to_reveal(user), pk, entry_pk)
    if read is not None:
        check_unchanged(read, Audience.of(entry))
    _set_audience(user, entry, audience)


@atomic()
def delete(*, user: User, pk: int, entry_pk: int) -> None:
    _lock_campaign(user, pk)
    get_entry(access.entries_to_delete(user), pk, entry_pk).delete()
    Campaign.objects.filter(pk=pk).notify_members()


def unopened(user: User) -> QuerySet[Reveal]:
    """Return the reveals that are calling a user, in any campaign."""
    return Reveal.objects.filter(member__user=user, opened_at=None)


def mark_opened(*, user: User, pk: int, reveals: Collection[int]) -> None:
    """End the calls of some reveals, once the user has opened the journal that shows them."""
    # Most visits have nothing to write, and shouldn't wait for the lock.
    if reveals:
        with atomic():
            Campaign.objects.filter(pk=pk).notify_members()
            unopened(user).filter(pk__in=reveals).update(opened_at=timezone.now())


def _lock_campaign(user: User, pk: int) -> Campaign:
    return campaigns.lock(campaigns.as_member(user, pk))


def _set_picture(entry: Entry, image: bytes | None) -> None:
    Picture.objects.filter(entry=entry).delete()
    if image:
        others = Picture.objects.filter(entry__campaign=entry.campaign_id)
        quotas.check(others, quotas.PICTURES_OF_A_JOURNAL)
        Picture.objects.create(entry=entry, image=image)
    entry.picture_digest = digest_of(image) if image else ""
    entry.save(update_fields=["picture_digest"])


def _set_audience(user: User, entry: Entry, audience: Audience) -> None:
    """Call those who couldn't read an entry until now, and take it from those left out."""
    members = entry.campaign.memberships.exclude(user=user)
    if entry.by_gm:
        members = members.filter(is_gm=False)
    if not audience.party:
        members = members.filter(pk__in=audience.members)
    entry.reveals.exclude(member__in=members).delete()
    newcomers = members.exclude(reveals__entry=entry)
    Reveal.objects.bulk_create(Reveal(entry=entry, member=each) for each in newcomers)
    entry.for_party = audience.party
    entry.save(update_fields=["for_party"])
    Campaign.objects.filter(pk=entry.campaign_id).notify_members()
