"""People and characters joining a campaign and leaving it, as all do when it is deleted."""

from dataclasses import replace

from django.db.models import QuerySet

from charsheet import access
from charsheet.accounts.models import User
from charsheet.campaigns.models import Campaign, Membership, new_invitation
from charsheet.characters import store
from charsheet.characters.models import Character, Characters, Kind
from charsheet.characters.services import actions, roster
from charsheet.characters.services.action_kinds import CampaignChange, OwnerChange
from charsheet.characters.services.catalogues import TrustedCatalogues
from charsheet.characters.store import proposals
from charsheet.characters.store.history import last_departure
from charsheet.core import quotas
from charsheet.core.errors import get_or_raise
from charsheet.core.idempotency import atomic
from charsheet.party.services.campaigns import as_gm, as_member, lock
from rules import character as game
from rules.campaign import money
from rules.campaign.approval import Departure
from rules.campaign.proposals import as_it_left
from rules.core.refusals import Refusal
from rules.core.text import Text
from rules.edits.character import join_campaign, leave_campaign, with_campaign_rules
from rules.edits.effects import with_conditions_only
from rules.sheet.differences import Difference


def get_by_invitation(invitation: str) -> Campaign:
    return get_or_raise(Campaign.objects.exclude(invitation=""), invitation=invitation)


@atomic()
def set_invitation(*, user: User, pk: int, open: bool) -> None:
    """Make a new invitation link, or revoke it. Either way, the old link stops working."""
    Campaign.objects.filter(pk=as_gm(user, pk).pk).update(
        invitation=new_invitation() if open else ""
    )


@atomic()
def delete_campaign(*, user: User, pk: int) -> None:
    campaign = lock(as_gm(user, pk))
    campaign.characters.filter(kind=Kind.CREATURE).delete()
    # Whatever is left in the stash goes to a GM, as a character.
    campaign.characters.filter(kind=Kind.STASH, items=None, play__money__isnull=True).delete()
    campaign.characters.filter(kind=Kind.STASH).update(kind="")
    _release_characters(user, campaign, campaign.characters.all())
    campaign.delete()


@atomic()
def join(*, user: User, invitation: str) -> Campaign:
    campaign = lock(get_by_invitation(invitation))
    if not access.may_settle_in(user, campaign.pk):
        raise Refusal("needs_account")
    quotas.check(user.memberships.exclude(campaign=campaign), quotas.CAMPAIGNS_OF_A_USER)
    quotas.check(campaign.memberships.exclude(user=user), quotas.MEMBERS_OF_A_CAMPAIGN)
    campaign.memberships.get_or_create(user=user)
    return campaign


@atomic()
def set_gm(*, user: User, pk: int, member_pk: int, is_gm: bool) -> None:
    campaign = lock(as_gm(user, pk))
    member = get_or_raise(campaign.memberships, pk=member_pk)
    if not is_gm:
        _hand_over_npcs(user, campaign, member)
    member.is_gm = is_gm
    member.save()


@atomic()
def remove_member(*, user: User, pk: int, member_pk: int) -> None:
    campaign = lock(as_gm(user, pk))
    _end_membership(user, campaign, get_or_raise(campaign.memberships, pk=member_pk))


@atomic()
def leave(*, user: User, pk: int) -> None:
    campaign = lock(as_member(user, pk))
    _end_membership(user, campaign, get_or_raise(campaign.memberships, user=user))


@atomic()
def create_character(*, user: User, pk: int, character: game.Character, npc: bool) -> Character:
    campaign = lock(as_gm(user, pk) if npc else as_member(user, pk))
    character = with_conditions_only(with_campaign_rules(character, campaign.rules))
    if not npc and campaign.rules.starting_money is not None:
        character = money.set_starting_money(character, campaign.rules.starting_money)
    return roster.create(user=user, character=character, campaign=campaign, npc=npc)


def free_characters(user: User) -> Characters:
    """Return the user's characters that could join a campaign."""
    return Character.objects.filter(
        access.characters_played_by(user), campaign=None, archived=False
    ).ordinary()


