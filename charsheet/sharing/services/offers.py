"""Offering a character as a pregen or a gift, and taking, declining or withdrawing the offer."""

from django.db.models import Q, QuerySet

from charsheet.access import sharing
from charsheet.accounts.models import User
from charsheet.campaigns.models import Campaign
from charsheet.characters import store
from charsheet.characters.models import Character
from charsheet.characters.services import files, roster
from charsheet.core.errors import get_or_raise
from charsheet.core.idempotency import atomic
from charsheet.party.services import members
from charsheet.party.services.campaigns import as_member, lock
from charsheet.sharing.models import Offer
from charsheet.sharing.services.handover import check_can_pass, hand_over
from rules.core.refusals import Refusal


def standing(allowed: Q) -> QuerySet[Offer]:
    found = Offer.objects.filter(sharing.offers_that_stand(), allowed).order_by("pk")
    return found.select_related("character__campaign", "giver__user", "recipient__user")


def seen_by(user: User) -> QuerySet[Offer]:
    return standing(sharing.offers_to_take(user) | sharing.offers_to_withdraw(user))


def get_to_give(user: User, pk: int) -> Character:
    """Return a character that the user may give away, or raise NotFound."""
    return get_or_raise(store.records(sharing.characters_to_give(user)), pk=pk)


@atomic()
def offer_as_pregen(*, user: User, pk: int, pitch: str, with_notes: bool) -> None:
    """Offer a GM's character to the first member who takes it, or change that offer."""
    campaign, record = _lock_to_give(user, pk)
    giver = get_or_raise(campaign.memberships, user=user, is_gm=True)
    check_can_pass(campaign, record)
    Offer.objects.filter(character=record).exclude(recipient=None).delete()
    terms = {"giver": giver, "pitch": pitch, "approves": True, "withholds_notes": not with_notes}
    Offer.objects.update_or_create(character=record, defaults=terms)


@atomic()
def give(*, user: User, pk: int, member_pk: int, approves: bool, with_notes: bool) -> Offer:
    """Offer a character to one member, in place of any earlier offer. Only a GM has choices."""
    campaign, record = _lock_to_give(user, pk)
    giver = get_or_raise(campaign.memberships, user=user)
    recipient = get_or_raise(campaign.memberships.exclude(user=user), pk=member_pk)
    check_can_pass(campaign, record)
    Offer.objects.filter(character=record).delete()
    return Offer.objects.create(
        character=record,
        giver=giver,
        recipient=recipient,
        approves=giver.is_gm and approves,
        withholds_notes=giver.is_gm and not with_notes,
    )


def import_for(
    *, user: User, pk: int, member_pk: int, file: str, content: bytes, approves: bool
) -> tuple[Offer, files.FileReport]:
    """Give a member the character in a file. It is an NPC of the campaign until they accept."""
    character, image, report = files.examine_file(file, content)
    with atomic():
        named = files.name_after_file(character, file)
        record = members.create_character(user=user, pk=pk, character=named, npc=True)
        if image:
            roster.store_portrait(record, image)
        offer = give(
            user=user, pk=record.pk, member_pk=member_pk, approves=approves, with_notes=True
        )
    return offer, report


@atomic()
def take(*, user: User, pk: int, offer_pk: int) -> Character:
    """Take a pregen, or accept a gift. Of two who try at once, the second finds it gone."""
    campaign, offer = _lock_offer(user, pk, offer_pk, sharing.offers_to_take(user))
    if offer.closed_to.filter(pk=user.pk).exists():
        raise Refusal("one_pregen_each")
    check_can_pass(campaign, offer.character)
    hand_over(campaign, offer, user)
    offer.delete()
    if offer.recipient is None:
        # Or one player could take them all, and keep their gear.
        for other in standing(Q(recipient=None, character__campaign=pk)):
            other.closed_to.add(user)
    return get_or_raise(Character, pk=offer.character_id)


@atomic()
def decline(*, user: User, pk: int, offer_pk: int) -> None:
    _, offer = _lock_offer(user, pk, offer_pk, Q(recipient__user=user))
    offer.declined = True
    offer.save(update_fields=["declined"])


@atomic()
def withdraw(*, user: User, pk: int, offer_pk: int) -> None:
    _, offer = _lock_offer(user, pk, offer_pk, sharing.offers_to_withdraw(user))
    offer.delete()


def _lock_to_give(user: User, pk: int) -> tuple[Campaign, Character]:
    store.lock([pk])
    record = get_to_give(user, pk)
    assert record.campaign
    return record.campaign, record


def _lock_offer(user: User, pk: int, offer_pk: int, allowed: Q) -> tuple[Campaign, Offer]:
    """Lock a campaign, as every change to its characters does, and only then read the offer."""
    campaign = lock(as_member(user, pk))
    offer = standing(allowed).filter(character__campaign=pk, pk=offer_pk).first()
    if offer is None:
        raise Refusal("offer_gone")
    return campaign, offer
