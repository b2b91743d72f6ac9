"""Finding, starting and changing a campaign."""

from dataclasses import replace
from functools import partial
from typing import Any

from django.db.models import QuerySet

from charsheet import access
from charsheet.accounts.models import User
from charsheet.campaigns.models import Campaign
from charsheet.characters.models import Character
from charsheet.characters.services import actions
from charsheet.characters.services.action_kinds import CampaignChange
from charsheet.characters.services.files import set_rules_from_files
from charsheet.core import quotas
from charsheet.core.conflicts import check_unchanged
from charsheet.core.errors import get_or_raise
from charsheet.core.idempotency import atomic
from charsheet.formats import values
from charsheet.supplements.models import Supplement
from rules.core.refusals import Refusal
from rules.core.text import fingerprint
from rules.edits.character import follow_starting_money


def as_member(user: User, pk: int) -> Campaign:
    """Return a campaign that the user is in, or raise NotFound."""
    return get_or_raise(Campaign, access.campaigns_to_view(user), pk=pk)


def as_gm(user: User, pk: int) -> Campaign:
    """Return a campaign that the user is a GM of, or raise NotFound."""
    return get_or_raise(Campaign, access.campaigns_to_run(user), pk=pk)


def is_gm(user: User, pk: int) -> bool:
    return Campaign.objects.filter(access.campaigns_to_run(user), pk=pk).exists()


@atomic()
def start(*, user: User, supplements: Any = (), **fields: Any) -> Campaign:
    quotas.check(user.memberships, quotas.CAMPAIGNS_OF_A_USER)
    campaign = Campaign.objects.create(**fields)
    campaign.supplements.set(supplements)
    campaign.memberships.create(user=user, is_gm=True)
    return campaign


@atomic()
def change(*, user: User, pk: int, supplements: Any = None, **fields: Any) -> None:
    """Save a campaign's settings. Characters still in creation follow its new starting money."""
    campaign = lock(as_gm(user, pk))
    Campaign.objects.filter(pk=pk).update(**fields)
    if supplements is not None:
        campaign.supplements.set(supplements)
    Character.objects.filter(campaign=campaign).update_with_revision()
    was = campaign.rules.starting_money
    if Campaign.objects.get(pk=pk).rules.starting_money != was:
        creating = campaign.characters.filter(npc=False, in_play=False).values_list("pk", flat=True)
        edits = dict.fromkeys(creating, partial(follow_starting_money, was=was))
        actions.apply_edits(user=user, edits=edits, kind=CampaignChange())


def read_settings(campaign: Campaign) -> tuple[object, ...]:
    """Return all that a campaign's settings pages can change, to tell later whether it has."""
    allowed = set(campaign.supplements.values_list("pk", flat=True))
    return campaign.name, campaign.description, campaign.open_sheets, campaign.settings, allowed


@atomic()
def update_settings(*, user: User, pk: int, read: tuple[object, ...], **fields: Any) -> None:
    """Save a campaign's settings, provided that they are still as they were `read`."""
    check_unchanged(read, read_settings(lock(as_gm(user, pk))))
    change(user=user, pk=pk, **fields)


@atomic()
def write_notes(*, user: User, pk: int, notes: str, seen: str) -> None:
    """Save the GM's notes, unless they have changed since their fingerprint was `seen`."""
    campaign = lock(as_gm(user, pk))
    if seen != fingerprint(campaign.notes) and notes != campaign.notes:
        raise Refusal("edited_elsewhere")
    Campaign.objects.filter(pk=pk).update(notes=notes)


def lock(campaign: Campaign) -> Campaign:
    """Lock a campaign, give it a new revision, and return it freshly read."""
    Campaign.objects.filter(pk=campaign.pk).update_with_revision()
    return get_or_raise(Campaign, pk=campaign.pk)


def lock_and_notify(campaign: Campaign) -> Campaign:
    """Lock a campaign, and make its members' pages ask again what is waiting for them."""
    locked = lock(campaign)
    Campaign.objects.filter(pk=campaign.pk).notify_members()
    return locked


def shareable_supplements(user: User, pk: int | None) -> QuerySet[Supplement]:
    """Return the supplements that a GM may allow in a campaign, or in a new one."""
    return Supplement.objects.filter(access.supplements_to_allow(user, pk)).distinct()


@atomic()
def allow_supplement(*, user: User, pk: int, slug: str) -> Supplement:
    campaign = lock(as_gm(user, pk))
    supplement = get_or_raise(shareable_supplements(user, pk), slug=slug)
    change(user=user, pk=pk, supplements=[*campaign.supplements.all(), supplement])
    return supplement


@atomic()
def put_first(*, user: User, pk: int, slug: str) -> None:
    """Move a supplement to the front of a campaign's order."""
    campaign = lock(as_gm(user, pk))
    first = get_or_raise(campaign.supplements, slug=slug)
    slugs = dict.fromkeys(each.slug for each in (first, *campaign.allowed))
    Campaign.objects.filter(pk=pk).update(supplement_order=" ".join(slugs))


@atomic()
def set_ruleset(*, user: User, pk: int, original: dict[str, Any], **changes: Any) -> None:
    """Set a campaign's attributes or body, and its players' characters'. An NPC keeps its own."""
    campaign = lock(as_gm(user, pk))
    change(user=user, pk=pk, settings=values.dump(replace(campaign.rules, **changes)))
    party = campaign.characters.party().values_list("pk", flat=True)
    edits = dict.fromkeys(party, partial(set_rules_from_files, original=original, **changes))
    actions.apply_edits(user=user, edits=edits)
