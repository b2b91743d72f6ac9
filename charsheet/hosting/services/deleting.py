"""Deleting an account, so that nobody else loses anything."""

from collections.abc import Mapping
from dataclasses import dataclass

from axes.utils import reset
from django.db.models import F, QuerySet

from charsheet import access
from charsheet.accounts.models import User
from charsheet.accounts.services import lock_accounts
from charsheet.campaigns.models import Campaign, Membership
from charsheet.characters.models import Character
from charsheet.characters.services import roster
from charsheet.core.errors import get_or_raise
from charsheet.core.idempotency import atomic
from charsheet.core.revisions import new_revision
from charsheet.party.services import members
from charsheet.supplements.models import Supplement
from rules.core.refusals import Refusal
from rules.core.text import Text

NOBODY = Text("a deleted account", "una cuenta eliminada")
_GUESTS_LAST = F("user__guest_of").asc(nulls_first=True)


@dataclass(frozen=True)
class Consequences:
    """What deleting an account would do."""

    characters: list[Character]
    # Those that have no other member.
    deleted_campaigns: list[Campaign]
    left_campaigns: list[Campaign]
    # For each of those that needs another GM: who could be it, the likeliest first.
    successors: dict[Campaign, list[Membership]]
    deleted_supplements: list[Supplement]
    # Those that other people's campaigns allow.
    passed_supplements: list[Supplement]


def foresee(user: User) -> Consequences:
    joined = Campaign.objects.filter(access.campaigns_to_view(user)).order_by("pk")
    others = {campaign: list(_other_members(user, campaign)) for campaign in joined}
    alone = [campaign for campaign, rest in others.items() if not rest]
    lasting = Campaign.objects.exclude(pk__in=[campaign.pk for campaign in alone])
    in_use, roles = user.supplements.filter(campaigns__in=lasting), access.roles_of(user)
    return Consequences(
        characters=Character.objects.filter(access.characters_played_by(user)).by_name(),
        deleted_campaigns=alone,
        left_campaigns=[campaign for campaign, rest in others.items() if rest],
        successors={
            campaign: rest
            for campaign, rest in others.items()
            if roles[campaign.pk] and rest and not rest[0].is_gm
        },
        deleted_supplements=list(user.supplements.exclude(pk__in=in_use).order_by("pk")),
        passed_supplements=list(in_use.distinct().order_by("pk")),
    )


def check_deletable(user: User) -> None:
    """Refuse if the user may not delete their own account."""
    if user.is_demo:
        raise Refusal("demo_is_shared")
    others, admins = (x.exclude(pk=user.pk) for x in (User.objects.real(), User.objects.admins()))
    if access.runs_the_site(user) and others.exists() and not admins.exists():
        raise Refusal("last_admin")


@atomic()
def delete_own_account(*, user: User, successors: Mapping[int, int]) -> None:
    """Delete the user. `successors` has the membership that takes over, by the campaign's id."""
    lock_accounts()
    user = get_or_raise(User, pk=user.pk)
    check_deletable(user)
    delete_account(user, successors)


def delete_account(user: User, successors: Mapping[int, int]) -> None:
    """Delete a user, in the caller's transaction, after handing on what other people use."""
    # Locked first, so that nobody joins one that is about to be deleted.
    Campaign.objects.filter(access.campaigns_to_view(user)).update_with_revision()
    consequences = foresee(user)
    for campaign, candidates in consequences.successors.items():
        successor = successors.get(campaign.pk, candidates[0].pk)
        members.set_gm(user=user, pk=campaign.pk, member_pk=successor, is_gm=True)
    for campaign in consequences.deleted_campaigns:
        members.delete_campaign(user=user, pk=campaign.pk)
    for supplement in consequences.passed_supplements:
        _pass_to_a_gm(user, supplement)
    for campaign in consequences.left_campaigns:
        members.leave(user=user, pk=campaign.pk)
    for record in Character.objects.filter(access.characters_played_by(user)):
        roster.delete(user=user, pk=record.pk)
    _erase_name(user)
    user.delete()


def _other_members(user: User, campaign: Campaign) -> QuerySet[Membership]:
    """Return them by who should run it: those who can log in, GMs, accounts, the earliest."""
    others = campaign.memberships.exclude(user=user).select_related("user")
    return others.order_by("-user__is_active", "user__is_demo", "-is_gm", _GUESTS_LAST, "pk")


def _pass_to_a_gm(user: User, supplement: Supplement) -> None:
    """Give a supplement to a GM of the oldest campaign that allows it."""
    gms = Membership.objects.filter(campaign__supplements=supplement, is_gm=True).exclude(user=user)
    heir = gms.order_by("-user__is_active", "user__is_demo", _GUESTS_LAST, "campaign", "pk")[0]
    user.supplements.filter(pk=supplement.pk).update(owner=heir.user, revision=new_revision())


def _erase_name(user: User) -> None:
    """Take a user's name out of what stores it as text. Logs only point to their authors."""
    reset(username=user.folded_name)
    Character.objects.filter(comments__author=user).update_with_revision()
    roster.rename_in_handovers(user.username, NOBODY)
