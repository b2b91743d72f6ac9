"""Retiring a character from its party, and bringing it back."""

from collections.abc import Mapping
from dataclasses import dataclass
from typing import Any

from charsheet import access
from charsheet.accounts.models import User
from charsheet.campaigns.models import Campaign
from charsheet.characters.models import Character, Kind
from charsheet.characters.services import actions
from charsheet.characters.services.action_kinds import CampaignChange, Target, Transfer
from charsheet.core.errors import get_or_raise
from charsheet.core.idempotency import atomic
from charsheet.party.services import campaigns, giving
from rules import character as game
from rules.core.refusals import Refusal
from rules.edits import trading
from rules.sheet import Sheet
from rules.sheet.differences import Difference


@dataclass(frozen=True, kw_only=True)
class Retirement(CampaignChange):
    """A character leaving its party or coming back to it, by its player's word or a GM's."""

    archived: bool

    def record_fields(self, target: Target) -> dict[str, Any]:
        return {"archived": self.archived}


class Bequest(Transfer):
    """A retirement that leaves everything to the stash. The gift can be undone once it is back."""

    def record_fields(self, target: Target) -> dict[str, Any]:
        return {} if target.record.kind == Kind.STASH else {"archived": True}


def get_character(user: User, campaign: Campaign, pk: int) -> Character:
    """Return a character of the campaign that the user may retire, or raise NotFound."""
    return get_or_raise(campaign.characters.ordinary(), access.characters_to_edit(user), pk=pk)


@atomic()
def retire(*, user: User, pk: int, character_pk: int, to_stash: bool) -> None:
    """Archive a character and, if asked, move its gear and money to the stash, as one action."""
    campaign = campaigns.lock_and_notify(campaigns.as_member(user, pk))
    record = get_character(user, campaign, character_pk)
    if record.archived:
        raise Refusal("already_retired", name=record.name)
    if not to_stash:
        _set_retired(user, record, retired=True)
        return
    stash = giving.stash_of(campaign)

    def effect(sheets: Mapping[int, Sheet]) -> dict[int, game.Character]:
        left, received = giving.hand_over(user, record, stash, sheets, trading.take_everything)
        return {record.pk: left, stash.pk: received}

    notes = {
        record.pk: Difference("transfer", "bequeathed", name=giving.STASH),
        stash.pk: Difference("transfer", "received", name=giving.name_of(record)),
    }
    actions.apply(user=user, pks=notes, effect=effect, kind=Bequest(headings=notes))


@atomic()
def bring_back(*, user: User, pk: int, character_pk: int) -> None:
    campaign = campaigns.lock_and_notify(campaigns.as_member(user, pk))
    record = get_character(user, campaign, character_pk)
    if record.archived:
        _set_retired(user, record, retired=False)


def _set_retired(user: User, record: Character, retired: bool) -> None:
    heading = Difference("state", "retired" if retired else "unarchived")
    kind = Retirement(archived=retired, headings={record.pk: heading})
    actions.change(user=user, pk=record.pk, edit=actions.unchanged, kind=kind)
