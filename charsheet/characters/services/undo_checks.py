"""What keeps an undo from making or losing gear and money."""

from decimal import Decimal

from charsheet.characters import models
from rules.campaign import money
from rules.character import Character
from rules.core.refusals import Refusal
from rules.sheet import Sheet


def check(
    action: models.Action, record: models.Character, sheet: Sheet, reverted: Character, by_gm: bool
) -> None:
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
    if is_refund and now.in_play and not by_gm and _has_played_since(action, record):
        raise Refusal("too_late_for_a_refund")


def _has_played_since(action: models.Action, record: models.Character) -> bool:
    approvals = record.versions.filter(approved_at__gt=action.made_at)
    fights = record.changes.filter(action__gt=action.pk, action__in_fight=True)
    return approvals.exists() or fights.exists()
