"""Undo as a kind of action. It takes today's rights, and makes or loses no gear or money."""

from dataclasses import dataclass
from decimal import Decimal
from functools import cached_property
from typing import Any

from charsheet import access
from charsheet.characters import models
from charsheet.characters.services.action_kinds import ActionKind, Target
from charsheet.characters.services.catalogues import TrustedCatalogues
from rules.campaign import money, proposals, validation
from rules.character import Character
from rules.core.refusals import Refusal
from rules.sheet import Sheet


@dataclass(frozen=True, kw_only=True)
class Undo(ActionKind):
    action: models.Action

    def permits(self, rights: access.Rights) -> bool:
        return rights.is_member if self.action.parties else rights.is_player_or_gm

    def needs_approval(self, target: Target, after: Character) -> bool:
        if self.action.parties:
            return False
        is_here = self.action.campaign == target.record.campaign_id
        returns_gear = is_here and self.action.in_play and not self._is_redo
        before, catalogues = target.sheet.character, TrustedCatalogues(target.record)
        return proposals.needs_approval(before, after, catalogues, returns_gear)

    def check(self, target: Target, after: Sheet) -> None:
        is_here = self.action.campaign == target.record.campaign_id
        if not is_here and validation.needs_gm(target.sheet.character, after.character):
            raise Refusal("done_elsewhere")
        has_other_effects = after.character.play.effects != target.sheet.character.play.effects
        if not is_here and has_other_effects and not target.rights.sets_conditions:
            raise Refusal("done_elsewhere")
        self._check_goods(target, after.character)
        super().check(target, after)

    def action_fields(self, changes: int) -> dict[str, Any]:
        undone = self.action
        return {"undoes": undone, "in_fight": undone.in_fight, "parties": undone.parties}

    @cached_property
    def _is_redo(self) -> bool:
        action, is_redo = self.action, False
        while action.undoes:
            action, is_redo = action.undoes, not is_redo
        return is_redo

    def _check_goods(self, target: Target, reverted: Character) -> None:
        action, record, sheet = self.action, target.record, target.sheet
        is_here, now = action.campaign == record.campaign_id, sheet.character
        if action.parties and not is_here:
            raise Refusal("party_to_it_left")
        if action.parties or sheet.terms.keeps_accounts:
            money.check_undo(now, reverted)
        if not sheet.terms.keeps_accounts or not money.changes_goods(now, reverted):
            return
        if not (is_here and (action.accounted or action.in_fight)):
            raise Refusal("undo_unaccounted")
        # A price can't be put back on more things than it was taken off.
        gained = action.changes.get(character=record).worth_gained
        if gained and money.worth_gained(reverted, now) != Decimal(gained):
            raise Refusal("changed_since")
        is_refund = reverted.play.money > now.play.money and not action.parties
        # To do it again is to do it today, when a player can't award themselves anything.
        gain = reverted.play.money - now.play.money + money.worth_gained(now, reverted)
        is_an_award = self._is_redo and not action.parties and gain > 0
        if is_an_award and not target.rights.is_gm:
            raise Refusal("money_from_gm")
        if (
            is_refund
            and now.in_play
            and not target.rights.is_gm
            and _has_played_since(action, record)
        ):
            raise Refusal("too_late_for_a_refund")


def _has_played_since(action: models.Action, record: models.Character) -> bool:
    approvals = record.versions.filter(approved_at__gt=action.made_at)
    fights = record.changes.filter(action__gt=action.pk, action__in_fight=True)
    return approvals.exists() or fights.exists()
