"""Where a character's gear and money came from: a gift, or somewhere outside its campaign."""

from dataclasses import replace
from decimal import ROUND_DOWN, Decimal
from typing import Any, NamedTuple

from rules.campaign import money
from rules.character import Character, with_rows
from rules.core import limits
from rules.gear import ItemRow, ItemState
from rules.sheet import Sheet


class Departure(NamedTuple):
    """A character as it was when it last left a campaign."""

    character: Character
    # Whether the campaign kept accounts then, and its starting money if that is known.
    accounted: bool = False
    starting_money: Decimal | None = None


def keep_origins(before: Character, edited: Character) -> Character:
    """Set each item's `approval` and `given` from what it was, whatever an edit or a file says."""
    old = before.build.items
    if old is edited.build.items:
        return edited
    awaited = [row.entry for row in old.values() if row.approval == "awaited"]

    def origin(key: str, row: ItemRow) -> dict[str, Any]:
        was = old.get(key)
        if was and (was.source, was.entry.id) == (row.source, row.entry.id):
            # What was given and then used up or given back must be paid for, to have it again.
            left = was.quantity - before.play.items.get(key, ItemState()).used
            given = (
                was.given if row is was else max(min(was.given, left, row.quantity), money.NOTHING)
            )
            return {"approval": was.approval, "given": given}
        return {"approval": "awaited" if row.entry in awaited else "", "given": money.NOTHING}

    return _with_origins(edited, {key: origin(key, x) for key, x in edited.build.items.items()})


def forget_origins(character: Character) -> Character:
    """Return a character with nothing held or given, as it is outside a campaign."""
    ledger = replace(character.ledger, held_money=money.NOTHING)
    return keep_origins(Character(), replace(character, ledger=ledger))


def _with_origins(character: Character, origins: dict[str, dict[str, Any]]) -> Character:
    rows = character.build.items
    changed = {
        key: replace(rows[key], **fields)
        for key, fields in origins.items()
        if any(getattr(rows[key], name) != value for name, value in fields.items())
    }
    return with_rows(character, "items", {**rows, **changed}) if changed else character


def reconcile_on_join(sheet: Sheet, character: Character, left: Departure | None) -> Character:
    """Settle the money of a character that joins a campaign.

    One that is still being created pays for its gear out of the starting money, with whatever it
    was given here. One that comes back in play has the money that it gained elsewhere held.
    """
    starting, own = sheet.terms.rules.starting_money, left.character if left else Character()
    rows = character.build.items
    unaltered = {k: x for k, x in own.build.items.items() if k in rows and rows[k].entry == x.entry}
    character = keep_origins(with_rows(own, "items", unaltered), character)
    had = own.play.money - (own.ledger.held_money if left and left.accounted else 0)
    if character.in_play:
        gained = max(character.play.money - had, money.NOTHING) if left else money.NOTHING
        held = min(gained, Decimal(limits.PRICE)).quantize(money.CENT, ROUND_DOWN)
        return replace(character, ledger=replace(character.ledger, held_money=held))
    if starting is None:
        return character
    if not (left and left.accounted):
        return money.set_starting_money(character, starting)
    funds = had + money.paid_worth(own)
    if left.starting_money is None:
        return money.set_starting_money(character, min(funds, starting))
    return money.set_starting_money(character, funds + starting - left.starting_money)


def release_what_was_taken(before: Character, edited: Character) -> Character:
    """Count money that a GM takes away as coming first from what is held for their approval."""
    taken = before.play.money - edited.play.money
    if taken <= 0 or not edited.ledger.held_money:
        return edited
    held = max(edited.ledger.held_money - taken, money.NOTHING).quantize(money.CENT, ROUND_DOWN)
    return replace(edited, ledger=replace(edited.ledger, held_money=held))


def refuse_held_money(sheet: Sheet) -> Character:
    """Take away the money that came from outside the campaign."""
    return money.plus_money(sheet.character, -sheet.character.ledger.held_money)


def approve_belongings(sheet: Sheet) -> Character:
    """Release the gear and money from elsewhere that were held for a GM's approval."""
    character = sheet.character
    awaited = (key for key, row in character.build.items.items() if row.approval == "awaited")
    ledger = replace(character.ledger, held_money=money.NOTHING)
    approved = {key: {"approval": "not_needed"} for key in awaited}
    return _with_origins(replace(character, ledger=ledger), approved)
