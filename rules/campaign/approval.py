"""Which gear needs a GM's approval, and what a character brings back from elsewhere."""

from collections.abc import Callable
from dataclasses import replace
from decimal import ROUND_DOWN, Decimal

from rules.campaign import money
from rules.character import Belongings, Character, Stock, with_rows
from rules.core import limits
from rules.core.text import fingerprint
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


def record_belongings(sheet: Sheet, character: Character) -> Character:
    """Record the gear and money that a character leaves a campaign with, and clear approvals.

    If it comes back, the record tells what it came by elsewhere.
    """
    counts, rows = money.owned_counts(character), character.build.items
    stock = {
        key: Stock(
            counts[key], _entry_fingerprint(row), row.approval, _spare_rounds(character, key)
        )
        for key, row in rows.items()
        if row.approval != "awaited"
    }
    worth = sum(
        (x.count * money.unit_price(rows[k].entry) for k, x in stock.items()), money.NOTHING
    )
    own = Belongings(sheet.spendable_money, worth, stock, sheet.terms.keeps_accounts)
    left_with = {**character.ledger.left_with, str(sheet.terms.campaign): own}
    ledger = replace(character.ledger, left_with=left_with, held_money=money.NOTHING)
    return with_approvals(replace(character, ledger=ledger), dict.fromkeys(rows, ""))


def reconcile_on_join(sheet: Sheet, character: Character) -> Character:
    """Settle the money and gear of a character that joins a campaign.

    One that is still being created pays for its gear out of what it had here, or the starting
    money. One that comes back in play has what it gained elsewhere held for a GM's approval.
    """
    left_with = dict(character.ledger.left_with)
    own = left_with.pop(str(sheet.terms.campaign), None)
    character = replace(character, ledger=replace(character.ledger, left_with=left_with))
    starting = sheet.terms.rules.starting_money
    if not character.in_play:
        funds = own.money + own.worth if own and own.accounted else starting
        return (
            character
            if starting is None or funds is None
            else money.set_starting_money(character, funds)
        )
    if own is None:
        return character

    counts = money.owned_counts(character)
    approvals: dict[str, Approval] = {}
    for key, row in character.build.items.items():
        was = own.items.get(key)
        has_no_more = (
            was and counts[key] <= was.count and _spare_rounds(character, key) <= was.spare
        )
        is_its_own = was and has_no_more and was.mark == _entry_fingerprint(row)
        approvals[key] = was.approval if was and is_its_own else "awaited"
    gained = max(character.play.money - own.money, money.NOTHING)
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


def _entry_fingerprint(row: ItemRow) -> str:
    return fingerprint(repr(replace(row.entry, switched_on=False)))
