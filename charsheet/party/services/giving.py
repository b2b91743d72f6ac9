"""Gear and money passing between a party's members and its stash. Each is one action."""

from collections.abc import Callable, Mapping
from decimal import Decimal
from functools import partial

from django.db.models import Q, QuerySet

from charsheet import access
from charsheet.accounts.models import User
from charsheet.campaigns.models import Campaign
from charsheet.characters import store
from charsheet.characters.models import Action, Character, Characters, Kind
from charsheet.characters.services import actions, undo
from charsheet.characters.services.action_kinds import Sale, Transfer
from charsheet.characters.services.catalogues import TrustedCatalogues
from charsheet.core.errors import get_or_raise
from charsheet.core.idempotency import atomic
from charsheet.formats import values
from charsheet.party.services import campaigns
from charsheet.wording.numbers import text
from rules import character as game
from rules.campaign import money
from rules.campaign.proposals import is_ordinary_gear
from rules.core.refusals import Refusal
from rules.core.text import Text
from rules.edits import trading
from rules.edits.trading import Parcel
from rules.sheet import Sheet
from rules.sheet.differences import Difference

STASH = Text("the stash", "el fondo común")
# Who an NPC is may be a secret.
GM = Text("the GM", "el Narrador")
# Takes gear or money off a sheet, and returns the character left and what was taken.
TakeParcel = Callable[[Sheet], tuple[game.Character, Parcel]]


def party(campaign: Campaign) -> Characters:
    return campaign.characters.party()


def stash_of(campaign: Campaign) -> Character:
    """Return a campaign's stash, creating it on first use, so lock the campaign first.

    Like an NPC, it is owned by one of the GMs.
    """
    if stash := campaign.characters.filter(kind=Kind.STASH).first():
        return stash
    gm = campaign.memberships.filter(is_gm=True).earliest("pk").user
    name = text(STASH).capitalize()
    return campaign.characters.create(owner=gm, name=name, npc=True, kind=Kind.STASH)


def heir_of_stash(campaign: Campaign) -> User | None:
    """Return who keeps the stash if the campaign is deleted, or None if it is empty."""
    stashes = campaign.characters.filter(kind=Kind.STASH).select_related("owner")
    stash = stashes.filter(Q(items__isnull=False) | Q(play__money__isnull=False)).first()
    return stash.owner if stash else None


def name_of(record: Character) -> Text:
    return STASH if record.kind == Kind.STASH else Text(record.name)


@atomic()
def give(*, user: User, pk: int, to: int | None, taking: TakeParcel) -> actions.Changed:
    """Give gear or money to another of the party or, with `to` None, to the stash."""
    store.lock([pk])
    giver = get_or_raise(Character, access.characters_to_edit(user), pk=pk)
    campaign = campaigns.as_member(user, giver.campaign_id or 0)
    taker = (
        stash_of(campaign) if to is None else party(campaign).exclude(pk=pk).filter(pk=to).first()
    )
    if taker is None:
        raise Refusal("not_in_the_party")
    return _transfer(user, giver, taker, taking).changed[pk]


@atomic()
def claim(*, user: User, pk: int, character_pk: int, taking: TakeParcel) -> None:
    """Move gear or money from the stash to a character."""
    campaign = campaigns.lock(campaigns.as_member(user, pk))
    taker = get_or_raise(party(campaign), access.characters_to_edit(user), pk=character_pk)
    try:
        _transfer(user, stash_of(campaign), taker, taking)
    except Refusal as refusal:
        raise Refusal("already_taken") if refusal.code == "row_gone" else refusal from refusal


