"""Undo as a kind of action: what keeps it from making or losing gear and money."""

from dataclasses import dataclass, replace
from decimal import Decimal
from typing import Any

from charsheet import access
from charsheet.characters import models
from charsheet.characters.services.action_kinds import ActionKind, Target
from rules.campaign import money
from rules.character import Character
from rules.core.refusals import Refusal
from rules.sheet import Sheet


@dataclass(frozen=True, kw_only=True)
class Undo(ActionKind):
    action: models.Action
    # Whether the user is a GM where the action was done.
    by_gm: bool

    def permits(self, rights: access.Rights) -> bool:
        return True

    def check(self, target: Target, after: Sheet) -> None:
        self._check_goods(target, after.character)
        super().check(target._replace(rights=replace(target.rights, is_gm=self.by_gm)), after)

    def action_fields(self, changes: int) -> dict[str, Any]:
        kept = ("campaign", "in_fight", "parties")
        return {"undoes": self.action, **{name: getattr(self.action, name) for name in kept}}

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
        if is_refund and now.in_play and not self.by_gm and _has_played_since(action, record):
            raise Refusal("too_late_for_a_refund")


def _has_played_since(action: models.Action, record: models.Character) -> bool:
    approvals = record.versions.filter(approved_at__gt=action.made_at)
    fights = record.changes.filter(action__gt=action.pk, action__in_fight=True)
    return approvals.exists() or fights.exists()
