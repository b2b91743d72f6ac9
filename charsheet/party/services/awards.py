"""Awarding points, money and gear to a party."""

from collections.abc import Iterable
from decimal import Decimal
from functools import partial

from django.db.models import Q

from charsheet.accounts.models import User
from charsheet.campaigns.models import Campaign
from charsheet.characters import store
from charsheet.characters.models import Characters
from charsheet.characters.services import actions
from charsheet.characters.services.action_kinds import Award
from charsheet.core.idempotency import atomic
from charsheet.party.services import campaigns, giving
from rules.character import Character
from rules.core.text import Text
from rules.edits import character as edits
from rules.edits import trading
from rules.gear import ItemRow
from rules.sheet import Sheet
from rules.sheet.differences import Difference


def party_of(campaign: Campaign) -> Characters:
    """Return a campaign's players' characters, less the archived."""
    return store.records(Q(campaign=campaign)).party()


@atomic()
def award(
    *,
    user: User,
    pk: int,
    characters: Iterable[int],
    points: int,
    reason: str,
    coins: Decimal = Decimal(0),
    item: ItemRow | None = None,
    to_stash: bool = False,
) -> None:
    """Give each character the points, coins and item in full. The stash gets no points."""
    campaign = campaigns.lock(campaigns.as_gm(user, pk))
    pks = list(
        campaign.characters.filter(npc=False, pk__in=characters).values_list("pk", flat=True)
    )
    key = actions.new_key()
    parcel = trading.Parcel.of(item, coins).from_a_gm()

    def goods(sheet: Sheet) -> Character:
        return trading.receive(sheet.character, parcel, key)

    def everything(sheet: Sheet) -> Character:
        return (
            edits.award(sheet.after(goods(sheet)), key, points, reason) if points else goods(sheet)
        )

    awarded: dict[int, actions.Edit] = dict.fromkeys(pks, everything)
    if to_stash:
        awarded[giving.stash_of(campaign).pk] = partial(
            trading.add_to_stash, parcel=parcel, seed=key
        )
    # An award of points names its reason by itself.
    note = Difference("trade", "awarded", name=Text(reason))
    notes = dict.fromkeys(awarded, note) if coins or item else {}
    actions.apply_edits(user=user, edits=awarded, kind=Award(headings=notes))