def _transfer(
    user: User, giver: Character, taker: Character, taking: TakeParcel
) -> actions.Applied:
    def effect(sheets: Mapping[int, Sheet]) -> dict[int, game.Character]:
        left, received = hand_over(user, giver, taker, sheets, taking)
        return {giver.pk: left, taker.pk: received}

    verb = "taken" if giver.kind == Kind.STASH else "gave"
    notes = {
        giver.pk: Difference("transfer", verb, name=name_of(taker)),
        taker.pk: Difference(
            "transfer", "received", name=GM if giver.npc and verb == "gave" else name_of(giver)
        ),
    }
    return actions.apply(user=user, pks=notes, effect=effect, kind=Transfer(headings=notes))


def hand_over(
    user: User, giver: Character, taker: Character, sheets: Mapping[int, Sheet], taking: TakeParcel
) -> tuple[game.Character, game.Character]:
    """Return the giver and the taker after a parcel has passed between them."""
    for sheet in sheets.values():
        trading.check_may_trade(sheet)
    left, parcel = taking(sheets[giver.pk])
    _check_is_its_own(user, giver, sheets[giver.pk], parcel)
    parcel = parcel.from_a_gm() if giver.npc and giver.kind != Kind.STASH else parcel
    return left, trading.receive(sheets[taker.pk].character, parcel, actions.new_key())


def _check_is_its_own(user: User, giver: Character, sheet: Sheet, parcel: Parcel) -> None:
    """Refuse to pass on gear that a player made up for a character which no GM has approved."""
    if giver.npc or giver.in_play or access.rights_over(user, giver).is_gm:
        return
    catalogues = TrustedCatalogues(giver)
    for row, _ in parcel.items.values():
        if not is_ordinary_gear(row, sheet.character, catalogues):
            raise Refusal("not_yet_approved", name=row.name)


def recipients(campaign: Campaign) -> Characters:
    """Return those of the party who can receive: where accounts are kept, only those in play."""
    everyone = party(campaign)
    return everyone if campaign.rules.starting_money is None else everyone.filter(in_play=True)


def living(characters: Characters) -> list[Character]:
    """Return those who aren't dead, by name."""
    states = ((each, values.load(game.PlayState, each.play)) for each in characters.by_name())
    return [each for each, play in states if "dead" not in play.conditions]


@atomic()
def split_money(*, user: User, pk: int) -> None:
    """Share the stash's money equally among the living recipients."""
    campaign = campaigns.lock(campaigns.as_member(user, pk))
    stash, members = stash_of(campaign), living(recipients(campaign))

    def effect(sheets: Mapping[int, Sheet]) -> dict[int, game.Character]:
        share = trading.share_of(sheets[stash.pk].character.play.money, len(members))
        paid = {each.pk: money.plus_money(sheets[each.pk].character, share) for each in members}
        return paid | {
            stash.pk: money.plus_money(sheets[stash.pk].character, -share * len(members))
        }

    names = Text(", ".join(each.name for each in members)[:1000])
    notes = {each.pk: Difference("transfer", "received", name=STASH) for each in members}
    notes[stash.pk] = Difference("transfer", "split", name=names)
    actions.apply(user=user, pks=notes, effect=effect, kind=Transfer(headings=notes))


@atomic()
def discard(*, user: User, pk: int, key: str, count: Decimal | None = None) -> None:
    """Throw away an item of the stash, as a GM."""
    stash = stash_of(campaigns.lock(campaigns.as_gm(user, pk)))
    edit = partial(trading.discard, key=key, count=count)
    actions.change(user=user, pk=stash.pk, edit=edit, kind=Sale())


def undoable_actions(user: User, pk: int) -> QuerySet[Action]:
    """Return the actions on a campaign's stash that the user may undo."""
    of_the_stash = Action.objects.filter(changes__character__kind=Kind.STASH, campaign=pk)
    return of_the_stash.filter(access.actions_to_undo(user), in_fight=False, changes_campaign=False)


@atomic()
def undo_action(*, user: User, pk: int, action_pk: int, for_the_rest: bool = False) -> None:
    campaigns.lock(campaigns.as_member(user, pk))
    undo.undo_for_all(user, get_or_raise(undoable_actions(user, pk), pk=action_pk), for_the_rest)