@atomic()
def bring_character(*, user: User, pk: int, character_pk: int, npc: bool) -> Character:
    """Put one of the user's characters into a campaign, or a copy of it as an NPC."""
    campaign = lock(as_gm(user, pk) if npc else as_member(user, pk))
    record = get_or_raise(free_characters(user).select_for_update(), pk=character_pk)
    quotas.check(campaign.characters, quotas.CHARACTERS_OF_A_CAMPAIGN)
    if npc:
        # An NPC belongs to the campaign, so the GM's own character stays theirs.
        record = roster.duplicate(user=user, pk=record.pk, same_name=True)
    approved = record.versions.filter(campaign=pk).order_by("pk").last()
    Character.objects.filter(pk=record.pk).update_with_revision(
        campaign=campaign, npc=npc, approved=approved
    )
    _enter_campaign(user, store.lock([record.pk])[0])
    return record


def _enter_campaign(user: User, record: Character) -> None:
    """Settle a character that has just joined. What it became while away may be a proposal."""
    assert record.campaign
    sheet = store.load_sheets([record])[record.pk]
    left = last_departure(record, sheet.character, record.campaign.pk)
    if left is None and sheet.terms.approved:
        # The first release kept no record of leaving.
        left = Departure(replace(sheet.character, build=sheet.terms.approved, in_play=True))
    # Going out and coming back in is no way to reopen creation, or to end it.
    in_play = record.in_play if record.npc else bool(left and left.character.in_play)
    now = entering = join_campaign(sheet, in_play, left)
    if left and in_play and not access.rights_over(user, record).is_gm:
        then = with_campaign_rules(left.character, sheet.terms.rules)
        entering = as_it_left(then, sheet.after(now), TrustedCatalogues(record))
    joined = Difference("campaign", "", "added", Text(record.campaign.name))
    kind = CampaignChange(headings={record.pk: joined})
    changed = actions.change(user=user, pk=record.pk, edit=lambda _: entering, kind=kind)
    if entering != now:
        proposals.save(changed.record, changed.sheet, now, from_elsewhere=True)


@atomic()
def withdraw_character(*, user: User, pk: int, character_pk: int) -> None:
    campaign = lock(as_member(user, pk))
    chosen = campaign.characters.ordinary().filter(access.characters_to_edit(user), pk=character_pk)
    get_or_raise(chosen)
    _release_characters(user, campaign, chosen)


def _end_membership(user: User, campaign: Campaign, member: Membership) -> None:
    _hand_over_npcs(user, campaign, member)
    _release_characters(user, campaign, campaign.characters.filter(owner=member.user_id))
    member.delete()


def _hand_over_npcs(user: User, campaign: Campaign, member: Membership) -> None:
    """Give a member's NPCs to another GM. Refuse if there is none."""
    other = campaign.memberships.filter(is_gm=True).exclude(pk=member.pk).first()
    if other is None:
        raise Refusal("last_gm")
    npcs = campaign.characters.filter(npc=True, owner=member.user_id).values_list("pk", flat=True)
    passed = Difference("owner", "", name=Text(other.user.username))
    kind = OwnerChange(owner=other.user, headings=dict.fromkeys(npcs, passed))
    actions.apply_edits(user=user, edits=dict.fromkeys(npcs, actions.unchanged), kind=kind)


def _release_characters(user: User, campaign: Campaign, characters: QuerySet[Character]) -> None:
    """Take characters out of a campaign, back to their owners. Approved versions stay on record."""
    party = list(characters.filter(npc=False).values_list("pk", flat=True))
    left = Difference("campaign", "", "removed", Text(campaign.name))
    kind = CampaignChange(headings=dict.fromkeys(party, left))
    actions.apply_edits(user=user, edits=dict.fromkeys(party, leave_campaign), kind=kind)
    released = Character.objects.filter(pk__in=characters)
    released.update_with_revision(campaign=None, npc=False, review="", approved=None)
    Campaign.objects.filter(pk=campaign.pk).notify_members()
