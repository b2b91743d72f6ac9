"""Which gear needs a GM's approval, and what a character brings back from elsewhere."""

from collections.abc import Callable
from dataclasses import replace
from decimal import ROUND_DOWN, Decimal
from typing import NamedTuple

from rules.campaign import money
from rules.character import Character, with_rows
from rules.core import limits
from rules.gear import Approval, ItemRow, ItemState
from rules.sheet import Sheet


def update_approvals(
    sheet: Sheet, edited: Character, is_listed: Callable[[ItemRow], bool], by_gm: bool
) -> Character:
    """Set `approval` on the items that an edit touched, whatever the edit or a file put there."""
    before = sheet.character
    old, new = before.build.items, edited.build.items
    if (old, before.play.items) == (new, edited.play.items):
        return edited
    had, has = money.owned_counts(before), money.owned_counts(edited)
    awaited = [row.entry for row in old.values() if row.approval == "awaited"]
    is_reviewed = sheet.terms.campaign is not None and before.in_play

    def approval(key: str, row: ItemRow) -> Approval:
        was = old.get(key)
        if was and was.entry == row.entry and has[key] <= had[key]:
            return was.approval
        if (was and was.approval == "awaited") or row.entry in awaited:
            return "awaited"
        return "not_needed" if is_reviewed and (by_gm or is_listed(row)) else ""

    wrong = {k: due for k, row in new.items() if (due := approval(k, row)) != row.approval}
    return with_approvals(edited, wrong)


def with_approvals(character: Character, approvals: dict[str, Approval]) -> Character:
    rows = character.build.items
    changed = {
        k: replace(rows[k], approval=x) for k, x in approvals.items() if rows[k].approval != x
    }
    return with_rows(character, "items", {**rows, **changed}) if changed else character


class Departure(NamedTuple):
    """A character as it was when it last left a campaign."""

    character: Character
    # Whether the campaign kept accounts then.
    accounted: bool


def reconcile_on_join(sheet: Sheet, character: Character, left: Departure | None) -> Character:
    """Settle the money and gear of a character that joins a campaign.

    One that is still being created pays for its gear out of what it had here, or the starting
    money. One that comes back in play has what it gained elsewhere held for a GM's approval.
    """
    starting = sheet.terms.rules.starting_money
    own = left.character if left else Character()
    had_money = own.play.money - (own.ledger.held_money if left and left.accounted else 0)
    if not character.in_play:
        if starting is None:
            return character
        funds = had_money + money.worth(own) if left and left.accounted else starting
        return money.set_starting_money(character, funds)
    if left is None:
        return character
    had, has = money.owned_counts(own), money.owned_counts(character)
    approvals: dict[str, Approval] = {}
    for key, row in character.build.items.items():
        was = own.build.items.get(key)
        is_same = was and replace(was.entry, switched_on=row.entry.switched_on) == row.entry
        has_no_more = has[key] <= had.get(key, 0)
        has_no_more &= _spare_rounds(character, key) <= _spare_rounds(own, key)
        approvals[key] = was.approval if was and is_same and has_no_more else "awaited"
    gained = max(character.play.money - had_money, money.NOTHING)
    held = min(gained, Decimal(limits.PRICE)).quantize(money.CENT, ROUND_DOWN)
    character = replace(character, ledger=replace(character.ledger, held_money=held))
    return with_approvals(character, approvals)


def approve_belongings(sheet: Sheet) -> Character:
    """Release the gear and money from elsewhere that were held for a GM's approval."""
    character = sheet.character
    awaited = (key for key, row in character.build.items.items() if row.approval == "awaited")
    ledger = replace(character.ledger, held_money=money.NOTHING)
    return with_approvals(replace(character, ledger=ledger), dict.fromkeys(awaited, "not_needed"))


def _spare_rounds(character: Character, key: str) -> int:
    return character.play.items.get(key, ItemState()).spare
